#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Gets the gl-transitions collection from npm, and compares each shader with an
# independent run of it, in each version of GLSL that a shader file can get.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

command -v npm >/dev/null || install_packages npm
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
tar -xf "$(npm pack --silent gl-transitions@1.71.0)"

# Takes the step, and then variables for GL.
run() {
  env "${@:2}" "$root/tests/gl-transitions.py" "$1" package . 2>&1 | sed "s/^/${*:2}: /"
}

run reference GST_GL_API=opengl

# These run in parallel, because each keeps only one core busy.
comparisons=()
for variables in GST_GL_API=opengl3 'GST_GL_API=opengl MESA_GL_VERSION_OVERRIDE=2.1' \
  'GST_GL_API=gles2 MESA_GLES_VERSION_OVERRIDE=2.0'; do
  # shellcheck disable=SC2086 # One word for each variable.
  run compare $variables &
  comparisons+=($!)
done
for comparison in "${comparisons[@]}"; do
  wait "$comparison"
done
