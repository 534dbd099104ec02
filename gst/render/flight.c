/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flight.h"

#include <math.h>

#include "styles/flakes/reach.h"

/* Texels to the unit of noise.glsl, as in 1080p. Flakes move, so a larger frame
 * gains little from more. */
#define LAYER_DENSITY 1440

/* At the default burn size. */
#define LIFE 0.32
#define FLIGHT 0.75

/* Below this particle-size, flakes shrink but get no more numerous. */
#define DENSEST_SIZE 0.55
#define THINNING 1.05

static void
set_grid (GstDissolveUniforms *uniforms, gdouble side, guint n_kinds)
{
  const gfloat *extent = uniforms->field.frame_extent;

  /* Only a frame that is very wide has too many. */
  while (TRUE) {
    const gdouble columns = ceil (extent[0] / side / GROUP_WIDTH),
                  rows = ceil (extent[1] / side / GROUP_HEIGHT);

    GST_DISSOLVE_STORE (
        uniforms->flake_grid, side, columns, rows, columns * rows * n_kinds);
    if (columns * rows * n_kinds <= MOST_BLOCKS)
      return;
    side *= THINNING;
  }
}

void
gst_dissolve_flight_set_uniforms (
    GstDissolveUniforms *uniforms, const GstDissolveParams *params)
{
  const GstDissolveShedding *shedding = &gst_dissolve_style_of (params)->flakes;
  const gdouble height = uniforms->field.frame_extent[1];
  const gdouble scale = gst_dissolve_style_get_scale (params);

  set_grid (uniforms,
      height * shedding->spacing * MAX (params->particle_size, DENSEST_SIZE),
      shedding->n_kinds);
  uniforms->flake_size =
      (gfloat) (height * shedding->size * params->particle_size);
  uniforms->flake_life = (gfloat) (LIFE * scale);
  uniforms->flake_flight = (gfloat) (FLIGHT * scale);
}

void
gst_dissolve_flight_get_layer_size (
    const GstDissolveFieldUniforms *field, guint size[2])
{
  gst_dissolve_style_get_soft_size (field, LAYER_DENSITY, size);
}

GstDissolveFlight
gst_dissolve_flight_of (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const gfloat *extent = uniforms->field.frame_extent;
  const gdouble youngest = params->softness / 2 + FLAKE_EARLY;
  guint size[2];

  gst_dissolve_flight_get_layer_size (&uniforms->field, size);
  const gdouble across = extent[0] / (gdouble) size[0],
                down = extent[1] / (gdouble) size[1];
  const gdouble texel = MAX (across, down);
  /* A sprite is round in texels. One more softens it, and one filters it. */
  const gdouble radius =
      (FLAKE_LARGEST * uniforms->flake_size + FLAKE_LONGEST_SMEAR) * texel /
          MIN (across, down) +
      2 * texel + FLAKE_SHADOW;
  const gdouble astray = FLAKE_GUST + FLAKE_SCATTER,
                flight = uniforms->flake_flight;
  const gdouble x = params->wind_strength * uniforms->wind_way[0],
                y = params->wind_strength * uniforms->wind_way[1];

  return (GstDissolveFlight){ youngest - uniforms->flake_life, youngest,
    { radius + flight * MAX (astray - x, 0),
        radius + flight * MAX (astray + x, 0),
        radius + flight * MAX (astray - y, 0),
        radius + flight * MAX (astray + y, 0) } };
}
