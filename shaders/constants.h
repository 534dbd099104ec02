/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The constants that C and GLSL share. Both include this file, so it holds only
 * #defines. */

/* The values of the "view" property. */
#define VIEW_RESULT 0
#define VIEW_FIELD 1
#define VIEW_BURN 2

/* The values of the "noise-channel" property. */
#define CHANNEL_RED 0
#define CHANNEL_LUMA 1
#define CHANNEL_ALPHA 2
#define CHANNEL_BRIGHTEST 3 /* of red, green and blue; for a matte only */

/* BT.709's luma weights. */
#define LUMA_RED 0.2126
#define LUMA_GREEN 0.7152
#define LUMA_BLUE 0.0722

/* The intervals in the table that equalizes a map. This divides 65535, so a
 * table that changes nothing is exact. */
#define RANK_INTERVALS 771

#define MAX_SWEEP_POINTS 16
/* The side, in pixels, of the tiles that the content pass scans. */
#define CONTENT_TILE_SIDE 16

/* How a frame is packed into planes. Except for PACKED_IN_PAIRS, the value is
 * the number of planes. */
#define PACKED_NONE 0 /* the input is missing */
#define PACKED_RGB 1
#define PACKED_SEMI_PLANAR 2
#define PACKED_PLANAR 3
#define PACKED_WITH_ALPHA 4 /* planar, with a fourth plane */
#define PACKED_IN_PAIRS 5 /* Y and U, then Y and V */

/* The order of a texel's channels. */
#define ORDER_PLAIN 0
#define ORDER_BGRA 1
#define ORDER_ARGB 2
#define ORDER_UYVY 3

/* Transfer curves, which relate stored values to linear light. */
#define CURVE_VIDEO 0 /* BT.1886 */
#define CURVE_SRGB 1
#define CURVE_LINEAR 2
#define CURVE_PQ 3
#define CURVE_HLG 4

/* BT.2408's reference white, and BT.2100's reference displays. */
#define WHITE_NITS 203.0
#define PQ_PEAK_NITS 10000.0
#define HLG_PEAK_NITS 1000.0
#define HLG_GAMMA 1.2
#define HLG_RED 0.2627
#define HLG_GREEN 0.6780
#define HLG_BLUE 0.0593

/* In the working color space: 1000 nits, less what rounding a frame's chroma
 * may add. */
#define HDR_WORKING_MAX 1.94

/* The constants of BT.2100's tables 4 and 5. */
#define PQ_M1 0.1593017578125
#define PQ_M2 78.84375
#define PQ_C1 0.8359375
#define PQ_C2 18.8515625
#define PQ_C3 18.6875
#define HLG_A 0.17883277
#define HLG_B 0.28466892
#define HLG_C 0.55991073

/* The bits of an orientation. The transpose is applied before the flips. */
#define ORIENT_FLIP_X 1
#define ORIENT_FLIP_Y 2
#define ORIENT_TRANSPOSE 4

/* How an input lines up with the output. With ALIGNMENT_EXACT, its pixels and
 * its chroma samples coincide with the output's. With ALIGNMENT_SAME_SIZE, only
 * its pixels do. With ALIGNMENT_FITTED, it is scaled or shifted. */
#define ALIGNMENT_EXACT 0
#define ALIGNMENT_SAME_SIZE 1
#define ALIGNMENT_FITTED 2

/* What a program may assume about every pixel that it draws. */
#define ZONE_BURN 0 /* nothing */
#define ZONE_BAND 1 /* A covers the pixel, but may be burning */
#define ZONE_A 2 /* the pixel shows A, ahead of the burn */
#define ZONE_B 3 /* the pixel is in a hole, and shows B */

/* What a plane holds. */
#define PLANE_Y 0
#define PLANE_U 1
#define PLANE_V 2
#define PLANE_ALPHA 3
#define PLANE_UV 4
#define PLANE_PAIRS 5
#define PLANE_RGB 6

/* ES 3.1 guarantees only 128 invocations in a work group. */
#define GROUP_WIDTH 16
#define GROUP_HEIGHT 8
/* Work groups are dispatched in rows, as one axis may be limited to 65535. */
#define GROUPS_IN_ROW 256
/* The most rectangles in one dispatch. They use half of the uniform space that
 * GL guarantees. */
#define BATCH_SIZE 64
#define BATCH_LOCATION 0

/* Flakes are grouped in blocks. A block has the shape of a work group, with one
 * flake for each invocation. */
#define BLOCK_FLAKES (GROUP_WIDTH * GROUP_HEIGHT)
#define MAX_BLOCKS 4096
/* The layout of the buffers in shaders/gather.glsl. */
#define BIN_ROWS 32
#define SPRITE_BYTES 96

/* The side, in texels, of the texture of random numbers in noise.glsl. */
#define LATTICE_SIZE 256
/* Noise speeds are rounded to 1 / SPEED_STEPS cells a second. The clock can
 * then wrap after LATTICE_SIZE * SPEED_STEPS seconds with no jump. */
#define SPEED_STEPS 4

/* Scales f, so that even the highest f is behind the edge at amount 1. */
#define FIELD_GAIN 0.999
/* Antialiasing and the color under holes read the field this many pixels
 * away. */
#define EDGE_MARGIN 2

/* A bias for rounding, as a fraction of a level. It makes a value that lies
 * halfway between two levels always round the same way. */
#define TIE_BREAK 0.01
