/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How far a flake can get. The shaders stay within these limits, and
 * core/styles/flakes.c uses them to cull tiles. */

/* Across the wind or along it, in units of flake_flight. */
#define FLAKE_GUST 0.8
#define FLAKE_SCATTER 0.12

/* A flake's largest radius, in units of flake_size. */
#define FLAKE_LARGEST 2.6

/* In the units of noise.glsl. */
#define FLAKE_LONGEST_SMEAR 0.004
#define FLAKE_SHADOW 0.004

/* A flake appears this far ahead of the edge, in v. */
#define FLAKE_EARLY 0.004
