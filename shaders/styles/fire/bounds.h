/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How far each part of the fire extends from a burning edge. The shaders stay
 * within these limits, and core/styles/fire.c uses them to cull tiles. Lengths
 * are in the units of noise.glsl, at a fire_scale of 1. A rise is a distance
 * downwind. The rises, the sway and the leap grow with fire_stretch. */

#define LIGHT_RADIUS 0.075
#define SMOKE_RISE 0.26 /* of embers too */
#define SMOKE_CURL 0.025 /* for a noise of 1 */
#define FLAME_RISE 0.14 /* for a fire-flames of 1 */
#define FLAME_STRIDES 16 /* the mound pass's taps over that rise */
#define FLAME_SPREAD 0.004
#define FLAME_SWAY_LIMIT 0.03
#define FLAME_LEAP_LIMIT 0.016

/* Above this wind-strength, smoke drifts over the video as well as the hole. */
#define DRIFT_ONSET 1

/* These do not depend on fire_scale. */
#define TALLEST_FLAME 0.6 /* under FLAME_STRIDES^2 texels of fire_mound */
#define FLAME_SINK 0.001 /* keeps the base of the flames on the edge */
#define SHIMMER 0.0016 /* for a noise and a fire-scorch of 1 */

/* The scorch's width in v is burn-size * (SCORCH_WIDTH +- UNEVEN_LIMIT). Its
 * faint end is cut short at burn-size * WIDEST_SCORCH. */
#define SCORCH_WIDTH 1.5
#define UNEVEN_LIMIT 0.75
#define WIDEST_SCORCH 1.7

/* Noise that displaces a lookup is clamped to this, which it rarely reaches. */
#define NOISE_LIMIT 1.3
