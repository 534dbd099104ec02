#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Checks that includes point one way, as docs/architecture.md says.

set -euo pipefail
cd "$(dirname "$0")/.."

# Takes a message, a pattern for an included name, and the folders to search.
forbid() {
  if git grep -E "^#include [\"<]($2)" -- "${@:3}"; then
    echo "$1" >&2
    exit 1
  fi
}

# Takes a folder, whose meson.build lists the sources from the lowest layer up,
# what its includes start with, and a folder that is above them all. Leaves the
# layers' names in $above.
check_layers() {
  mapfile -t layers < <(sed -n "s|^  '\([a-z]*\)/.*|\1|p" "$1/meson.build" | uniq)
  diff <(printf '%s\n' "${layers[@]}" | sort) <(git ls-tree -d --name-only "HEAD:$1" | sort)

  above=$3
  for ((i = ${#layers[@]} - 1; i >= 0; i--)); do
    forbid "A layer includes only those below it" "$2($above)/|\.\./" "$1/${layers[i]}"
    above+="|${layers[i]}"
  done
}

check_layers gst/transition transition/ gst
check_layers gst/bin bin/ gst
forbid "The shared folders include no element's" "(transition|bin)/" gst/caps gst/control gst/draw
forbid "The GL transition includes nothing of the bins" "bin/" gst/transition
check_layers tools/command "" tools
check_layers core "" gst
forbid "A host includes only dissolve.h of the core" "(${above#gst|})/|.*\.\./" gst tools examples ':!tools/command'
# The command has folders with the same names.
own='(base|options|input|project|render|output)'
if git grep -E '^#include "' -- tools/command | grep -vE "\"(dissolve|config|($own/)?$own)\.h\""; then
  echo "The command includes only dissolve.h of the core" >&2
  exit 1
fi

# A .c file and its header count as one. tsort fails on a cycle.
git grep -E '^#include "[^/]*"' -- 'core/*/*' 'gst/transition/*/*' 'gst/bin/*/*' |
  sed -E 's|^(.*)/(.*)\.[ch]:#include "(.*)\.h"|\1/\2 \1/\3|' | tsort >/dev/null
