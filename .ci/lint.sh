#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Checks the format and style of the C, GLSL, Python and shell sources, and the
# man page, and the Python's types.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"
cd "$root"

# A folder of its own, as other steps reconfigure theirs meanwhile. With the same
# options, ccache already has the objects.
build=$root/build-lint
configure -Dwerror=true -Ddebug=false -Dauto_features=enabled
meson compile -C "$build" write-shaders gstdissolve

git ls-files -z '*.[ch]' '*.glsl' '*.vert' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
.ci/validate-shaders.sh "$build/tests/core/write-shaders"
.ci/layers.sh
git ls-files -z '*.py' | xargs -0 black --quiet --check --diff --line-length=100
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length=100 --extend-ignore=E203
# Neither GObject's bindings nor Pitivi has type annotations.
mypy --strict --ignore-missing-imports --allow-subclassing-any --cache-dir="$build/mypy" \
  tools/pitivi/gst_dissolve examples/*.py
mandoc -Tlint -Wwarning tools/command/gst-dissolve.1

# GLib's headers count as the system's, so that their macros raise no reports.
mapfile -t includes < <(pkg-config --cflags-only-I gstreamer-gl-1.0 gdk-pixbuf-2.0 libobs |
  xargs -n1 | sed 's/^-I/--extra-arg=-isystem/')
tidy() {
  xargs -0 -n4 -P"$(nproc)" clang-tidy --quiet -p "$build" "${includes[@]}" \
    --extra-arg=-fno-caret-diagnostics --extra-arg=-I"$root"/{core,shaders,gst,tools/ges} "$@"
}
# The analyzer's default budget takes minutes longer, as does following each
# helper from each test.
git ls-files -z '*.c' ':!tests' | tidy --extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=50000}
git ls-files -z 'tests/*.c' | tidy --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow}
