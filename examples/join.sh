#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Joins two videos: the end of A burns away into B while the sound crossfades.
# The build folder has it as examples/join.

set -eu
here=$(dirname "$(realpath "$0")")

if (($# < 3 || $# > 5)); then
  echo "Usage: $0 A B OUTPUT [SECONDS [PRESET]]" >&2
  exit 1
fi

"$here/../tools/command/gst-dissolve" --overwrite --output "$3" --duration "${4:-2}" \
  --look "${5:-paper}" --fps highest --set background-color=0xff000000 -- "$1" "$2"
echo "Wrote $3"
