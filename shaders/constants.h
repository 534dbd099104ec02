/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What C and GLSL must agree on. Both read this file, so it holds only
 * #defines. */

/* The values of the "view" property. */
#define VIEW_RESULT 0
#define VIEW_FIELD 1
#define VIEW_BURN 2

/* An input's number of planes. */
#define PLANES_MISSING 0
#define PLANES_RGBA 1
#define PLANES_NV12 2
#define PLANES_I420 3

/* How an input lies in the output. Only an aligned one has its chroma samples
 * just where the output has. */
#define PLACED_ALIGNED 0
#define PLACED_SAME_SIZE 1
#define PLACED_FITTED 2

/* What is known of every pixel that a program will draw. */
#define ZONE_BURN 0 /* nothing */
#define ZONE_BAND 1 /* it is covered */
#define ZONE_WHOLE 2 /* the burn has not reached it */
#define ZONE_GONE 3 /* it is in a hole */

/* What a plane of a YUV output holds. */
#define HOLDS_Y 0
#define HOLDS_U 1
#define HOLDS_V 2
#define HOLDS_UV 3

/* ES 3.1 promises no more than 128 invocations in a work group. */
#define GROUP_WIDTH 16
#define GROUP_HEIGHT 8
/* A dispatch has rows of work groups, as one axis may have only 65535. */
#define GROUPS_IN_ROW 256
/* Rectangles in a dispatch. They take half of the uniforms that GL promises. */
#define BATCH_SIZE 64
#define BATCH_LOCATION 0

/* Texels a side, of the random numbers behind noise.glsl. */
#define LATTICE_SIZE 256
/* Speeds are rounded to this share of a cell a second, so that after
 * LATTICE_SIZE * SPEED_STEPS seconds the clock can wrap and nothing jumps. */
#define SPEED_STEPS 4

/* Leaves even the highest f below the edge at amount 1. */
#define FIELD_GAIN 0.999
/* Antialiasing and the colour under holes look this many pixels away. */
#define EDGE_MARGIN 2

/* Keeps a value that lies just between two levels from falling either way. */
#define TIE_BREAK (0.01 / 255.0)
