/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "preparer.h"

#include "debug.h"
#include "spares.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

/* The part of a request that may have to wait. */
typedef struct
{
  GstDissolveParams params;
  GstDissolveMapSpec map;
} Look;

/* A request that outlives its frame. */
typedef struct
{
  GstDissolveRequest request;
  Look look;
  GstVideoInfo infos[4];
  GArray *variants;
  gboolean is_wanted; /* and not just foreseen */
} Order;

typedef enum
{
  WORKER_IDLE,
  WORKER_BUSY,
  WORKER_DONE,
  WORKER_FAILED,
} WorkerState;

struct _GstDissolvePreparer
{
  GstDissolveRenderer *renderer;
  Look shown;
  gboolean is_behind; /* the last frame's look was not ready */
  GstDissolveSpares spares;

  GThreadPool *worker;
  gint is_stopping; /* atomic */
  gint state; /* atomic. While it is BUSY, the rest is the worker's. */
  GstDissolveRenderer *understudy;
  GstDissolveField *waste;
  Order order;
};

static void
look_set (Look *look, const GstDissolveRequest *request)
{
  look->params = *request->params;
  gst_dissolve_map_spec_set (&look->map, &request->map);
}

static GstDissolveRequest
with_look (const GstDissolveRequest *request, Look *look)
{
  GstDissolveRequest result = *request;

  look->params.amount = request->params->amount;
  result.params = &look->params;
  result.map = look->map;
  return result;
}

/* The field first, and then one program at a time, so that frames get in
 * between if the context is theirs. */
static gboolean
rehearse (GstDissolvePreparer *self, GError **error)
{
  const Order *order = &self->order;
  gboolean ok = gst_dissolve_renderer_rehearse (
      self->understudy, &order->request, NULL, 0, error);

  for (guint i = 0;
       ok && i < order->variants->len && !g_atomic_int_get (&self->is_stopping);
       i++)
    ok = gst_dissolve_renderer_rehearse (self->understudy, &order->request,
        &g_array_index (order->variants, GstDissolveVariant, i), 1, error);
  return ok;
}

static void
free_field (GstGLContext *context, gpointer field)
{
  gst_dissolve_field_free (field, context);
}

static void
dispose_of (GstDissolvePreparer *self, GstDissolveField **field)
{
  if (*field)
    gst_gl_context_thread_add (
        gst_dissolve_renderer_get_context (self->understudy), free_field,
        g_steal_pointer (field));
}

/* Textures are freed here too, off the frame's path. */
static void
work (gpointer data, gpointer unused)
{
  GstDissolvePreparer *self = data;
  const Order *order = &self->order;
  g_autoptr (GError) error = NULL;

  dispose_of (self, &self->waste);
  gst_dissolve_renderer_drop_textures (self->understudy);
  if (order->variants && !rehearse (self, &error))
    GST_WARNING ("frames will wait for their looks: %s", error->message);

  if (error)
    g_atomic_int_set (&self->state, WORKER_FAILED);
  else
    g_atomic_int_set (
        &self->state, order->variants ? WORKER_DONE : WORKER_IDLE);
}

static void
start_worker (GstDissolvePreparer *self)
{
  g_atomic_int_set (&self->state, WORKER_BUSY);
  g_thread_pool_push (self->worker, self, NULL);
}

static void
place_order (GstDissolvePreparer *self, const GstDissolveRequest *request,
    GArray *variants, gboolean is_wanted)
{
  Order *order = &self->order;
  GstDissolvePicture *pictures[] = { &order->request.a, &order->request.b,
    &order->request.matte, &order->request.out };

  if (g_atomic_int_get (&self->state) != WORKER_IDLE)
    return;

  GST_DEBUG ("preparing a look that is %s, with %u programs",
      is_wanted ? "wanted" : "foreseen", variants->len);
  look_set (&order->look, request);
  order->request = with_look (request, &order->look);
  for (gsize i = 0; i < G_N_ELEMENTS (pictures); i++) {
    pictures[i]->buffer = NULL;
    if (pictures[i]->info) {
      order->infos[i] = *pictures[i]->info;
      pictures[i]->info = &order->infos[i];
    }
  }
  order->variants = g_array_ref (variants);
  order->is_wanted = is_wanted;
  start_worker (self);
}

static GstDissolveField **
find_spare (GstDissolvePreparer *self, const GstDissolveRequest *request)
{
  return gst_dissolve_spares_find (&self->spares, request,
      gst_dissolve_renderer_get_traits (self->renderer));
}

static gboolean
has_field (GstDissolvePreparer *self, const GstDissolveRequest *request)
{
  return gst_dissolve_renderer_has_field (self->renderer, request) ||
      find_spare (self, request);
}

/* FALSE if that would take more than bringing out a spare. */
static gboolean
switch_to (GstDissolvePreparer *self, const GstDissolveRequest *request)
{
  g_autoptr (GArray) missing =
      gst_dissolve_renderer_find_missing (self->renderer, request);

  if (missing->len > 0)
    return FALSE;
  if (gst_dissolve_renderer_has_field (self->renderer, request))
    return TRUE;

  GstDissolveField **spare = find_spare (self, request);
  if (spare)
    *spare = gst_dissolve_renderer_swap_field (self->renderer, *spare);
  return spare != NULL;
}

/* A look that has been overtaken is still nearer to what is asked for than the
 * one on screen. Without it, a keyframed scale would never show. */
static void
collect (GstDissolvePreparer *self, const GstDissolveRequest *request)
{
  Order *order = &self->order;
  GstDissolveField **vacancy = gst_dissolve_spares_find_vacancy (&self->spares);
  GstDissolveField *field = gst_dissolve_renderer_swap_field (
      self->understudy, gst_dissolve_field_new ());

  GST_DEBUG ("a look is ready");
  gst_dissolve_renderer_take_programs (self->renderer, self->understudy);
  if (order->is_wanted &&
      !gst_dissolve_renderer_has_field (self->renderer, request)) {
    self->waste = gst_dissolve_renderer_swap_field (self->renderer, field);
    look_set (&self->shown, &order->request);
  } else if (!order->is_wanted && vacancy &&
      !has_field (self, &order->request)) {
    *vacancy = field;
  } else {
    self->waste = field;
  }

  g_clear_pointer (&order->variants, g_array_unref);
  gst_dissolve_map_spec_clear (&order->look.map);
  start_worker (self);
}

void
gst_dissolve_preparer_choose_look (
    GstDissolvePreparer *preparer, GstDissolveRequest *request)
{
  const WorkerState state = g_atomic_int_get (&preparer->state);
  GstDissolveField **stale = gst_dissolve_spares_age (&preparer->spares);

  if (state == WORKER_DONE) {
    collect (preparer, request);
  } else if (state == WORKER_IDLE && stale) {
    GST_DEBUG ("a look is no longer foreseen");
    preparer->waste = g_steal_pointer (stale);
    start_worker (preparer);
  }

  preparer->is_behind = !switch_to (preparer, request);
  if (preparer->is_behind) {
    const GstDissolveRequest old = with_look (request, &preparer->shown);
    g_autoptr (GArray) missing =
        gst_dissolve_renderer_find_missing (preparer->renderer, request);

    place_order (preparer, request, missing, TRUE);
    if (state != WORKER_FAILED && switch_to (preparer, &old)) {
      GST_LOG ("keeping the old look");
      *request = old;
      return;
    }
  }
  look_set (&preparer->shown, request);
}

void
gst_dissolve_preparer_foresee (
    GstDissolvePreparer *preparer, const GstDissolveRequest *request)
{
  g_autoptr (GArray) missing =
      gst_dissolve_renderer_find_missing (preparer->renderer, request);
  const gboolean needs_field = !has_field (preparer, request) &&
      gst_dissolve_spares_find_vacancy (&preparer->spares);

  if (!preparer->is_behind && (missing->len > 0 || needs_field))
    place_order (preparer, request, missing, FALSE);
}

static GstGLContext *
find_context (const GstDissolveRenderer *renderer)
{
  GstGLContext *of_frames = gst_dissolve_renderer_get_context (renderer);
  g_autoptr (GError) error = NULL;

  /* llvmpipe reads the draws of all its contexts while their threads free them.
   * It also compiles anew for each context. */
  if (gst_dissolve_is_software (gst_dissolve_renderer_get_traits (renderer)))
    return gst_object_ref (of_frames);

  /* The display is not told of it, so no other element picks it up. */
  g_autoptr (GstGLContext) second = gst_gl_context_new (of_frames->display);
  if (second && gst_gl_context_create (second, of_frames, &error))
    return g_steal_pointer (&second);

  GST_WARNING (
      "looks are prepared between frames, for lack of a second GL context: %s",
      error ? error->message : "unknown cause");
  return gst_object_ref (of_frames);
}

/* Where compiling would make frames late from any thread, it is better done
 * before the first. Such a driver finishes a program anew for each context. */
static gboolean
compile_every_style (GstDissolvePreparer *self,
    const GstDissolveRequest *request, GError **error)
{
  GstDissolveParams params = *request->params;
  GstDissolveRequest styled = *request;

  styled.params = &params;
  for (guint style = 0; style < gst_dissolve_n_styles; style++) {
    params.burn_style = style;
    if (!gst_dissolve_renderer_get_ready (self->renderer, &styled, error) ||
        !gst_dissolve_renderer_rehearse (
            self->understudy, &styled, NULL, 0, error))
      return FALSE;
  }
  gst_dissolve_renderer_drop_textures (self->understudy);
  return TRUE;
}

GstDissolvePreparer *
gst_dissolve_preparer_new (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error)
{
  const GstDissolveTraits *traits = gst_dissolve_renderer_get_traits (renderer);
  g_autoptr (GstGLContext) context = find_context (renderer);
  GstDissolvePreparer *self = g_new0 (GstDissolvePreparer, 1);

  self->renderer = renderer;
  look_set (&self->shown, request);
  self->understudy = gst_dissolve_renderer_new (context, *traits);
  self->worker = g_thread_pool_new (work, NULL, 1, FALSE, NULL);

  if ((traits->compiling_stalls_all &&
          !compile_every_style (self, request, error)) ||
      !gst_dissolve_renderer_get_ready (renderer, request, error))
    g_clear_pointer (&self, gst_dissolve_preparer_free);
  return self;
}

void
gst_dissolve_preparer_free (GstDissolvePreparer *preparer)
{
  g_atomic_int_set (&preparer->is_stopping, TRUE);
  g_thread_pool_free (preparer->worker, TRUE, TRUE);
  dispose_of (preparer, &preparer->waste);
  for (gsize i = 0; i < GST_DISSOLVE_MOST_SPARES; i++)
    dispose_of (preparer, &preparer->spares.fields[i]);
  gst_dissolve_renderer_free (preparer->understudy);
  g_clear_pointer (&preparer->order.variants, g_array_unref);
  gst_dissolve_map_spec_clear (&preparer->order.look.map);
  gst_dissolve_map_spec_clear (&preparer->shown.map);
  g_free (preparer);
}
