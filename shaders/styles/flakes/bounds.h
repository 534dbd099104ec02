/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How far a flake gets. The shaders keep to these limits, and
 * gst/render/flight.c skips what lies past them. */

/* Across the wind or with it, in lengths of a flight. */
#define FLAKE_GUST 0.8
#define FLAKE_SCATTER 0.12

/* From its centre, in lengths of flake_size. */
#define FLAKE_LARGEST 2.6

/* In the units of noise.glsl. */
#define FLAKE_LONGEST_SMEAR 0.004
#define FLAKE_SHADOW 0.004

/* It forms this much of v before the edge gets to it. */
#define FLAKE_EARLY 0.004
