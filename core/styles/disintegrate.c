/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flakes.h"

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
set_uniforms (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  const gdouble lit = dissolve_style_get_fade_in (look, SHORTEST_LEAD_IN);

  uniforms->field.of_style[0][0] = uniforms->flake_grid[0];
  uniforms->edge_offset -=
      (gfloat) (look->amount * HEAD_START * uniforms->flake_life);
  uniforms->band_scale /= (gfloat) WITHERED_WIDTH;
  uniforms->burn_strength = (gfloat) lit;
  uniforms->overlay_fade =
      (gfloat) (lit * dissolve_smooth_ramp (1 - look->amount, CLEARING_SPAN));
  uniforms->noise_time = dissolve_style_get_noise_time (job);
}

const DissolveStyleInfo dissolve_style_disintegrate = {
  .glsl = disintegrate_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .flakes = { .n_kinds = 2, .spacing = 0.006, .size = 0.006 },
  .field_uniforms = { "shard_side" },
  .set_uniforms = set_uniforms,
  .get_extent = dissolve_style_get_band_extent,
};
