#!/bin/bash
# SPDX-License-Identifier: LGPL-2.1-or-later

# Fuzzes the map readers from seeds of its own making.
#
#     tests/fuzz/run.sh FUZZER [LIBFUZZER-OPTION...]

set -euo pipefail

corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

seed() {
  convert -seed 1 -size 9x5 plasma: -strip "${@:2}" "$corpus/$1"
}

for depth in 8 16; do
  seed "$depth.pgm" -depth $depth -set comment 'a comment'
  for type in 0 2 4 6; do
    seed "$depth-$type.png" -colorspace Gray -interlace PNG \
      -define png:bit-depth=$depth -define png:color-type=$type
  done
done
for depth in 1 4 12 16 32; do
  seed "$depth.tif" -colorspace Gray -depth $depth -compress none
done
for depth in 16 24 32 64; do
  seed "float-$depth.tif" -colorspace Gray -depth $depth -define quantum:format=floating-point -compress lzw
done
seed signed.tif -depth 16 -define quantum:format=signed -define tiff:endian=msb -compress none
seed planar.tif -depth 8 -alpha set -interlace plane -compress lzw
seed tiled.tif -depth 2 -colorspace Gray -define tiff:tile-geometry=16x16 -compress none
seed palette.tif -colors 4 -type palette -depth 2 -compress none
seed 1-bit.png -monochrome
seed palette.png -colors 4
seed photo.jpg
seed bitmap.bmp
seed icon.ico
printf 'P5\r\n2 1\r\n255\r\n\n\n' >"$corpus/windows.pgm"

# The fuzzer's build allows only small maps, so a large allocation is a fault.
"$1" -seed=1 -runs=1000000 -max_len=1024 -timeout=10 -malloc_limit_mb=257 \
  -print_final_stats=1 -verbosity=0 "${@:2}" "$corpus"
