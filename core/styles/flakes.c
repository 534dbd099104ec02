/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flakes.h"

#include <math.h>

#include "styles/flakes/bounds.h"

/* Texels per unit of length (see style.h), as at 1080p. Flakes move, so a
 * larger frame gains little from more. */
#define LAYER_DENSITY 1440

/* At the default burn size. */
#define LIFE 0.32
#define FLIGHT 0.75

/* Below this particle-size, flakes shrink but get no more numerous. */
#define DENSEST_SIZE 0.55
#define THINNING 1.05

static void
set_grid (DissolveUniforms *uniforms, gdouble side, guint n_kinds)
{
  const gfloat *extent = uniforms->field.frame_extent;

  /* Widen the cells until the blocks fit. Only a very wide frame needs that. */
  while (TRUE) {
    const gdouble columns = ceil (extent[0] / side / GROUP_WIDTH),
                  rows = ceil (extent[1] / side / GROUP_HEIGHT);

    DISSOLVE_STORE (
        uniforms->flake_grid, side, columns, rows, columns * rows * n_kinds);
    if (columns * rows * n_kinds <= MAX_BLOCKS)
      return;
    side *= THINNING;
  }
}

void
dissolve_flakes_set_uniforms (
    DissolveUniforms *uniforms, const DissolveLook *look)
{
  const DissolveEmitter *emitter = &dissolve_style_of (look)->flakes;
  const gdouble height = uniforms->field.frame_extent[1];
  const gdouble scale = dissolve_style_get_scale (look);

  set_grid (uniforms,
      height * emitter->spacing * MAX (look->particle_size, DENSEST_SIZE),
      emitter->n_kinds);
  uniforms->flake_size =
      (gfloat) (height * emitter->size * look->particle_size);
  uniforms->flake_life = (gfloat) (LIFE * scale);
  uniforms->flake_flight = (gfloat) (FLIGHT * scale);
}

void
dissolve_flakes_get_layer_size (
    const DissolveFieldUniforms *field, guint size[2])
{
  dissolve_style_get_reduced_size (field, LAYER_DENSITY, size);
}

DissolveFlakeBounds
dissolve_flakes_get_bounds (
    const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gfloat *extent = uniforms->field.frame_extent;
  const gdouble youngest = look->softness / 2 + FLAKE_EARLY;
  guint size[2];

  dissolve_flakes_get_layer_size (&uniforms->field, size);
  const gdouble across = extent[0] / (gdouble) size[0],
                down = extent[1] / (gdouble) size[1];
  const gdouble texel = MAX (across, down);
  /* A sprite is round in texels. Add one texel for its soft edge, and one for
   * filtering. */
  const gdouble radius =
      (FLAKE_LARGEST * uniforms->flake_size + FLAKE_LONGEST_SMEAR) * texel /
          MIN (across, down) +
      2 * texel + FLAKE_SHADOW;
  const gdouble spread = FLAKE_GUST + FLAKE_SCATTER,
                flight = uniforms->flake_flight;
  const gdouble x = look->wind_strength * uniforms->wind_direction[0],
                y = look->wind_strength * uniforms->wind_direction[1];

  return (DissolveFlakeBounds){ youngest - uniforms->flake_life, youngest,
    { radius + flight * MAX (spread - x, 0),
        radius + flight * MAX (spread + x, 0),
        radius + flight * MAX (spread - y, 0),
        radius + flight * MAX (spread + y, 0) },
    (2 * FLAKE_LARGEST * uniforms->flake_size + FLAKE_LONGEST_SMEAR) /
            MIN (across, down) +
        2 };
}
