#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Compiles each pass, and a seeded sample of the picture's variants, for every
# GLSL version that the plugin uses. Drivers accept more than the standard does.

set -euo pipefail
cd "$(dirname "$0")/../shaders"

mapfile -t sources < <(grep -o '[a-z-]*\.glsl' meson.build)
declare -A defines

validate() {
  local stage=$1 version=$2 name
  shift 2
  {
    echo "#version $version"
    for name in "${!defines[@]}"; do
      echo "#define $name ${defines[$name]}"
    done
    cat "$@"
  } | glslangValidator --quiet --stdin -S "$stage" || {
    echo "GLSL $version, $stage: ${defines[*]@K}"
    exit 1
  }
}

choose_variant() {
  local name

  for name in ANTIALIAS SOFT TINTED BACKDROP SCORCH FLAMES EMBERS SMOKE \
    A_FITTED B_FITTED TRANSITION FLATTEN; do
    defines[$name]=$((RANDOM % 2))
  done
  defines+=([PASS]=$1 [STYLE]=$2 [VIEW]=$((RANDOM % 3)) [OUTPUT]=$((RANDOM % 3))
    [A_PLANES]=$((RANDOM % 3 + 1)) [B_PLANES]=$((RANDOM % 4)))
  if (($2 == fire)); then
    defines+=([SOFT]=1 [TINTED]=1 [ANTIALIAS]=1)
  else
    defines+=([SCORCH]=0 [FLAMES]=0 [EMBERS]=0 [SMOKE]=0)
  fi
}

validate_variant() {
  local version

  choose_variant "$@"
  defines[COMPUTE]=0
  for version in 100 '300 es' 110 140 150; do
    validate frag "$version" "${sources[@]}"
    validate vert "$version" quad.vert
  done
  defines[COMPUTE]=1
  for version in '310 es' 430; do
    validate comp "$version" "${sources[@]}"
  done
}

RANDOM=1 fire=3
for round in {0..23}; do
  validate_variant 0 $((round % 4))
done
validate_variant 1 0
validate_variant 2 0
for pass in 1 3 3 4 4 5 5 5; do
  validate_variant "$pass" $fire
done
