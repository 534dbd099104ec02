/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

#include "constants.h"

G_BEGIN_DECLS

/* The uniforms that the CPU computes for a frame. They have the same names as
 * in the shaders, which explain each one. An entry in these lists declares a
 * member, and gets it uploaded. */

/* clang-format off */
#define DISSOLVE_INPUT_UNIFORMS(X) \
  X (size, [2]) X (box, [4]) X (fit, [4]) X (chroma, [4])

/* The field is redrawn when one of these changes. */
#define DISSOLVE_FIELD_UNIFORMS(X) \
  X (frame_size, [2]) X (frame_extent, [2]) \
  X (map_transform, [4]) X (map_weight, ) X (luma_weight, ) \
  X (sweep_plane, [3]) X (sweep_circle, [4]) X (sweep_circle_weight, ) \
  X (sweep_fronts, [MAX_SWEEP_POINTS][4])

#define DISSOLVE_FRAME_UNIFORMS(X) \
  X (edge_offset, ) X (burn_strength, ) X (band_scale, ) X (band_color, [3]) \
  X (background, [4]) X (background_texel, [4]) X (chroma_site, [2]) \
  X (output_size, [2]) X (noise_time, ) X (overlay_fade, ) \
  X (wind_direction, [2]) X (background_of_a, [4]) \
  X (flake_grid, [4]) X (flake_size, ) X (flake_life, ) X (flake_flight, ) \
  /* These describe textures, and are filled in as those are drawn. */ \
  X (target_size, [2]) X (sources_size, [2]) X (fill_color, [4]) \
  X (map_size, [2]) X (map_bytes, [4]) \
  X (to_source_x, [3]) X (to_source_y, [3]) X (to_source_w, [3]) \
  X (source_size, [2]) X (source_extent, [2]) X (tap_spacing, [2]) \
  X (interlace_field, [2]) X (outside_texel, [4])
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DISSOLVE_UNIFORM_MEMBER(name, length) gfloat name length;

typedef struct
{
  DISSOLVE_INPUT_UNIFORMS (DISSOLVE_UNIFORM_MEMBER)
} DissolveInputUniforms;

#define DISSOLVE_MAX_STYLE_UNIFORMS 10

typedef struct
{
  /* The style's field_uniforms. */
  gfloat style_values[DISSOLVE_MAX_STYLE_UNIFORMS][4];
  DISSOLVE_FIELD_UNIFORMS (DISSOLVE_UNIFORM_MEMBER)
} DissolveFieldUniforms;

typedef struct
{
  DissolveFieldUniforms field;
  DissolveInputUniforms input_a, input_b, input_matte;
  /* The style's own uniforms. */
  gfloat style_values[DISSOLVE_MAX_STYLE_UNIFORMS][4];
  DISSOLVE_FRAME_UNIFORMS (DISSOLVE_UNIFORM_MEMBER)
} DissolveUniforms;

/* Converts doubles to floats, and stores as many as the uniform holds. */
#define DISSOLVE_STORE(floats, ...) \
  dissolve_store ((gfloat *) (floats), (const gdouble[]){ __VA_ARGS__ }, \
      sizeof (floats) / sizeof (gfloat))
static inline void
dissolve_store (gfloat *floats, const gdouble *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    floats[i] = (gfloat) values[i];
}

/* Below this amount the burn is not lit, as in the classic burn shader. */
#define DISSOLVE_IGNITION_AMOUNT 0.0001

G_END_DECLS
