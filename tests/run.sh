#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Builds the project and runs its tests. Arguments go to `meson test`.
#
#     tests/run.sh [--setup es20] [--suite pixels] [NAME...]

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

install_packages libgles2 ffmpeg "${editor_packages[@]}"
configure -Dtests=enabled -Dtools=enabled -Dexamples=enabled -Dges=enabled -Dintrospection=enabled \
  -Dobs=enabled -Dfrei0r=enabled -Dkdenlive=enabled
# Many suites spend part of their time waiting.
export MESON_TESTTHREADS=${MESON_TESTTHREADS:-$(($(nproc) + 1))}
exec meson test -C "$build" --print-errorlogs "$@"
