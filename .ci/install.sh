#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Installs the last commit in each way that the manual offers, and uses the
# result with the sources deleted.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset GST_PLUGIN_PATH
export GST_REGISTRY=$scratch/registry.bin

# Takes a prefix and meson's options, and uses up the folder `source`.
install_into() {
  meson setup source/build source --prefix="$scratch/$1" --libdir=lib \
    --buildtype=plain -Dwerror=true -Dauto_features=disabled "${@:2}" >/dev/null
  meson install -C source/build | tail -n1
  rm -rf source
}

use_plugin_in() {
  local -x GST_PLUGIN_PATH=$scratch/$1/lib/gstreamer-1.0
  local element

  for element in {gl,}dissolve{,transition}; do
    gst-inspect-1.0 "$element" >inspected
    grep -F "$GST_PLUGIN_PATH/libgstdissolve.so" inspected
    diff <(sed -n 's/^\[\(.*\)\]$/\1/p' "$root/core/look/looks.ini" | sort) \
      <(sed -n '/^Presets:/,$s/^  "\([^"]*\)".*/\1/p' inspected | sort)
  done
  # The README's first line, with a file in place of its window.
  grep -m1 '^gst-launch-1.0' "$root/README.md" |
    sed 's/autovideosink/vp8enc deadline=1 ! webmmux ! filesink location=burn.webm/' |
    env -u GST_GL_WINDOW bash -e >/dev/null
  gst-discoverer-1.0 burn.webm | grep 'Duration: 0:00:05'
  rm burn.webm
}

run_consumer() {
  meson setup consumer/build consumer --buildtype=plain "$@" >/dev/null
  meson compile -C consumer/build >/dev/null
  consumer/build/consumer
  rm -rf consumer/build
}

echo "-- from a clone"
git clone --quiet "file://$root" source
meson setup dist source >/dev/null
meson dist -C dist --no-tests
install_into cloned -Dtools=enabled
use_plugin_in cloned
mv cloned moved
env -i HOME="$HOME" moved/bin/gst-dissolve -o title.mp4 -l burn --size 160x90 "$root/examples/title.svg"
gst-discoverer-1.0 title.mp4 | grep 'Duration: 0:00:04'
test -s moved/share/man/man1/gst-dissolve.1

unpack_into() {
  mkdir -p "$1"
  tar -xf dist/meson-dist/*.tar.xz -C "$1" --strip-components=1
}

echo "-- from a tarball, without the tools"
unpack_into source
rm -r source/tools
install_into unpacked
use_plugin_in unpacked

echo "-- without FFmpeg"
unpack_into source
mkdir no-ffmpeg
for folder in $(pkg-config --variable=pc_path pkg-config | tr : ' '); do
  [[ ! -d $folder ]] || find "$folder" -name '*.pc' ! -name 'libav*' -exec cp -n -t no-ffmpeg {} +
done
PKG_CONFIG_LIBDIR=$scratch/no-ffmpeg meson setup source/build source >/dev/null
meson introspect source/build --installed >installed
grep -qF libgstdissolve.so installed
if grep -oF bin/gst-dissolve installed; then exit 1; fi
rm -r source

echo "-- with the GES library and the Pitivi plugin"
cp -r "$root/tests/consumer" .
unpack_into source
install_into editors -Dtools=enabled -Dges=enabled -Dintrospection=enabled
read -ra flags < <(PKG_CONFIG_PATH=editors/lib/pkgconfig pkg-config --cflags --libs gstdissolve-ges-1.0)
cc -Werror -o ges-consumer consumer/ges-consumer.c "${flags[@]}"
LD_LIBRARY_PATH=editors/lib GST_PLUGIN_PATH=editors/lib/gstreamer-1.0 ./ges-consumer
DISSOLVE_TEST_DATA_HOME=$scratch/editors/share DISSOLVE_TEST_SCREENS=$scratch/screens \
  "$root/tests/pitivi/run.sh" test_transition -k whole_job

echo "-- beside the system's Pitivi"
unpack_into source
meson setup source/build source --prefix=/usr >/dev/null
modules=$(dpkg -L pitivi | grep '/python/pitivi$')
meson introspect source/build --installed |
  grep -oF "\"${modules%/*}/plugins/gst-dissolve/gst-dissolve.plugin\""
rm -r source

echo "-- as a static plugin"
unpack_into source
install_into static -Ddefault_library=static
run_consumer -Dpkg_config_path="$scratch/static/lib/gstreamer-1.0/pkgconfig"

echo "-- as a subproject"
unpack_into consumer/subprojects/gst-dissolve
run_consumer
