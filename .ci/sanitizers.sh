#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs the suites under ASan and UBSan, with GStreamer's leaks tracer.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"
build=$root/build-sanitizers

configure -Dwerror=true -Dtests=enabled -Dtools=enabled -Dges=enabled -Dexamples=disabled -Db_lundef=false \
  -Doptimization=1 -Ddebug=false -Dintrospection=disabled -Dobs=disabled -Dkdenlive=disabled \
  -Db_sanitize=address,undefined -Dc_args='-g1 -fsanitize=float-cast-overflow -fno-sanitize-recover=all'
meson compile -C "$build" gstdissolve

# The plugins are scanned beforehand, by a scanner that has ASan to load ours.
LD_PRELOAD=$(cc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
  GST_PLUGIN_PATH=$build/gst GST_REGISTRY=$build/tests/registry.bin gst-inspect-1.0 gldissolve >/dev/null

# fontconfig, which labels the command's sheet, keeps pointers as offsets. Those look like leaks.
echo leak:libfontconfig >"$build/fontconfig.supp"
export LSAN_OPTIONS=suppressions=$build/fontconfig.supp:print_suppressions=0

# GLib's own allocator would hide leaks.
export G_SLICE=always-malloc
GST_TRACERS=leaks meson test -C "$build" --print-errorlogs \
  --no-suite looks --no-suite editors --no-suite x265 --no-suite decodebin

# GES 1.22 leaks its clips' bins, even with no effect on them. x265 leaks its
# parameters.
ASAN_OPTIONS=detect_leaks=0 DISSOLVE_TEST_SEEDS=12 \
  meson test -C "$build" --print-errorlogs --suite editors --suite x265

# decodebin can leak its pads, and pngdec a frame, if they are stopped as they
# start. A file that is never closed still shows, as a leaked element.
ASAN_OPTIONS=detect_leaks=0 GST_TRACERS='leaks(filters=GstElement)' \
  meson test -C "$build" --print-errorlogs --suite decodebin
