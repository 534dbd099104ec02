#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Runs the pixel suites on each GL flavor. newest.sh runs them with compute
# shaders.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"

# One seed for each style. Each compiles dozens of programs.
export DISSOLVE_TEST_SEEDS=0
run_tests=(meson test -C "$build" --no-rebuild --print-errorlogs --setup)

meson compile -C "$build"

# ES 2.0 is the least like the default, so it gets every suite. The last three
# differ from another flavor only in their GL calls. Two flavors run at once, so
# that no core waits for a flavor's last suite.
xargs -P2 -L1 "${run_tests[@]}" <<END
es20 --suite pixels
es30 classics flakes formats gl matte negotiation resampling shader-pixels sweep
es32_compute classics culling formats gl negotiation shader-pixels
gl21 classics gl matte negotiation shader-pixels sweep
core classics gl negotiation
compatibility classics gl negotiation
es32 classics gl negotiation
END

# Xvfb turns clients away while it resets, as it does when the last one leaves.
xvfb-run -a -s -noreset "${run_tests[@]}" glx classics gl negotiation
