/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "compositor.h"

#include "base/error.h"
#include "base/log.h"
#include "field-cache.h"
#include "frames.h"
#include "output.h"
#include "plan/alpha.h"
#include "plan/copies.h"
#include "plan/variant-list.h"

/* The last frame of an input that is_opaque() has checked, so that a still is
 * read only once. */
typedef struct
{
  guint32 serial;
  gboolean is_opaque;
} CheckedFrame;

struct _DissolveCompositor
{
  const DissolveContext *context;
  const DissolveGl *gl;
  const DissolveGlCaps *caps;
  DissolveGpu *gpu;
  GPtrArray *programs, *started;
  gboolean has_asked_for_threads;
  DissolveField *field;
  DissolveFieldCache other_fields; /* of interleaved streams */
  DissolveScratch scratch;
  CheckedFrame checked_a, checked_b;
};

/* The work that one call does on the GL thread. */
typedef struct _GlCall GlCall;
struct _GlCall
{
  DissolveCompositor *compositor;
  DissolvePassContext ctx;
  gboolean (*work) (GlCall *call);
  gboolean is_idle, a_is_opaque, b_is_opaque;
  DissolveMap *map; /* empty unless the field needs a new one */
  const DissolveMask *alpha_of_a, *alpha_of_b; /* if they have been scanned */
  const DissolveVariant *variants; /* the ones to warm up */
  guint n_variants;
  gboolean ok;
};

static void
find_tiling (GlCall *call, DissolveTiling *tiling)
{
  const DissolvePassContext *ctx = &call->ctx;
  const DissolvePlan *plan = &ctx->plan;
  const DissolveField *field = call->compositor->field;
  const DissolveFrame *output = &ctx->job->out;

  if (plan->culls && !call->is_idle) {
    const gboolean uses_alpha =
        !output->orientation && !dissolve_job_flattens_a (ctx->job);

    dissolve_tiling_init (tiling, ctx->job, plan, &ctx->bindings.uniforms,
        dissolve_field_get_ranges (field),
        dissolve_field_get_source_ranges (field),
        uses_alpha ? call->alpha_of_a : NULL);
    dissolve_tiling_to_stored (tiling, ctx->job->out.orientation);
  } else {
    const guint whole = (MAX (output->width, output->height) + 1) & ~1;

    dissolve_tiling_init_uniform (tiling, ctx->job,
        plan->copies ? plan->tile_sizes.tile : whole, call->is_idle);
  }

  /* On a GPU, drawing many small tiles is faster than clearing them one by
   * one. */
  if (plan->copies || call->is_idle)
    dissolve_tiling_find_copies (
        tiling, ctx->job, call->alpha_of_a, call->alpha_of_b, plan->copies);
}

static gboolean
draw_frames (GlCall *call, DissolveFrames *frames)
{
  DissolveCompositor *self = call->compositor;
  DissolvePassContext *ctx = &call->ctx;
  g_auto (DissolveTiling) tiling = { 0 };

  if (!call->is_idle &&
      (!dissolve_frames_map_for_field (frames, ctx, &self->scratch) ||
          !dissolve_field_update (self->field, ctx, call->map)))
    return FALSE;
  find_tiling (call, &tiling);
  DISSOLVE_LOG (TRACE, "the style touches %.1f%% of the tiles",
      100 * dissolve_mask_get_share (tiling.tiles, DISSOLVE_STYLED_TILES));

  /* The peak is in the upright frame, and the tiles are in the stored one. */
  if (!call->is_idle &&
      !dissolve_field_draw_peak (self->field, ctx,
          ctx->plan.culls && !ctx->job->out.orientation ? tiling.tiles : NULL))
    return FALSE;
  return dissolve_frames_map (frames, ctx, &self->scratch,
             dissolve_mask_get_flags (tiling.tiles)) &&
      dissolve_output_draw (ctx, &self->scratch, &tiling, frames->planes);
}

static gboolean
draw (GlCall *call)
{
  DissolveFrames frames = { 0 };
  const gboolean ok = draw_frames (call, &frames);

  dissolve_gpu_barrier (call->compositor->gpu);
  dissolve_frames_unmap (&frames, call->ctx.job);
  return ok;
}

static gboolean
warm_up (GlCall *call)
{
  DissolveCompositor *self = call->compositor;

  call->ctx.yields = TRUE;
  const gboolean ok =
      dissolve_field_update (self->field, &call->ctx, call->map) &&
      dissolve_field_draw_peak (self->field, &call->ctx, NULL) &&
      dissolve_output_warm_up (
          &call->ctx, &self->scratch, call->variants, call->n_variants);

  dissolve_gpu_barrier (self->gpu);
  /* Another context may use the results only after this. */
  self->gl->Finish ();
  return ok;
}

static void
work_in_gl_thread (gpointer data)
{
  GlCall *call = data;
  DissolveCompositor *self = call->compositor;

  dissolve_gl_state_save (&call->ctx.state, self->gl);
  if (!self->gpu)
    self->gpu = dissolve_gpu_new (self->gl);
  call->ctx.gpu = self->gpu;
  call->ok = call->work (call) &&
      dissolve_textures_check_memory (&call->ctx.state, call->ctx.error);
  dissolve_gl_state_restore (&call->ctx.state);
}

/* Does the CPU's work on the calling thread first, so that the GL thread stays
 * free for its other users. */
static gboolean
invoke (GlCall call, const DissolveJob *job, GError **error)
{
  DissolveCompositor *self = call.compositor;
  g_auto (DissolveMap) map = { 0 };

  if (!call.is_idle && !dissolve_field_has_map (self->field, job)) {
    const DissolveMapSpec spec = dissolve_job_get_map_spec (job);

    if (!dissolve_map_init (&map, &spec, self->caps->max_side, error))
      return FALSE;
  }

  call.map = &map;
  call.ctx = (DissolvePassContext){
    .job = job,
    .caps = self->caps,
    .plan = dissolve_plan_for (job, self->caps),
    .bindings.look = job->look,
    .programs = self->programs,
    .started = self->started,
    .error = error,
  };
  call.ctx.plan.a_is_opaque = call.a_is_opaque;
  call.ctx.plan.b_is_opaque = call.b_is_opaque;
  dissolve_uniforms_init (&call.ctx.bindings.uniforms, job);
  dissolve_context_invoke (self->context, work_in_gl_thread, &call);
  return call.ok;
}

/* `alpha` is the frame's scan, or NULL. */
static gboolean
is_opaque (
    CheckedFrame *last, const DissolveFrame *frame, const DissolveMask *alpha)
{
  if (alpha)
    return !(dissolve_mask_get_flags (alpha) & DISSOLVE_HAS_TRANSLUCENT);
  if (!frame->serial || frame->serial != last->serial)
    *last = (CheckedFrame){ frame->serial, dissolve_alpha_is_opaque (frame) };
  return last->is_opaque;
}

static DissolveMask *
opaque_tiles_new (const DissolveFrame *output, guint side)
{
  return dissolve_mask_new (dissolve_grid (output->width, output->height, side),
      DISSOLVE_HAS_COLOR | DISSOLVE_HAS_VISIBLE);
}

/* Returns NULL unless the input's tiles are the output's. */
static DissolveMask *
scan_tiles (const DissolveFrame *input, const DissolveFrame *output, guint side)
{
  const DissolvePlacement placement = dissolve_place (input, output);

  if (placement.is_transformed || placement.is_resampled)
    return NULL;
  return dissolve_alpha_scan (input, side);
}

/* Returns what each tile of A holds, or NULL if that is unknown or of no
 * use. */
static DissolveMask *
scan_a (
    DissolveCompositor *self, const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveFrame *a = &job->a, *output = &job->out;
  const guint side = plan->tile_sizes.tile;
  const gboolean copies_if_opaque = job->is_transition &&
      dissolve_background_shows (job) && dissolve_can_copy_texels (a, output);
  const gboolean is_of_use = dissolve_look_is_idle (job->look)
      ? job->look->amount == 0 &&
          (job->is_transition ? copies_if_opaque
                              : dissolve_background_shows (job))
      : plan->culls;

  if (!plan->copies || !is_of_use || !a->format)
    return NULL;

  DissolveMask *alpha = scan_tiles (a, output, side);

  /* Copying an opaque frame saves far more than this check costs. */
  if (!alpha && copies_if_opaque && is_opaque (&self->checked_a, a, NULL))
    return opaque_tiles_new (output, side);
  return alpha;
}

static gboolean
shows_flattened_b (const DissolveJob *job)
{
  return dissolve_job_flattens_b (job) &&
      !(dissolve_look_is_idle (job->look) && job->look->amount == 0);
}

/* The same for B, where it only tells which tiles to copy or fill. */
static DissolveMask *
scan_b (
    DissolveCompositor *self, const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveFrame *b = &job->b, *output = &job->out;
  const guint side = plan->tile_sizes.tile;

  if (!plan->copies || !plan->culls || !shows_flattened_b (job) ||
      !dissolve_can_copy_texels (b, output))
    return NULL;
  return is_opaque (&self->checked_b, b, NULL) ? opaque_tiles_new (output, side)
                                               : scan_tiles (b, output, side);
}

static void
swap_in_own_field (DissolveCompositor *self, const DissolveJob *job)
{
  dissolve_field_cache_age (&self->other_fields);
  if (dissolve_compositor_has_field (self, job))
    return;

  DissolveField **slot =
      dissolve_field_cache_take_turn (&self->other_fields, job, self->caps);

  *slot = dissolve_compositor_swap_field (self, *slot);
}

gboolean
dissolve_compositor_draw (
    DissolveCompositor *compositor, const DissolveJob *job, GError **error)
{
  const DissolvePlan plan = dissolve_plan_for (job, compositor->caps);
  const gboolean checks = dissolve_has_variants_for_opaque (job, &plan);
  g_autoptr (DissolveMask) alpha_of_a = scan_a (compositor, job, &plan);
  g_autoptr (DissolveMask) alpha_of_b = scan_b (compositor, job, &plan);
  const GlCall call = {
    .compositor = compositor,
    .work = draw,
    .is_idle = dissolve_look_is_idle (job->look) &&
        (job->shader_file ||
            compositor->caps->culling != DISSOLVE_CULLING_NONE),
    .a_is_opaque = checks && dissolve_job_flattens_a (job) &&
        is_opaque (&compositor->checked_a, &job->a, alpha_of_a),
    .b_is_opaque = checks && shows_flattened_b (job) &&
        is_opaque (&compositor->checked_b, &job->b, alpha_of_b),
    .alpha_of_a = alpha_of_a,
    .alpha_of_b = alpha_of_b,
  };

  if (job->is_interleaved && !call.is_idle)
    swap_in_own_field (compositor, job);
  if (!call.is_idle && !dissolve_compositor_has_field (compositor, job))
    dissolve_compositor_start_compiling (compositor, job);
  return invoke (call, job, error);
}

gboolean
dissolve_compositor_warm_up_variants (DissolveCompositor *compositor,
    const DissolveJob *job, const DissolveVariant *variants, guint n_variants,
    GError **error)
{
  const GlCall call = {
    .compositor = compositor,
    .work = warm_up,
    .variants = variants,
    .n_variants = n_variants,
  };

  return invoke (call, job, error);
}

gboolean
dissolve_compositor_check_shader_file (DissolveCompositor *compositor,
    const DissolveJob *job, gboolean may_compile, GError **error)
{
  if (!job->shader_file)
    return TRUE;

  const DissolvePlan plan = dissolve_plan_for (job, compositor->caps);
  const DissolveVariant variant =
      dissolve_variant_for_pass (job, &plan, DISSOLVE_PASS_SHADER_FILE);

  if (variant.hdr && !compositor->caps->has_half_floats) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER_FILE,
        "A shader file needs floating-point textures for HDR video, and this version of GL has none");
    return FALSE;
  }
  if (may_compile && !dissolve_program_find (compositor->programs, &variant) &&
      !dissolve_compositor_warm_up_variants (
          compositor, job, &variant, 1, error))
    return FALSE;

  const DissolveProgram *program =
      dissolve_program_find (compositor->programs, &variant);

  if (!program || !dissolve_program_get_error (program))
    return TRUE;
  g_propagate_error (
      error, g_error_copy (dissolve_program_get_error (program)));
  return FALSE;
}

GArray *
dissolve_compositor_find_missing (
    const DissolveCompositor *compositor, const DissolveJob *job)
{
  const DissolvePlan plan = dissolve_plan_for (job, compositor->caps);
  GArray *variants = dissolve_variants_for (job, &plan);

  for (guint i = variants->len; i-- > 0;)
    if (dissolve_program_find (compositor->programs,
            &g_array_index (variants, DissolveVariant, i)))
      g_array_remove_index (variants, i);
  return variants;
}

static void
start_compiling_in_gl_thread (gpointer data)
{
  const GlCall *call = data;
  DissolveCompositor *self = call->compositor;

  /* NVIDIA uses no threads until it is asked to, and asking waits for them. */
  if (!self->has_asked_for_threads)
    self->gl->MaxShaderCompilerThreads (G_MAXUINT32);
  self->has_asked_for_threads = TRUE;
  for (guint i = 0; i < call->n_variants; i++) {
    const DissolveVariant *variant = &call->variants[i];

    if (variant->pass != DISSOLVE_PASS_SHADER_FILE &&
        !dissolve_program_find (self->started, variant))
      g_ptr_array_add (self->started,
          dissolve_program_start (self->gl, self->caps, variant));
  }
}

void
dissolve_compositor_start_compiling (
    DissolveCompositor *compositor, const DissolveJob *job)
{
  /* llvmpipe has the extension, but no threads for it. */
  if (!compositor->gl->MaxShaderCompilerThreads ||
      compositor->caps->runs_on_cpu)
    return;

  g_autoptr (GArray) missing =
      dissolve_compositor_find_missing (compositor, job);
  GlCall call = { compositor,
    .variants = (const DissolveVariant *) missing->data,
    .n_variants = missing->len };

  if (missing->len > 0)
    dissolve_context_invoke (
        compositor->context, start_compiling_in_gl_thread, &call);
}

gboolean
dissolve_compositor_warm_up (
    DissolveCompositor *compositor, const DissolveJob *job, GError **error)
{
  g_autoptr (GArray) missing =
      dissolve_compositor_find_missing (compositor, job);

  dissolve_compositor_start_compiling (compositor, job);
  return dissolve_compositor_warm_up_variants (compositor, job,
      (const DissolveVariant *) missing->data, missing->len, error);
}

gboolean
dissolve_compositor_has_field (
    const DissolveCompositor *compositor, const DissolveJob *job)
{
  const DissolvePlan plan = dissolve_plan_for (job, compositor->caps);

  return dissolve_field_is_ready (compositor->field, job, &plan);
}

void
dissolve_compositor_take_programs (
    DissolveCompositor *compositor, DissolveCompositor *from)
{
  for (guint i = from->programs->len; i-- > 0;)
    if (!dissolve_program_find (compositor->programs,
            dissolve_program_get_variant (from->programs->pdata[i])))
      g_ptr_array_add (
          compositor->programs, g_ptr_array_steal_index (from->programs, i));
}

DissolveField *
dissolve_compositor_swap_field (
    DissolveCompositor *compositor, DissolveField *field)
{
  DissolveField *old = compositor->field;

  compositor->field = field;
  return old;
}

static void
drop_textures (gpointer data)
{
  DissolveCompositor *self = data;

  dissolve_scratch_clear (&self->scratch, self->gl);
  dissolve_field_free (g_steal_pointer (&self->field), self->gl);
  dissolve_field_cache_clear (&self->other_fields, self->gl);
  g_clear_pointer (&self->gpu, dissolve_gpu_free);
}

void
dissolve_compositor_drop_textures (DissolveCompositor *compositor)
{
  dissolve_context_invoke (compositor->context, drop_textures, compositor);
  compositor->field = dissolve_field_new ();
}

DissolveCompositor *
dissolve_compositor_new (const DissolveContext *context, const DissolveGl *gl,
    const DissolveGlCaps *caps)
{
  DissolveCompositor *self = g_new0 (DissolveCompositor, 1);

  self->context = context;
  self->gl = gl;
  self->caps = caps;
  self->programs = g_ptr_array_new ();
  self->started = g_ptr_array_new ();
  self->field = dissolve_field_new ();
  return self;
}

static void
drop_all (gpointer data)
{
  DissolveCompositor *self = data;

  drop_textures (self);
  dissolve_programs_free (self->programs, self->gl);
  dissolve_programs_free (self->started, self->gl);
}

void
dissolve_compositor_free (DissolveCompositor *compositor)
{
  dissolve_context_invoke (compositor->context, drop_all, compositor);
  g_free (compositor);
}
