/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The disintegrate style: the video breaks into flakes that blow away. */

#include "flakes.h"

#include "disintegrate_glsl.h"

/* The edge finishes early by this fraction of a flake's life, so that the last
 * flakes have time to fly. */
#define HEAD_START 0.3
/* The remaining flakes fade out over this much of the amount. */
#define FADE_OUT_SPAN 0.08
/* With no lead-in, flakes still take this much of the amount to appear. */
#define SHORTEST_LEAD_IN 0.01
/* The video withers over this fraction of burn-size. */
#define WITHERED_WIDTH 0.5

static void
set_uniforms (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  const gdouble fade_in = dissolve_style_get_fade_in (look, SHORTEST_LEAD_IN);

  uniforms->field.style_values[0][0] = uniforms->flake_grid[0];
  uniforms->edge_offset -=
      (gfloat) (look->amount * HEAD_START * uniforms->flake_life);
  uniforms->band_scale /= (gfloat) WITHERED_WIDTH;
  uniforms->burn_strength = (gfloat) fade_in;
  uniforms->overlay_fade = (gfloat) (fade_in *
      dissolve_smooth_ramp (1 - look->amount, FADE_OUT_SPAN));
  uniforms->noise_time = dissolve_style_get_noise_time (job);
}

const DissolveStyleInfo dissolve_style_disintegrate = {
  .glsl = disintegrate_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .displaces_field = TRUE,
  .flakes = { .n_kinds = 2, .spacing = 0.006, .size = 0.006 },
  .field_uniforms = { "shard_side" },
  .set_uniforms = set_uniforms,
  .get_extent = dissolve_style_get_band_extent,
};
