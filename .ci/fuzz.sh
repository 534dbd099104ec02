#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# A short, seeded run of the fuzzer.

# shellcheck source=examples/setup.sh
source "$(dirname "$0")/../examples/setup.sh"
build=$root/build-fuzz

CC=clang configure -Dwerror=true -Dfuzzers=true -Db_lundef=false \
  -Db_sanitize=address,undefined -Dc_args=-fno-sanitize-recover=all
meson compile -C "$build" fuzz-readers
cd "$build"
"$root/tests/fuzz/run.sh" tests/fuzz-readers
