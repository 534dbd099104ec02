#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Burns the end of a video to black, or of a title card, and keeps its sound.
# The build folder has it as examples/burn.

set -eu
here=$(dirname "$(realpath "$0")")

if (($# < 1 || $# > 2)); then
  echo "Usage: $0 OUTPUT [INPUT]" >&2
  exit 1
fi

"$here/../tools/command/gst-dissolve" --overwrite --output "$1" --in 0 --out 4 --still 5 \
  --keep-sound --set background-color=0xff000000 -- "${2:-$here/title.svg}"
echo "Wrote $1"
