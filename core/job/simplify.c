/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "simplify.h"

#include "constants.h"
#include "video/placement.h"

/* A track matte's values count as black or white within this margin, so that
 * those tiles need no blending. It is a quarter of a 10-bit level. */
#define MATTE_MARGIN 2.5e-4

static gboolean
has_map (const DissolveJob *job)
{
  return job->matte.format || job->map_file ||
      job->look->noise_pattern != DISSOLVE_PATTERN_NONE;
}

gboolean
dissolve_job_is_plain_mix (const DissolveJob *job)
{
  return dissolve_job_tracks_matte (job) ||
      (!has_map (job) && job->look->sweep == 0 &&
          job->look->picture_weight == 0);
}

static gboolean
a_fills_the_frame (const DissolveJob *job)
{
  const DissolveFrame *a = &job->a;

  return dissolve_job_flattens_a (job) ||
      (a->format && a->format->alpha_depth == 0 && !a->is_warped &&
          !dissolve_place (a, &job->out).has_bars);
}

DissolveJob
dissolve_job_simplify (const DissolveJob *job, DissolveLook *look)
{
  DissolveJob simple = *job;

  *look = *job->look;
  simple.look = look;
  if (!job->is_transition)
    simple.b = (DissolveFrame){ 0 };
  if (job->matte.format) {
    simple.map_file = NULL;
    simple.matte.fit = DISSOLVE_FRAME_FIT_STRETCH;
    look->noise_pattern = DISSOLVE_PATTERN_NONE;
  }
  if (job->shader_file)
    look->burn_style = DISSOLVE_STYLE_NONE;
  if (look->view != DISSOLVE_VIEW_RESULT || dissolve_job_tracks_matte (job))
    simple.shader_file = NULL;
  if (!has_map (&simple) && look->sweep > 0)
    look->sweep = 1;
  else if (!has_map (&simple) && look->picture_weight > 0)
    look->picture_weight = 1;

  if (dissolve_job_is_plain_mix (&simple)) {
    const gboolean tracks = dissolve_job_tracks_matte (&simple);

    look->burn_style = DISSOLVE_STYLE_NONE;
    look->antialias = FALSE;
    look->softness = tracks ? FIELD_GAIN - 2 * MATTE_MARGIN : FIELD_GAIN;
    /* In a track matte white means B, so white must dissolve first. */
    look->invert = tracks && !look->invert;
    look->sweep = look->picture_weight = 0;
    look->noise_tile_x = look->noise_tile_y = 1;
    look->noise_offset_x = look->noise_offset_y = 0;
  }
  if (look->sweep == 0 || a_fills_the_frame (&simple))
    look->sweep_fit = DISSOLVE_SWEEP_FIT_FRAME;
  return simple;
}

DissolveMapSpec
dissolve_job_get_map_spec (const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  const DissolveFrame *out = &job->out;
  const gboolean is_transposed = out->orientation & DISSOLVE_ORIENT_TRANSPOSE;

  if (!job->map_file && look->noise_pattern == DISSOLVE_PATTERN_NONE)
    return (DissolveMapSpec){ .pattern.kind = DISSOLVE_PATTERN_NONE };

  DissolveMapSpec spec = {
    .file = job->map_file,
    .channel = look->noise_channel,
    .equalize = look->noise_equalize,
    .pattern = { look->noise_pattern, look->noise_seed, look->noise_scale,
        dissolve_frame_display_aspect (out, out->orientation) },
  };

  dissolve_map_spec_fit (&spec, is_transposed ? out->height : out->width,
      is_transposed ? out->width : out->height,
      look->noise_fit == DISSOLVE_NOISE_FIT_COVER);
  return spec;
}
