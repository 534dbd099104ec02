#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Burns a video away, or a test pattern if none is given.
#
#     examples/demo.sh [INPUT [OUTPUT]]

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/setup.sh"

if (($# > 2)) || [[ ${1-} == -h || ${1-} == --help ]]; then
  echo "Usage: $0 [INPUT [OUTPUT]]" >&2
  echo "OUTPUT ends in .mp4, .mov, .mkv or .webm; it is dissolve-demo.mp4 by default." >&2
  exit 2
fi

output=${2:-dissolve-demo.mp4}
install_packages fonts-dejavu-core
configure -Dtools=enabled
if (($# == 0)); then
  meson compile -C "$build" gstdissolve
  gst-launch-1.0 -q videotestsrc num-buffers=150 ! video/x-raw,width=640,height=360 ! \
    dissolve look=paper dissolve-out=2 ! x264enc pass=qual ! mp4mux ! filesink location="$output"
else
  meson compile -C "$build" gst-dissolve
  "$build/tools/command/gst-dissolve" --overwrite --output "$output" --in 0 --out 4 --still 5 \
    --keep-sound --set background-color=0xff000000 -- "$1"
fi
echo "Wrote $output"
