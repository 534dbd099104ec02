#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Times each bin against the fastest launch line that does the same with the GL
# elements. The two run in turn, and each figure is a median. The case `memory`
# runs only if it is named, and needs GNU time.
#
#     tests/bench/bins.sh [FRAMES [CASE...]]

set -euo pipefail

frames=${1:-150}
runs=${RUNS:-7}
export GST_PLUGIN_PATH=${GST_PLUGIN_PATH:-$(dirname "$0")/../../build/gst}
export GST_GL_WINDOW=egl-device

size=width=1920,height=1080,framerate=30/1
source="videotestsrc pattern=green num-buffers=$frames ! video/x-raw,format=I420,$size"
gl_source="gltestsrc pattern=green num-buffers=$frames ! video/x-raw(memory:GLMemory),$size"
phone="$source ! taginject tags=image-orientation=rotate-90"
# A file sink maps each frame, as an encoder would.
sink="video/x-raw,format=I420 ! filesink location=/dev/null buffer-mode=unbuffered"
gl_sink="video/x-raw(memory:GLMemory) ! fakesink"
opaque="background-color=0xff000000"
all="dissolve-duration=$((frames / 30))"
reel="name=t dissolve-out=$((frames / 60))"

milliseconds() {
  local start=$EPOCHREALTIME words

  read -ra words <<<"$1"
  gst-launch-1.0 -q "${words[@]}" >&2
  echo $(((${EPOCHREALTIME//[.,]/} - ${start//[.,]/}) / 1000))
}

median() {
  printf '%s\n' "$@" | sort -n | sed -n "$(($# / 2 + 1))p"
}

# Takes a name, the bin's line, and the line to compare it with.
compare() {
  local bin=() by_hand=() ours theirs

  [[ -z $cases || " $cases " == *" $1 "* ]] || return 0
  # This fills the shader cache.
  milliseconds "$2" >/dev/null
  milliseconds "$3" >/dev/null
  for ((run = 0; run < runs; run++)); do
    bin+=("$(milliseconds "$2")")
    by_hand+=("$(milliseconds "$3")")
  done
  ours=$(median "${bin[@]}")
  theirs=$(median "${by_hand[@]}")
  printf '%-10s bin %6d ms, by hand %6d ms: %3d%%\n' "$1" "$ours" "$theirs" $(((100 * ours + theirs / 2) / theirs))
}

cases=${*:2}
compare idle "$source ! dissolve ! $sink" \
  "$source ! glupload ! gldissolve $opaque ! gldownload ! $sink"
compare glow "$source ! dissolve $all ! $sink" \
  "$source ! glupload ! gldissolve $all $opaque ! gldownload ! $sink"
compare paper "$source ! dissolve look=paper $all ! $sink" \
  "$source ! glupload ! gldissolve look=paper $all $opaque ! gldownload ! $sink"
compare gl "$gl_source ! dissolve $all $opaque ! $gl_sink" \
  "$gl_source ! gldissolve $all $opaque ! $gl_sink"
compare phone "$phone ! dissolve dissolve-out=1 ! $sink" \
  "$phone ! videoflip video-direction=auto ! glupload ! gldissolve dissolve-out=1 $opaque ! gldownload ! $sink"
compare reel "dissolvetransition $reel ! $sink $source ! t. $source ! t." \
  "gldissolvetransition $reel $opaque ! gldownload ! queue ! $sink $source ! glupload ! t. $source ! glupload ! t."
compare gl-reel "dissolvetransition $reel $opaque ! $gl_sink $gl_source ! t. $gl_source ! t." \
  "gldissolvetransition $reel $opaque ! $gl_sink $gl_source ! t. $gl_source ! t."

if [[ " $cases " == *" memory "* ]]; then
  clip=$(mktemp)
  trap 'rm -f "$clip"' EXIT
  gst-launch-1.0 -q videotestsrc num-buffers=36 ! "video/x-raw,format=I420,$size" ! x264enc ! \
    mp4mux name=mux ! filesink location="$clip" audiotestsrc num-buffers=52 ! audioconvert ! avenc_aac ! queue ! mux.
  for count in 3 10 100; do
    inputs=()
    for ((i = 0; i < count; i++)); do inputs+=(filesrc location="$clip" ! t.); done
    /usr/bin/time -f "$count files: %M KiB" gst-launch-1.0 -q dissolvetransition name=t dissolve-out=0.2 \
      "${inputs[@]}" t.video ! fakesink t.audio ! fakesink
  done
fi
