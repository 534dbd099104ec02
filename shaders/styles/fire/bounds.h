/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How far each layer of the fire goes from a burning edge. The shaders draw to
 * these limits, and gst/render/style-fire.c skips what lies past them. Lengths
 * are in the units of noise.glsl, at a fire_scale of 1. A rise is downwind, and
 * grows with fire_stretch, as do the sway and the leap. */

#define LIGHT_RADIUS 0.075
#define SMOKE_RISE 0.26 /* of embers too */
#define SMOKE_CURL 0.025 /* for a noise of 1 */
#define FLAME_RISE 0.14 /* for a fire-flames of 1 */
#define FLAME_STRIDES 16 /* in which the mound pass climbs that */
#define FLAME_SPREAD 0.004
#define FLAME_SWAY_LIMIT 0.03
#define FLAME_LEAP_LIMIT 0.016

/* Above this wind-strength, smoke drifts over the picture as well as the hole.
 */
#define DRIFT_ONSET 1

/* These do not scale. */
#define TALLEST_FLAME 0.6 /* under FLAME_STRIDES squared small texels */
#define FLAME_SINK 0.001 /* keeps the flames' feet on the edge */
#define SHIMMER 0.0016 /* for a noise and a fire-scorch of 1 */

/* The scorch's width in v is burn-size times this, give or take the second. */
#define SCORCH_WIDTH 1.5
#define UNEVEN_LIMIT 0.75

/* Noise that moves a lookup is cut off here, which it rarely reaches. */
#define NOISE_LIMIT 1.3
