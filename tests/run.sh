#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Builds the project and runs its tests. Arguments go to `meson test`.
#
#     tests/run.sh [--setup es20] [--suite pixels] [NAME...]

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

install_packages libges-1.0-dev libgles2
configure -Dtests=enabled -Dtools=enabled -Dexamples=enabled -Dges=enabled
exec meson test -C "$build" --print-errorlogs "$@"
