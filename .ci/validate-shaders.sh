#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Compiles a seeded sample of the plugin's programs for every GLSL version that
# it uses. Drivers accept more than the standard does.
#
#     .ci/validate-shaders.sh "$PWD/build/tests/core/write-shaders"

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$1"

validate() {
  local version=$1 file
  shift
  for file; do
    { echo "#version $version" && cat "$file"; } |
      glslangValidator --quiet --stdin -S "${file##*.}" || {
      echo "GLSL $version:"
      sed '/^\/\* SPDX/,$d' "$file"
      exit 1
    }
  done
}

# A shader file's program has versions of its own.
for version in 100 120 140 150; do
  validate "$version" ./*.file.frag
done
rm ./*.file.frag
for version in 100 '300 es' 110 140 150; do
  validate "$version" ./*.frag ./*.vert
done
for version in '310 es' 430; do
  validate "$version" ./*.comp
done
