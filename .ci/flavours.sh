#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs the pixel suites on each GL flavour and backend over EGL, then over GLX.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

# Each seed compiles dozens of programs, and the other steps draw all of them.
export DISSOLVE_TEST_SEEDS=4

for setup in compute gl21 es20 es30 es32_compute; do
  echo "-- $setup"
  "$root/tests/run.sh" --suite pixels --setup "$setup"
done

# These compile the same GLSL as another does, so they differ only in GL calls.
gl_calls=(gl formats)
for setup in core compatibility es32; do
  echo "-- $setup"
  "$root/tests/run.sh" --setup "$setup" "${gl_calls[@]}"
done

echo "-- glx"
# Xvfb turns clients away while it resets, as it does when the last one leaves.
xvfb-run -a -s -noreset "$root/tests/run.sh" --setup glx "${gl_calls[@]}"
