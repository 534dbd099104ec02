/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pass.h"

#include <string.h>

#define STRIP_HEIGHT 256

gboolean
dissolve_pass_use_variant (DissolvePassContext *ctx, DissolveVariant variant,
    const DissolveTexture *target)
{
  if (!dissolve_textures_check_memory (&ctx->state, ctx->error))
    return FALSE;

  DissolveProgram *program = dissolve_program_find (ctx->programs, &variant);
  if (!program) {
    program =
        ctx->started ? dissolve_program_find (ctx->started, &variant) : NULL;
    if (program)
      g_ptr_array_remove (ctx->started, program);
    else
      program = dissolve_program_start (ctx->state.gl, ctx->caps, &variant);
    if (!dissolve_program_finish (program, ctx->state.gl, ctx->error))
      return FALSE;
    g_ptr_array_add (ctx->programs, program);
  }

  ctx->bindings.uniforms.target_size[0] = (gfloat) target->width;
  ctx->bindings.uniforms.target_size[1] = (gfloat) target->height;
  dissolve_program_use (program, &ctx->state, &ctx->bindings);
  return TRUE;
}

gboolean
dissolve_pass_run_variant (DissolvePassContext *ctx, DissolveVariant variant,
    const DissolveTexture *target, const GArray *rectangles)
{
  if (rectangles->len == 0)
    return TRUE;
  if (!dissolve_pass_use_variant (ctx, variant, target))
    return FALSE;
  if (!variant.compute)
    return dissolve_gpu_draw (ctx->gpu, target, rectangles, ctx->error);
  dissolve_gpu_dispatch (ctx->gpu, &ctx->state, target, rectangles);
  return dissolve_textures_check_memory (&ctx->state, ctx->error);
}

gboolean
dissolve_pass_run (DissolvePassContext *ctx, guint pass,
    const DissolveTexture *target, const GArray *rectangles)
{
  const gboolean ok = dissolve_pass_run_variant (ctx,
      dissolve_variant_for_pass (ctx->job, &ctx->plan, pass), target,
      rectangles);

  dissolve_gpu_barrier (ctx->gpu);
  return ok;
}

gboolean
dissolve_pass_run_whole (
    DissolvePassContext *ctx, guint pass, const DissolveTexture *target)
{
  const guint step = ctx->yields ? STRIP_HEIGHT : target->height;

  for (guint top = 0; top < target->height; top += step) {
    g_autoptr (GArray) strip = dissolve_rectangles_new (
        target->width, MIN (step, target->height - top));

    g_array_index (strip, DissolveRect, 0).y = (gint) top;
    if (!dissolve_pass_run (ctx, pass, target, strip))
      return FALSE;
    if (ctx->yields)
      ctx->state.gl->Finish ();
  }
  return TRUE;
}

gboolean
dissolve_pass_fill (DissolvePassContext *ctx, gboolean with_shader,
    const gfloat color[4], const DissolveTexture *target,
    const GArray *rectangles)
{
  DissolveUniforms *uniforms = &ctx->bindings.uniforms;

  if (!with_shader) {
    dissolve_gpu_fill (ctx->gpu, target, color, rectangles);
    return TRUE;
  }
  memcpy (uniforms->fill_color, color, sizeof uniforms->fill_color);
  return dissolve_pass_run_variant (ctx,
      dissolve_variant_for_pass (ctx->job, &ctx->plan, DISSOLVE_PASS_FILL),
      target, rectangles);
}

void
dissolve_pass_bind_style_texture (
    DissolvePassContext *ctx, guint index, DissolveTexture *texture)
{
  guint size[2];

  dissolve_style_of (ctx->job->look)
      ->passes[index]
      .get_size (&ctx->bindings.uniforms.field, size);
  dissolve_texture_ensure (
      texture, &ctx->state, size[0], size[1], GL_RGBA8, GL_LINEAR);
  ctx->bindings.textures[DISSOLVE_SAMPLER_OF_STYLE + index] = texture->id;
}

void
dissolve_pass_bind_field (DissolvePassContext *ctx, DissolveTexture *texture)
{
  const gfloat *size = ctx->bindings.uniforms.field.frame_size;

  dissolve_texture_ensure (texture, &ctx->state, (guint) size[0],
      (guint) size[1], GL_RGBA8, GL_NEAREST);
  ctx->bindings.textures[DISSOLVE_SAMPLER_FIELD] = texture->id;
}

void
dissolve_pass_bind_composite (
    DissolvePassContext *ctx, DissolveTexture *texture)
{
  const DissolveFrame *output = &ctx->job->out;

  dissolve_texture_ensure (texture, &ctx->state, output->width, output->height,
      dissolve_is_high_depth (output->format) ? GL_RGBA16 : GL_RGBA8,
      GL_NEAREST);
  ctx->bindings.textures[DISSOLVE_SAMPLER_COMPOSITE] = texture->id;
}
