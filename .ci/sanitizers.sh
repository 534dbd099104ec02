#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs the suites under ASan and UBSan, with GStreamer's leaks tracer.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"
build=$root/build-sanitizers

configure -Dwerror=true -Dtests=enabled -Dges=enabled -Dexamples=disabled -Db_lundef=false \
  -Db_sanitize=address,undefined -Dc_args='-fsanitize=float-cast-overflow -fno-sanitize-recover=all'
meson compile -C "$build"

# GLib's own allocator would hide leaks, and the plugin scanner lacks ASan.
export G_SLICE=always-malloc GST_REGISTRY_FORK=no GST_TRACERS=leaks GST_DEBUG=GST_TRACER:7
export LSAN_OPTIONS=suppressions=$root/.ci/leaks.supp:print_suppressions=0
meson test -C "$build" --print-errorlogs --timeout-multiplier 2 "$@"
