#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs the pixel suites on each GL flavour and backend over EGL, then over GLX.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

# Each seed compiles dozens of programs, and the other steps draw all of them.
export DISSOLVE_TEST_SEEDS=4

run_on() {
  echo "-- $1"
  "$root/tests/run.sh" --setup "$@"
}

for setup in compute es20; do
  run_on "$setup" --suite pixels
done

# Their GLSL is nearly that of one above. Random requests cover the rest.
run_on es30 classics culling flakes formats gl negotiation resampling
run_on es32_compute classics culling formats gl negotiation
run_on gl21 classics culling gl negotiation

# These differ from another only in their GL calls.
for setup in core compatibility es32; do
  run_on "$setup" classics gl negotiation
done

echo "-- glx"
# Xvfb turns clients away while it resets, as it does when the last one leaves.
xvfb-run -a -s -noreset "$root/tests/run.sh" --setup glx classics gl negotiation
