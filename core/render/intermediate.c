/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "intermediate.h"

#include <string.h>

#include "cpu/resample.h"

void
dissolve_intermediate_clear (
    DissolveIntermediate *intermediate, const DissolveGl *gl)
{
  for (gsize stage = 0; stage < G_N_ELEMENTS (intermediate->planes); stage++)
    dissolve_textures_clear (
        intermediate->planes[stage], DISSOLVE_MAX_PLANES, gl);
  g_clear_pointer (&intermediate->samples, g_byte_array_unref);
  *intermediate = (DissolveIntermediate){ 0 };
}

static gboolean
run_stage (DissolveIntermediate *intermediate, DissolvePassContext *ctx,
    const DissolveFrame *input, guint stage, const DissolveTexture *sources)
{
  const guint8 packing = dissolve_place (input, &ctx->job->out).packing;
  DissolveBindings *bindings = &ctx->bindings;

  for (guint plane = 0; plane < intermediate->resampling.n_planes; plane++) {
    const DissolveResampleStep *step =
        &intermediate->resampling.steps[stage][plane];
    const DissolveVariant variant =
        dissolve_variant_for_resampling (input, &ctx->plan, step, stage, plane);
    const DissolveTexture *source =
        &sources[variant.a.packing == PACKED_IN_PAIRS ? 0 : plane];
    DissolveTexture *target = &intermediate->planes[stage][plane];
    g_autoptr (GArray) area = dissolve_rectangles_new (0, 0);

    g_array_index (area, DissolveRect, 0) = step->area;
    dissolve_texture_ensure (target, &ctx->state, step->size[0], step->size[1],
        dissolve_plane_format (input->format, packing, plane), GL_LINEAR);
    bindings->textures[DISSOLVE_SAMPLER_SOURCE_PLANE] = source->id;
    bindings->textures[DISSOLVE_SAMPLER_SOURCE_ALPHA] =
        sources[DISSOLVE_ALPHA_PLANE].id;
    dissolve_uniforms_set_resampling (&bindings->uniforms, ctx->job, input,
        step, plane, (const guint[]){ source->width, source->height });
    if (!dissolve_pass_run_variant (ctx, variant, target, area))
      return FALSE;
  }
  dissolve_gpu_barrier (ctx->gpu);
  return TRUE;
}

/* Does the work of both stages. */
static void
resample_in_c (DissolveIntermediate *intermediate, DissolvePassContext *ctx,
    const DissolveFrame *input, guint plane, const DissolveTexture *source)
{
  const guint *size = intermediate->resampling.steps[1][plane].size;
  const gsize texel_size = dissolve_texel_type_of (source->format).size;
  const gsize source_bytes = texel_size * source->width * source->height;
  const guint sample_size = dissolve_is_high_depth (input->format) ? 2 : 1,
              n_channels = (guint) texel_size / sample_size;
  const gsize n_bytes = source_bytes + texel_size * size[0] * size[1];
  DissolveTexture *target = &intermediate->planes[1][plane];

  if (!intermediate->samples)
    intermediate->samples = g_byte_array_new ();
  guint8 *read = g_byte_array_set_size (intermediate->samples, (guint) n_bytes)
                     ->data,
         *written = read + source_bytes;

  dissolve_gpu_read (ctx->gpu, source, source->format, read);
  dissolve_resample (&intermediate->resampling, input, plane,
      (DissolveSamples){ read, source->width, n_channels, sample_size },
      (DissolveSamples){ written, size[0], n_channels, sample_size });
  dissolve_texture_ensure (
      target, &ctx->state, size[0], size[1], source->format, GL_LINEAR);
  dissolve_texture_upload (target, &ctx->state, written, texel_size * size[0]);
}

static gboolean
resample (DissolveIntermediate *intermediate, DissolvePassContext *ctx,
    const DissolveFrame *input, const DissolveTexture *planes)
{
  const DissolveResampling *resampling = &intermediate->resampling;

  if (dissolve_resamples_in_c (input, &ctx->plan, resampling)) {
    for (guint plane = 0; plane < resampling->n_planes; plane++)
      resample_in_c (intermediate, ctx, input, plane, &planes[plane]);
    return TRUE;
  }
  for (guint stage = 0; stage < resampling->n_stages; stage++)
    if (!run_stage (intermediate, ctx, input, stage,
            stage == 0 ? planes : intermediate->planes[stage - 1]))
      return FALSE;
  return TRUE;
}

gboolean
dissolve_intermediate_bind (DissolveIntermediate *intermediate,
    DissolvePassContext *ctx, const DissolveFrame *input,
    const DissolveTexture *planes, DissolveSampler first)
{
  DissolveResampling resampling;

  dissolve_resampling_init (&resampling, input, &ctx->job->out);
  const gboolean is_drawn = input->serial &&
      input->serial == intermediate->serial &&
      /* There is no padding, and telling -0 from 0 costs only a redraw. */
      /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
      memcmp (&resampling, &intermediate->resampling, sizeof resampling) == 0;

  if (resampling.n_stages < intermediate->resampling.n_stages)
    dissolve_intermediate_clear (intermediate, ctx->state.gl);
  intermediate->resampling = resampling;
  intermediate->serial = 0;
  if (!is_drawn && !resample (intermediate, ctx, input, planes))
    return FALSE;
  if (resampling.n_stages > 0)
    planes = intermediate->planes[resampling.n_stages - 1];
  intermediate->serial = input->serial;

  for (guint plane = 0; plane < DISSOLVE_MAX_PLANES; plane++)
    ctx->bindings.textures[first + plane] = planes[plane].id;
  return TRUE;
}
