#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Times whole processes that join 10 and 100 clips with sound into an MP4. They
# take turns, and each figure is the median. melt and ffmpeg get the command's
# x264 settings.
#
#     tests/bench/command.sh GST-DISSOLVE [WIDTH HEIGHT [CASE...]]

set -euo pipefail
command=$(realpath "$1") width=${2:-640} height=${3:-360}
cases=("${@:4}")
((${#cases[@]})) || cases=(burn paper melt ffmpeg)
runs=${RUNS:-3}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Two seconds each, of which half a second overlaps the next.
patterns=(smpte pinwheel)
for i in 0 1; do
  gst-launch-1.0 -q mp4mux name=mux ! filesink location=$i.mp4 \
    videotestsrc pattern="${patterns[i]}" horizontal-speed=3 num-buffers=60 ! \
    "video/x-raw,format=I420,width=$width,height=$height,framerate=30/1" ! x264enc pass=qual ! queue ! mux. \
    audiotestsrc freq=$((440 << i)) samplesperbuffer=4800 num-buffers=20 ! audio/x-raw,rate=48000,channels=2 ! \
    voaacenc ! queue max-size-time=0 ! mux.
done

describe_melt() {
  line=(melt -quiet "0.mp4" out=59)
  for ((i = 1; i < $1; i++)); do
    line+=("$((i % 2)).mp4" out=59 -mix 15 -mixer luma resource=%luma01.pgm softness=0.1 -mixer mix:-1)
  done
  line+=(-consumer avformat:out.mp4 vcodec=libx264 crf=18 preset=veryfast acodec=aac ab=192k real_time=-1)
}

describe_ffmpeg() {
  local graph="[0:v]null[v0];[0:a]anull[a0]"

  line=(ffmpeg -nostdin -v error -y -i 0.mp4)
  for ((i = 1; i < $1; i++)); do
    line+=(-i "$((i % 2)).mp4")
    graph+=";[v$((i - 1))][$i:v]xfade=dissolve:duration=0.5:offset=$((i * 1500))ms[v$i]"
    graph+=";[a$((i - 1))][$i:a]acrossfade=d=0.5:c1=qsin:c2=qsin[a$i]"
  done
  line+=(-filter_complex "$graph" -map "[v$(($1 - 1))]" -map "[a$(($1 - 1))]"
    -pix_fmt yuv420p -crf 18 -preset veryfast -b:a 192k out.mp4)
}

describe_look() {
  line=("$command" -y -o out.mp4 -d 0.5 -l "$2")
  for ((i = 0; i < $1; i++)); do
    line+=("$((i % 2)).mp4")
  done
}

# Appends seconds and KiB to a file, if the output has every frame.
measure() {
  local name=$1 clips=$2 i line frames

  case $name in
    melt) describe_melt "$clips" ;;
    ffmpeg) describe_ffmpeg "$clips" ;;
    *) describe_look "$clips" "$name" ;;
  esac
  env time -ao "$name.$clips" -f '%e %M' "${line[@]}"
  frames=$(gst-launch-1.0 -v filesrc location=out.mp4 ! qtdemux ! video/x-h264 ! fakesink silent=false | grep -c chain)
  # xfade adds one.
  ((frames == 45 * clips + 15 || frames == 45 * clips + 16)) || {
    echo "$name wrote $frames frames of $clips clips" >&2
    exit 1
  }
}

median() {
  cut -d' ' -f"$2" "$1" | sort -n | sed -n "$((runs / 2 + 1))p"
}

# This fills the driver's shader cache.
for name in "${cases[@]}"; do
  measure "$name" 2
done

for ((run = 0; run < runs; run++)); do
  for clips in 10 100; do
    for name in "${cases[@]}"; do
      measure "$name" $clips
    done
  done
done

for name in "${cases[@]}"; do
  for clips in 10 100; do
    printf '%-7s %3d clips %7s s %5d MiB\n' "$name" $clips \
      "$(median "$name.$clips" 1)" $(($(median "$name.$clips" 2) / 1024))
  done
done
