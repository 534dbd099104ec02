#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Installs the packages in a new Debian 12 root, uses each, and removes them. It
# needs root and debootstrap.
#
#     tests/packages.sh FOLDER

set -euo pipefail

if [[ $1 != --inside ]]; then
  source=$(dirname "$0")/..
  system=$(mktemp -d)
  trap 'rm -rf --one-file-system "$system"' EXIT
  debootstrap --variant=minbase bookworm "$system" >/dev/null
  chmod 755 "$system"
  cp "$0" "$1"/*.deb "$source"/{README.md,examples/title.svg,tests/consumer/ges-consumer.c} "$system/tmp"
  # shellcheck disable=SC2016 # The inner shell expands it.
  unshare --mount --pid --fork sh -c \
    'mount -t proc proc "$0/proc" && exec env -i HOME=/root PATH="$PATH" chroot "$0" /tmp/packages.sh --inside' "$system"
  exit
fi

cd /tmp

install_alone() {
  echo "-- $*"
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >apt.log 2>&1 || {
    cat apt.log
    exit 1
  }
}

# Takes what a program with a window must print, and the program.
expect_from_window() {
  grep -m1 -F "$1" < <(timeout 120 xvfb-run -a "${@:2}" 2>&1)
}

install_alone ./gstreamer1.0-dissolve_*.deb
if dpkg-query -W 'libavcodec[0-9]*' 2>/dev/null | grep -P '\t.'; then exit 1; fi
install_alone gstreamer1.0-{tools,plugins-good}
grep -m1 '^gst-launch-1.0' README.md | bash -e

install_alone ./gst-dissolve_*.deb
grep -m1 '^gst-dissolve.*title' README.md | sed s/title.png/title.svg/ | bash -e
test -s title.mov

install_alone ./frei0r-dissolve_*.deb ffmpeg
ffmpeg -nostdin -v error -f lavfi -i color=white -vf frei0r=gstdissolve:0.5 -frames 1 half.png 2>messages
test -s half.png && test ! -s messages

install_alone ./libgstdissolve-*.deb ./gir1.2-*.deb gcc
read -ra flags < <(pkg-config --cflags --libs gstdissolve-ges-1.0)
gcc -o ges-consumer ges-consumer.c "${flags[@]}"
GST_GL_WINDOW=egl-device ./ges-consumer

install_alone ./pitivi-dissolve_*.deb xvfb xauth
python3 - "$(echo /usr/lib/*/pitivi/python/plugins)" <<'END'
import sys, gi
gi.require_versions({"Peas": "1.0", "GstDissolve": "1.0"})
from gi.repository import GstDissolve, Peas
engine = Peas.Engine.get_default()
engine.add_search_path(sys.argv[1])
print(engine.get_plugin_info("gst_dissolve").get_name(), GstDissolve.ges_init)
END

install_alone ./obs-dissolve_*.deb
expect_from_window ' obs-dissolve.so' obs --disable-missing-files-check

install_alone ./kdenlive-dissolve_*.deb
xvfb-run -a melt -query transitions 2>&1 | grep frei0r.gstdissolve_transition
ls /usr/share/kdenlive/{effects,transitions}/gstdissolve*.xml

echo "-- removal"
for package in ./*.deb; do
  dpkg-deb --field "$package" Package
done | xargs apt-get remove -qq >/dev/null
if find /etc /usr /var/lib/dpkg/info -iname '*gst*dissolve*' -o -name '*-dissolve*' | grep .; then exit 1; fi
echo "Nothing is left"
