/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "renderer.h"

#include "alpha.h"
#include "debug.h"
#include "frames.h"
#include "picture.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

struct _GstDissolveRenderer
{
  GstGLContext *context;
  GstDissolveTraits traits;
  GstDissolveGpu *gpu;
  GPtrArray *programs;
  GstDissolveField *field;
  GstDissolveScratch scratch;
};

/* One visit to the GL thread. */
typedef struct _Visit Visit;
struct _Visit
{
  GstDissolveRenderer *renderer;
  GstDissolveCanvas canvas;
  gboolean (*work) (Visit *visit);
  gboolean is_idle;
  const GstDissolveImage *map; /* if the field needs a new one */
  const GstDissolveMask *alpha; /* A's, if it has been surveyed */
  const GstDissolveVariant *variants; /* for a rehearsal */
  guint n_variants;
  gboolean ok;
};

static void
find_tiling (Visit *visit, GstDissolveTiling *tiling)
{
  const GstDissolveCanvas *canvas = &visit->canvas;
  const GstDissolveMethod *method = &canvas->method;
  const GstDissolveField *field = visit->renderer->field;
  const GstVideoInfo *output = canvas->request->out.info;

  if (method->culls && !visit->is_idle) {
    gst_dissolve_tiling_init (tiling, canvas->request, method,
        &canvas->bindings.uniforms, gst_dissolve_field_get_ranges (field),
        gst_dissolve_field_get_source_ranges (field),
        canvas->request->out.turn ? NULL : visit->alpha);
    gst_dissolve_tiling_unturn (tiling, canvas->request->out.turn);
  } else {
    const guint whole = GST_ROUND_UP_2 (MAX (output->width, output->height));

    gst_dissolve_tiling_init_uniform (tiling, canvas->request,
        method->copies ? method->sides.tile : whole, visit->is_idle);
  }

  /* A GPU draws many small tiles sooner than it is told to clear them. */
  if (method->copies || visit->is_idle)
    gst_dissolve_tiling_spare_shader (
        tiling, canvas->request, visit->alpha, method->copies);
}

static gboolean
draw_frames (Visit *visit, GstDissolveFrames *frames)
{
  GstDissolveRenderer *self = visit->renderer;
  GstDissolveCanvas *canvas = &visit->canvas;
  g_auto (GstDissolveTiling) tiling = { 0 };

  if (!visit->is_idle &&
      (!gst_dissolve_frames_map_for_field (frames, canvas, &self->scratch) ||
          !gst_dissolve_field_update (self->field, canvas, visit->map)))
    return FALSE;
  find_tiling (visit, &tiling);
  GST_LOG ("the style touches %.1f%% of the tiles",
      100 *
          gst_dissolve_mask_get_share (
              tiling.tiles, GST_DISSOLVE_STYLED_TILES));

  return gst_dissolve_frames_map (frames, canvas, &self->scratch,
             gst_dissolve_mask_get_flags (tiling.tiles)) &&
      gst_dissolve_picture_draw (
          canvas, &self->scratch, &tiling, frames->planes);
}

static gboolean
draw (Visit *visit)
{
  GstDissolveFrames frames = { 0 };
  const gboolean ok = draw_frames (visit, &frames);

  gst_dissolve_gpu_settle (visit->renderer->gpu);
  gst_dissolve_frames_unmap (&frames, &visit->canvas);
  return ok;
}

static gboolean
rehearse (Visit *visit)
{
  GstDissolveRenderer *self = visit->renderer;

  visit->canvas.gives_way = TRUE;
  const gboolean ok =
      gst_dissolve_field_update (self->field, &visit->canvas, visit->map) &&
      gst_dissolve_picture_rehearse (
          &visit->canvas, &self->scratch, visit->variants, visit->n_variants);

  gst_dissolve_gpu_settle (self->gpu);
  /* Only then may another context use the results. */
  self->context->gl_vtable->Finish ();
  return ok;
}

static void
work_in_gl_thread (GstGLContext *context, gpointer data)
{
  Visit *visit = data;
  GstDissolveRenderer *self = visit->renderer;

  gst_dissolve_state_enter (&visit->canvas.state, context);
  if (!self->gpu)
    self->gpu = gst_dissolve_gpu_new (context);
  visit->canvas.gpu = self->gpu;
  visit->ok = visit->work (visit) &&
      gst_dissolve_textures_had_memory (
          &visit->canvas.state, visit->canvas.error);
  gst_dissolve_state_leave (&visit->canvas.state);
}

/* Does what the CPU can do first, so that other elements have the GL thread for
 * that long. */
static gboolean
pay_visit (Visit visit, const GstDissolveRequest *request, GError **error)
{
  GstDissolveRenderer *self = visit.renderer;
  g_autoptr (GstDissolveImage) map = NULL;

  if (self->traits.lacks_precision) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "This GPU's fragment shaders have no highp precision, which the dissolve needs: use a newer GPU, or Mesa's software renderer (LIBGL_ALWAYS_SOFTWARE=1)");
    return FALSE;
  }

  if (!visit.is_idle &&
      !gst_dissolve_field_has_map (self->field, &request->map)) {
    visit.map = map =
        gst_dissolve_map_make (&request->map, self->traits.max_side, error);
    if (!map)
      return FALSE;
  }

  visit.canvas = (GstDissolveCanvas){
    .request = request,
    .method = gst_dissolve_method_for (request, &self->traits),
    .bindings.params = request->params,
    .programs = self->programs,
    .error = error,
  };
  gst_dissolve_uniforms_init (&visit.canvas.bindings.uniforms, request);
  gst_gl_context_thread_add (self->context, work_in_gl_thread, &visit);
  return visit.ok;
}

static GstDissolveMask *
survey_alpha (
    const GstDissolveRenderer *self, const GstDissolveRequest *request)
{
  const GstDissolveMethod method =
      gst_dissolve_method_for (request, &self->traits);
  const gboolean is_of_use = gst_dissolve_request_is_idle (request)
      ? request->params->amount == 0 && gst_dissolve_background_shows (request)
      : method.culls;

  const GstDissolvePlacement placement =
      gst_dissolve_place (&request->a, &request->out);

  if (!method.copies || !is_of_use || !request->a.info || placement.is_moved ||
      placement.is_resampled)
    return NULL;
  return gst_dissolve_alpha_survey (
      request->a.buffer, request->a.info, method.sides.tile);
}

gboolean
gst_dissolve_renderer_draw (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error)
{
  if (!gst_dissolve_frames_check (
          request, renderer->context, renderer->traits.max_side, error))
    return FALSE;

  g_autoptr (GstDissolveMask) alpha = survey_alpha (renderer, request);
  const Visit visit = {
    .renderer = renderer,
    .work = draw,
    .is_idle = gst_dissolve_request_is_idle (request) &&
        renderer->traits.culling != GST_DISSOLVE_CULLING_NONE,
    .alpha = alpha,
  };
  return pay_visit (visit, request, error);
}

gboolean
gst_dissolve_renderer_rehearse (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, const GstDissolveVariant *variants,
    guint n_variants, GError **error)
{
  const Visit visit = {
    .renderer = renderer,
    .work = rehearse,
    .variants = variants,
    .n_variants = n_variants,
  };

  return gst_dissolve_frames_check (
             request, renderer->context, renderer->traits.max_side, error) &&
      pay_visit (visit, request, error);
}

GArray *
gst_dissolve_renderer_find_missing (
    const GstDissolveRenderer *renderer, const GstDissolveRequest *request)
{
  const GstDissolveMethod method =
      gst_dissolve_method_for (request, &renderer->traits);
  GArray *variants = gst_dissolve_variants_for (request, &method);

  for (guint i = variants->len; i-- > 0;)
    if (gst_dissolve_program_find (renderer->programs,
            &g_array_index (variants, GstDissolveVariant, i)))
      g_array_remove_index (variants, i);
  return variants;
}

gboolean
gst_dissolve_renderer_get_ready (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error)
{
  g_autoptr (GArray) missing =
      gst_dissolve_renderer_find_missing (renderer, request);

  return gst_dissolve_renderer_rehearse (renderer, request,
      (const GstDissolveVariant *) missing->data, missing->len, error);
}

gboolean
gst_dissolve_renderer_has_field (
    const GstDissolveRenderer *renderer, const GstDissolveRequest *request)
{
  const GstDissolveMethod method =
      gst_dissolve_method_for (request, &renderer->traits);

  return gst_dissolve_field_is_ready (renderer->field, request, &method);
}

void
gst_dissolve_renderer_take_programs (
    GstDissolveRenderer *renderer, GstDissolveRenderer *from)
{
  for (guint i = from->programs->len; i-- > 0;)
    if (!gst_dissolve_program_find (renderer->programs,
            gst_dissolve_program_get_variant (from->programs->pdata[i])))
      g_ptr_array_add (
          renderer->programs, g_ptr_array_steal_index (from->programs, i));
}

GstDissolveField *
gst_dissolve_renderer_swap_field (
    GstDissolveRenderer *renderer, GstDissolveField *field)
{
  GstDissolveField *old = renderer->field;

  renderer->field = field;
  return old;
}

static void
drop_textures (GstGLContext *context, gpointer data)
{
  GstDissolveRenderer *self = data;

  gst_dissolve_scratch_clear (&self->scratch, context);
  gst_dissolve_field_free (g_steal_pointer (&self->field), context);
  g_clear_pointer (&self->gpu, gst_dissolve_gpu_free);
}

void
gst_dissolve_renderer_drop_textures (GstDissolveRenderer *renderer)
{
  gst_gl_context_thread_add (renderer->context, drop_textures, renderer);
  renderer->field = gst_dissolve_field_new ();
}

GstDissolveRenderer *
gst_dissolve_renderer_new (GstGLContext *context, GstDissolveTraits traits)
{
  GstDissolveRenderer *self = g_new0 (GstDissolveRenderer, 1);

  self->context = gst_object_ref (context);
  self->traits = traits;
  self->programs = g_ptr_array_new_with_free_func (
      (GDestroyNotify) gst_dissolve_program_free);
  self->field = gst_dissolve_field_new ();
  return self;
}

void
gst_dissolve_renderer_free (GstDissolveRenderer *renderer)
{
  gst_gl_context_thread_add (renderer->context, drop_textures, renderer);
  /* Each goes to the thread of the context that compiled it. */
  g_ptr_array_unref (renderer->programs);
  gst_object_unref (renderer->context);
  g_free (renderer);
}

GstGLContext *
gst_dissolve_renderer_get_context (const GstDissolveRenderer *renderer)
{
  return renderer->context;
}

const GstDissolveTraits *
gst_dissolve_renderer_get_traits (const GstDissolveRenderer *renderer)
{
  return &renderer->traits;
}
