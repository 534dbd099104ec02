/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flight.h"

#include "disintegrate_glsl.h"

/* The edge ends this share of a flake's life early, so that the last ones have
 * time to fly. What is left of them fades over the second share of the amount.
 */
#define HEAD_START 0.3
#define CLEARING_SPAN 0.08
/* With no lead-in, flakes still take this much of the amount to appear. */
#define SHORTEST_LEAD_IN 0.01
/* The picture withers over this share of burn-size. */
#define WITHERED_WIDTH 0.5

static void
set_uniforms (GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;
  const gdouble lit = gst_dissolve_style_get_fade_in (params, SHORTEST_LEAD_IN);

  uniforms->field.shard_side = uniforms->flake_grid[0];
  uniforms->edge_offset -=
      (gfloat) (params->amount * HEAD_START * uniforms->flake_life);
  uniforms->band_scale /= (gfloat) WITHERED_WIDTH;
  uniforms->burn_strength = (gfloat) lit;
  uniforms->air_fade = (gfloat) (lit *
      gst_dissolve_smooth_ramp (1 - params->amount, CLEARING_SPAN));
  uniforms->noise_time = gst_dissolve_style_get_noise_time (request);
}

const GstDissolveStyleInfo gst_dissolve_style_disintegrate = {
  .glsl = disintegrate_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .flakes = { .n_kinds = 2, .spacing = 0.006, .size = 0.006 },
  .set_uniforms = set_uniforms,
  .get_extent = gst_dissolve_style_get_band_extent,
};
