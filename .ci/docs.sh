#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs every launch line and command in the manual that works on media, and
# decodes what it writes.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch"/{inputs,blocks}

make_clip() {
  local name=$1 pattern=$2 size=$3 fps=$4 format=${5:-I420}

  gst-launch-1.0 -q mp4mux name=mux ! filesink location="$name" \
    videotestsrc pattern="$pattern" num-buffers=$((3 * fps)) ! \
    "video/x-raw,format=$format,$size,framerate=$fps/1" ! x264enc tune=zerolatency ! queue ! mux. \
    audiotestsrc num-buffers=30 samplesperbuffer=4410 ! audioconvert ! avenc_aac ! queue ! mux.
}

cd "$scratch/inputs"
make_clip a.mp4 smpte width=320,height=180 30
make_clip b.mp4 ball width=240,height=180 25
hlg=I420_10LE,colorimetry=bt2100-hlg
make_clip phone.mp4 smpte width=180,height=320 10 $hlg
convert -seed 1 -size 64x36 plasma: map.png
convert -seed 2 -size 200x150 plasma: PNG24:photo.png
convert -size 96x48 xc:none -fill white -draw 'circle 48,24 48,4' PNG32:logo.png
cp logo.png title.png
cp phone.mp4 phone.mov
convert photo.png photo.jpg
gst-launch-1.0 -q videotestsrc num-buffers=75 ! video/x-raw,width=160,height=90,framerate=25/1 ! \
  vp8enc deadline=1 ! webmmux ! filesink location=b.webm
gst-launch-1.0 -q videotestsrc pattern=white num-buffers=25 ! video/x-raw,width=160,height=90,framerate=25/1 ! \
  dissolve dissolve-duration=1 dissolve-reverse=true burn-style=none ! x264enc ! mp4mux ! filesink location=matte.mp4
ffmpeg -nostdin -loglevel error -f lavfi -i sine=d=2 song.mp3
ln -s "$root/examples" examples
unset GST_GL_WINDOW
PATH=$build/tools/command:$PATH
export FREI0R_PATH=$build/tools/frei0r

# One file for each sh block, named for its page and line.
awk -v folder="$scratch/blocks" '
  /^```sh/ { page = FILENAME; sub(".*/", "", page); block = folder "/" page ":" FNR; next }
  /^```/ { block = "" }
  block { print > block }' "$root/README.md" "$root"/docs/*.md

# And one for each launch line in the sources' comments.
awk -v folder="$scratch/blocks" '
  /\|\[$/ { page = FILENAME; sub(".*/", "", page); block = folder "/" page ":" FNR; next }
  /\]\|/ { block = "" }
  block { sub(/^ \* /, ""); gsub("videotestsrc", "& num-buffers=30"); print > block }' "$root"/gst/*.c

# Not gst-launch: on a busy machine, 1.22 can miss the end of so short a decode.
decode() {
  # FFmpeg 5.1 cannot read an animated WebP.
  [[ $1 != *.webp ]] || {
    convert "$1" null:
    return
  }
  ffmpeg -nostdin -loglevel error -xerror -abort_on empty_output -i "$1" -map 0:v -f null -
}

check_block() {
  local output

  cp -a "$scratch/inputs" "$scratch/run"
  cd "$scratch/run"
  # There is no sound card.
  sed -i 's/autoaudiosink/fakesink sync=true/' "$1"
  # An example that reads commands quits when its input ends.
  sleep 2 | G_DEBUG=fatal-criticals \
    xvfb-run -a -s -noreset timeout 120 bash -e "$1" >"$scratch/log" 2>&1 || return
  # Without a GPU, a window may fall behind the clock.
  ! grep -E 'WARNING|ERROR|Failed to load|gst-dissolve: .*[)]$' "$scratch/log" | grep -v 'buffers are being dropped' || return

  for output in *; do
    [[ -e $scratch/inputs/$output || -d $output || $output =~ \.(look|glsl|txt)$ ]] || decode "$output" || return
  done
}

mapfile -t blocks < <(grep -lE '^(gst-dissolve|gst-launch|ges-launch|convert|examples/switcher)|frei0r[.=]' "$scratch"/blocks/*)
((${#blocks[@]}))
for block in "${blocks[@]}"; do
  echo "${block##*/}"
  (check_block "$block") || {
    cat "$scratch/log"
    exit 1
  }
  rm -r "$scratch/run"
done

echo "10-bit HLG"
mkdir "$scratch/hdr"
cd "$scratch/hdr"
cp ../inputs/{phone.mp4,b.mp4,b.webm,matte.mp4,photo.jpg} .
cp phone.mp4 a.mp4
while read -r block; do
  echo "${block##*/}"
  GST_GL_WINDOW=egl-device timeout 120 bash -e "$block" </dev/null >"$scratch/log"
  output=$(sed -n 's/.*filesink location=\([a-z]*\.mp4\).*/\1/p' "$block")
  decode "$output"
  ffprobe -loglevel error -select_streams v -of csv "$output" \
    -show_entries stream=pix_fmt,color_range,color_space,color_transfer,color_primaries |
    grep -F yuv420p10le,tv,bt2020nc,arib-std-b67,bt2020
done < <(grep -l 'x26.enc' "$scratch"/blocks/launch-lines.md:*)
[[ -e hdr.mp4 ]]

cd "$scratch"
"$root/examples/demo.sh"
gst-discoverer-1.0 dissolve-demo.mp4 | grep 'Duration: 0:00:05'
"$root/examples/demo.sh" inputs/a.mp4 demo.mov
gst-discoverer-1.0 demo.mov >log
grep 'video.*H.264' log
grep 'audio.*AAC' log
