/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "variant-list.h"

#include "copies.h"

static void
add (GArray *variants, DissolveVariant variant)
{
  g_array_append_val (variants, variant);
}

static void
add_passes (GArray *variants, const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveStyleInfo *style = dissolve_style_of (job->look);
  const gboolean has_flakes = dissolve_style_has_flakes (job->look);
  const gboolean launches = plan->compute || plan->blends_flakes_in_c;
  const gboolean is_run[DISSOLVE_PASS_OF_STYLE] = {
    [DISSOLVE_PASS_CONTENT] =
        job->look->sweep_fit == DISSOLVE_SWEEP_FIT_CONTENT,
    [DISSOLVE_PASS_FIELD] = TRUE,
    [DISSOLVE_PASS_LUMA] = dissolve_adds_luma_later (job),
    [DISSOLVE_PASS_PEAK] = dissolve_can_have_empty_holes (job),
    [DISSOLVE_PASS_FIELD_RANGES] = plan->culls && !plan->finds_ranges_in_c,
    [DISSOLVE_PASS_SOURCE_RANGES] =
        plan->culls && dissolve_style_has_overlay (style),
    [DISSOLVE_PASS_FILL] = plan->fills_with_shader ||
        (plan->culls && !plan->copies && dissolve_style_has_overlay (style)),
    [DISSOLVE_PASS_POINTS] = has_flakes && !launches,
    [DISSOLVE_PASS_LAUNCH] = has_flakes && launches,
    [DISSOLVE_PASS_GATHER] = has_flakes && plan->compute,
  };

  for (guint pass = 0; pass < G_N_ELEMENTS (is_run); pass++)
    if (is_run[pass] || dissolve_job_runs_shader_pass (job, pass))
      add (variants, dissolve_variant_for_pass (job, plan, pass));
  for (guint i = 0; style->passes[i].name; i++)
    if (plan->branches || dissolve_style_runs_pass (job->look, i))
      add (variants,
          dissolve_variant_for_pass (job, plan, DISSOLVE_PASS_OF_STYLE + i));
}

static void
add_resampling (GArray *variants, const DissolveFrame *input,
    const DissolveFrame *output, const DissolvePlan *plan)
{
  DissolveResampling resampling;

  dissolve_resampling_init (&resampling, input, output);
  if (dissolve_resamples_in_c (input, plan, &resampling))
    return;
  for (guint stage = 0; stage < resampling.n_stages; stage++)
    for (guint plane = 0; plane < resampling.n_planes; plane++)
      add (variants,
          dissolve_variant_for_resampling (
              input, plan, &resampling.steps[stage][plane], stage, plane));
}

static void
add_tiles (GArray *variants, const DissolveJob *job, const DissolvePlan *plan)
{
  const guint n_planes = dissolve_pixel_format_n_planes (job->out.format);
  const guint16 tiles = dissolve_tiles_shaded_for (job, plan);

  for (guint tile = 1; tile <= tiles; tile <<= 1) {
    if (!(tiles & tile))
      continue;

    const guint n_programs =
        dissolve_variant_for_tile (job, plan, tile, 0).pass ==
            DISSOLVE_PASS_SCALE
        ? n_planes
        : 1;

    for (guint plane = 0; plane < n_programs; plane++)
      add (variants, dissolve_variant_for_tile (job, plan, tile, plane));
  }
}

GArray *
dissolve_variants_for (const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveFrame *output = &job->out;
  const guint n_planes = dissolve_pixel_format_n_planes (output->format);
  GArray *variants = g_array_new (FALSE, FALSE, sizeof (DissolveVariant));

  add_passes (variants, job, plan);
  add_resampling (variants, &job->a, &job->out, plan);
  add_resampling (variants, &job->b, &job->out, plan);
  add_resampling (variants, &job->matte, &job->out, plan);
  add_tiles (variants, job, plan);
  if (dissolve_has_variants_for_opaque (job, plan)) {
    DissolvePlan for_opaque = *plan;

    for_opaque.b_is_opaque = TRUE;
    if (dissolve_job_flattens_b (job))
      add_tiles (variants, job, &for_opaque);
    for_opaque.a_is_opaque = TRUE;
    if (dissolve_job_flattens_a (job))
      add_tiles (variants, job, &for_opaque);
  }
  for (guint plane = 0; output->format->is_yuv && plane < n_planes; plane++)
    add (variants, dissolve_variant_for_split (job, plan, plane));
  return variants;
}
