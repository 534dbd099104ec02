#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Builds the Debian packages into FOLDER. It first installs what that needs.
#
#     tools/package/debs.sh FOLDER

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../../examples/setup.sh"

if (($# != 1)); then
  echo "Usage: $0 FOLDER" >&2
  exit 2
fi
mkdir -p -- "$1"
folder=$(realpath -- "$1")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/source"
cd "$scratch/source"
umask 022
cp -r "$root"/{meson.build,meson_options.txt,core,gst,shaders,tools,tools/package/debian} .

# The time of the last commit makes each later build an upgrade.
time=$(git -C "$root" log -1 --format=%ct 2>/dev/null || date +%s)
version=$(sed -n "s/^  version: '\(.*\)',/\1/p" meson.build)+$(date -ud "@$time" +%Y%m%d.%H%M%S)
cat >debian/changelog <<END
gst-dissolve ($version) unstable; urgency=medium

  * The source's CHANGELOG.md lists the changes.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -uRd "@$time")
END

if ! dpkg-checkbuilddeps 2>/dev/null; then
  run_apt update
  run_apt build-dep --no-install-recommends ./
fi
DEB_BUILD_OPTIONS="noautodbgsym ${DEB_BUILD_OPTIONS-}" dpkg-buildpackage --build=binary --no-sign
cp -v ../*.deb "$folder"
