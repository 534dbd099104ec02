#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Builds and tests against GStreamer 1.28 and the newest FFmpeg, from
# conda-forge. That GStreamer has neither GES nor OpenGL ES.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"
prefix=$root/build-1.28/prefix
build=$root/build-1.28/build

[[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
  {gstreamer,gst-plugins-base,gst-plugins-good}=1.28 gdk-pixbuf librsvg libpng libtiff \
  glib pkg-config zlib expat libxml2-devel liblzma-devel libgl-devel libegl-devel \
  'ffmpeg>=9' lcms2 libwebp pango

# This gdk-pixbuf seeks its loaders beside the running program, so name them in full.
export GDK_PIXBUF_MODULE_FILE=$prefix/loaders.cache
"$prefix/bin/gdk-pixbuf-query-loaders" |
  awk -v prefix="$prefix" '/^"lib\// { $0 = "\"" prefix "/" substr($0, 2) } 1' >"$GDK_PIXBUF_MODULE_FILE"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
pkg-config --atleast-version=1.28 gstreamer-gl-1.0
configure -Dwerror=true -Ddebug=false -Dtests=enabled -Dtools=enabled -Dexamples=enabled \
  -Dges=disabled -Dobs=disabled -Dfrei0r=disabled

run_tests() {
  meson test -C "$build" --print-errorlogs --wrapper \
    "env LD_LIBRARY_PATH='$prefix/lib' PATH='$prefix/bin:$PATH'" "$@"
}

# The core draws alike under any GStreamer, so this run also serves as the pixel
# suites' run with compute shaders.
DISSOLVE_TEST_SEEDS=0 run_tests --setup compute --suite pixels
run_tests --no-suite pixels --no-suite looks
