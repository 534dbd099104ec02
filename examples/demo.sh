#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Burns a video away, or a generated clip if none is given.
#
#     examples/demo.sh [INPUT [OUTPUT]]

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/setup.sh"

if (($# > 2)) || [[ ${1-} == -h || ${1-} == --help ]]; then
  echo "Usage: $0 [INPUT [OUTPUT]]" >&2
  echo "OUTPUT ends in .mp4, .mov, .mkv or .webm; it is dissolve-demo.mp4 by default." >&2
  exit 2
fi

install_packages gstreamer1.0-x fonts-dejavu-core
configure -Dexamples=enabled
meson compile -C "$build" gstdissolve burn
exec "$build/examples/burn" "${2:-dissolve-demo.mp4}" ${1:+"$1"}
