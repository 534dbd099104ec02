# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Sourced by the project's scripts: installs packages, builds, and points
# GStreamer at the result.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# To build the GES library and the plugins for other programs, and to test them.
# shellcheck disable=SC2034 # The scripts that source this use it.
editor_packages=(libges-1.0-dev libgirepository1.0-dev gobject-introspection
  pitivi python3-numpy gstreamer1.0-x adwaita-icon-theme libglx-mesa0 xvfb xauth xdotool
  libobs-dev libx11-dev frei0r-plugins{,-dev} libmlt-dev melt)

run_apt() {
  local as_root=()

  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# Installs what the plugin and its examples need, and the packages named.
install_packages() {
  local package missing=()

  for package in gcc libc6-dev meson ninja-build pkg-config libpng-dev libtiff-dev librsvg2-dev \
    libgdk-pixbuf-2.0-dev libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev \
    libav{format,codec,filter}-dev liblcms2-dev libwebp-dev libpango1.0-dev \
    gstreamer1.0-{tools,gl,libav,plugins-{base,good,bad,ugly}} \
    libegl-mesa0 libgl1-mesa-dri librsvg2-common locales "$@"; do
    dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}"
  run_apt update
  run_apt install --no-install-recommends "${missing[@]}"
}

# Takes meson's -D options.
configure() {
  [[ -f $build/build.ninja ]] || meson setup "$build" "$root" "$@"
  meson configure "$build" "$@"
}

export GST_PLUGIN_PATH=$build/gst${GST_PLUGIN_PATH:+:$GST_PLUGIN_PATH}
if [[ -z ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
  export GST_GL_WINDOW=${GST_GL_WINDOW:-egl-device}
fi
