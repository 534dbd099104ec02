#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Times whole processes that make a 2 s 1080p30 I420 transition: melt's luma wipe,
# and the glow and paper in GStreamer and in melt. A copy and a crossfade show
# what any frei0r plugin costs in melt. They take turns, and each figure is the median.
#
#     meson devenv -C build "$PWD/tests/bench/melt.sh"

set -euo pipefail
runs=7 frame_bytes=$((1920 * 1080 * 3 / 2))

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for pattern in smpte pinwheel; do
  gst-launch-1.0 -q videotestsrc pattern=$pattern num-buffers=60 ! \
    video/x-raw,format=I420,width=1920,height=1080,framerate=30/1 ! \
    avimux ! filesink location=$pattern.avi
done

names=(melt glow paper melt-copy melt-xfade melt-glow melt-paper)

run() {
  local output=$2 look=() mixer=(frei0r.gstdissolve_transition 'amount=0=0;-1=1')

  case $1 in
    melt) mixer=(luma resource=%luma01.pgm softness=0.1) ;;
    melt-copy) mixer+=(amount=0) ;;
    melt-xfade) mixer=(frei0r.xfade0r '0=0=0;-1=1') ;;
    melt-glow) mixer+=(look=burn burn-lead-in=0.1) ;;
    paper) look=(look=paper) ;;
  esac
  if [[ $1 == melt* ]]; then
    melt -quiet -profile atsc_1080p_30 smpte.avi out=59 pinwheel.avi out=59 -mix 60 -mixer "${mixer[@]}" \
      -consumer "avformat:$output" f=rawvideo vcodec=rawvideo pix_fmt=yuv420p an=1 real_time=-1
    return
  fi
  gst-launch-1.0 -q gldissolvetransition name=t "${look[@]}" dissolve-duration=2 \
    background-color=0xff000000 ! gldownload ! video/x-raw,format=I420 ! filesink location="$output" \
    filesrc location=smpte.avi ! avidemux ! glupload ! t.sink_0 \
    filesrc location=pinwheel.avi ! avidemux ! glupload ! t.sink_1
}

timed() {
  local start=${EPOCHREALTIME//[^0-9]/}

  run "$@"
  echo $(((${EPOCHREALTIME//[^0-9]/} - start) / 1000))
}

# The first run fills the driver's shader cache, and its output is checked.
export MESA_SHADER_CACHE_DIR=$scratch/cache
for name in "${names[@]}"; do
  timed "$name" "$name.yuv" >"$name.first"
  (($(stat -c %s "$name.yuv") == 60 * frame_bytes))
  for frame in 0 30 59; do
    dd if="$name.yuv" bs=$frame_bytes skip=$frame count=1 status=none | cksum
  done | sort -u | wc -l | grep -qx 3 || [[ $name == melt-copy ]]
  rm "$name.yuv"
done

for ((i = 0; i < runs; i++)); do
  for name in "${names[@]}"; do
    timed "$name" /dev/null >>"$name.times"
  done
done

median() {
  sort -n "$1.times" | sed -n "$((runs / 2 + 1))p"
}

for name in "${names[@]}"; do
  awk -v name="$name" -v time="$(median "$name")" -v melt="$(median melt)" '{
    printf "%-10s %5.2f s, %.2f x melt (first run %.2f s)\n", name, time / 1000, time / melt, $1 / 1000
  }' "$name.first"
done
