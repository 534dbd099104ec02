/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "preparer.h"

#include "base/log.h"
#include "field-cache.h"
#include "held-look.h"

/* Work for the background thread. Its job outlives the frames, so they are
 * never mapped. */
typedef struct
{
  DissolveJob job;
  DissolveHeldLook look;

  GArray *variants;
  gboolean is_needed_now; /* FALSE if it is only prefetched */
} Task;

typedef enum
{
  WORKER_IDLE,
  WORKER_BUSY,
  WORKER_DONE,
  WORKER_FAILED,
} WorkerState;

struct _DissolvePreparer
{
  DissolveCompositor *compositor;
  const DissolveContext *context; /* the background compositor's */
  DissolveGl gl; /* that context's functions */
  const DissolveGlCaps *caps;
  DissolveHeldLook shown;
  gboolean is_behind; /* the last frame's look was not ready */
  DissolveFieldCache cache;

  GThread *worker; /* the latest, or NULL */
  gint is_stopping; /* atomic */
  /* An atomic WorkerState. While it is WORKER_BUSY, only the worker may touch
   * the members below. */
  gint state;
  DissolveCompositor *background;
  DissolveField *garbage;
  Task task;
};

/* Draws the field, and then compiles one program per GL call, so that frames
 * can be drawn in between if they use the same context. */
static gboolean
warm_up (DissolvePreparer *self, GError **error)
{
  const Task *task = &self->task;
  gboolean ok = dissolve_compositor_warm_up_variants (
      self->background, &task->job, NULL, 0, error);

  for (guint i = 0;
       ok && i < task->variants->len && !g_atomic_int_get (&self->is_stopping);
       i++)
    ok = dissolve_compositor_warm_up_variants (self->background, &task->job,
        &g_array_index (task->variants, DissolveVariant, i), 1, error);
  return ok;
}

static void
free_garbage_in_gl_thread (gpointer data)
{
  DissolvePreparer *self = data;

  dissolve_field_free (g_steal_pointer (&self->garbage), &self->gl);
}

static void
clear_cache_in_gl_thread (gpointer data)
{
  DissolvePreparer *self = data;

  dissolve_field_cache_clear (&self->cache, &self->gl);
}

static void
free_garbage (DissolvePreparer *self)
{
  if (self->garbage)
    dissolve_context_invoke (self->context, free_garbage_in_gl_thread, self);
}

/* Runs on the worker thread. It frees textures too, so that no frame waits for
 * that. */
static gpointer
work (gpointer data)
{
  DissolvePreparer *self = data;
  const Task *task = &self->task;
  g_autoptr (GError) error = NULL;

  free_garbage (self);
  dissolve_compositor_drop_textures (self->background);
  if (task->variants && !warm_up (self, &error))
    DISSOLVE_LOG (
        WARNING, "frames will wait for their looks: %s", error->message);

  if (error)
    g_atomic_int_set (&self->state, WORKER_FAILED);
  else
    g_atomic_int_set (&self->state, task->variants ? WORKER_DONE : WORKER_IDLE);
  return NULL;
}

/* This uses no GThreadPool, whose threads would outlive the preparer. If such a
 * thread ends while the host unloads libEGL, its EGL state is freed twice. */
static void
start_worker (DissolvePreparer *self)
{
  g_clear_pointer (&self->worker, g_thread_join);
  g_atomic_int_set (&self->state, WORKER_BUSY);
  self->worker = g_thread_new ("dissolve-prep", work, self);
}

static void
start_task (DissolvePreparer *self, const DissolveJob *job, GArray *variants,
    gboolean is_needed_now)
{
  Task *task = &self->task;

  if (g_atomic_int_get (&self->state) != WORKER_IDLE)
    return;

  DISSOLVE_LOG (DEBUG, "preparing a look that is %s, with %u programs",
      is_needed_now ? "needed now" : "prefetched", variants->len);
  dissolve_held_look_set (&task->look, job);
  task->job = dissolve_held_look_apply (&task->look, job);

  task->variants = g_array_ref (variants);
  task->is_needed_now = is_needed_now;
  start_worker (self);
}

static DissolveField **
find_cached (DissolvePreparer *self, const DissolveJob *job)
{
  return dissolve_field_cache_find (&self->cache, job, self->caps);
}

static gboolean
has_field (DissolvePreparer *self, const DissolveJob *job)
{
  return dissolve_compositor_has_field (self->compositor, job) ||
      find_cached (self, job);
}

/* Makes the compositor ready for the job. Returns FALSE if that needs more than
 * swapping in a cached field. */
static gboolean
switch_to (DissolvePreparer *self, const DissolveJob *job)
{
  g_autoptr (GArray) missing =
      dissolve_compositor_find_missing (self->compositor, job);

  if (missing->len > 0)
    return FALSE;
  if (dissolve_compositor_has_field (self->compositor, job))
    return TRUE;

  DissolveField **cached = find_cached (self, job);
  if (cached)
    *cached = dissolve_compositor_swap_field (self->compositor, *cached);
  return cached != NULL;
}

/* Takes over the worker's result. The job may have changed since, but the
 * prepared look is still newer than the one on screen, so it is shown.
 * Otherwise a keyframed noise-scale would never show. */
static void
collect (DissolvePreparer *self, const DissolveJob *job)
{
  Task *task = &self->task;
  DissolveField **slot = dissolve_field_cache_find_free_slot (&self->cache);
  DissolveField *field =
      dissolve_compositor_swap_field (self->background, dissolve_field_new ());

  DISSOLVE_LOG (DEBUG, "a look is ready");
  dissolve_compositor_take_programs (self->compositor, self->background);
  if (task->is_needed_now &&
      !dissolve_compositor_has_field (self->compositor, job)) {
    self->garbage = dissolve_compositor_swap_field (self->compositor, field);
    dissolve_held_look_set (&self->shown, &task->job);
  } else if (!task->is_needed_now && slot && !has_field (self, &task->job)) {
    *slot = field;
  } else {
    self->garbage = field;
  }

  g_clear_pointer (&task->variants, g_array_unref);
  dissolve_held_look_clear (&task->look);
  start_worker (self);
}

gboolean
dissolve_preparer_choose_look (DissolvePreparer *preparer, DissolveJob *job)
{
  const WorkerState state = g_atomic_int_get (&preparer->state);
  DissolveField **stale = dissolve_field_cache_age (&preparer->cache);

  if (state == WORKER_DONE) {
    collect (preparer, job);
  } else if (state == WORKER_IDLE && stale) {
    DISSOLVE_LOG (DEBUG, "a look is no longer prefetched");
    preparer->garbage = g_steal_pointer (stale);
    start_worker (preparer);
  }

  preparer->is_behind = !switch_to (preparer, job);
  if (preparer->is_behind) {
    const DissolveJob old = dissolve_held_look_apply (&preparer->shown, job);
    g_autoptr (GArray) missing =
        dissolve_compositor_find_missing (preparer->compositor, job);

    start_task (preparer, job, missing, TRUE);
    if (state != WORKER_FAILED && switch_to (preparer, &old)) {
      DISSOLVE_LOG (TRACE, "keeping the old look");
      *job = old;
      return FALSE;
    }
  }
  dissolve_held_look_set (&preparer->shown, job);
  return !preparer->is_behind;
}

void
dissolve_preparer_prefetch (DissolvePreparer *preparer, const DissolveJob *job)
{
  g_autoptr (GArray) missing =
      dissolve_compositor_find_missing (preparer->compositor, job);
  const gboolean needs_field = !has_field (preparer, job) &&
      dissolve_field_cache_find_free_slot (&preparer->cache);

  if (!preparer->is_behind && (missing->len > 0 || needs_field))
    start_task (preparer, job, missing, FALSE);
}

/* On some drivers, compiling on any thread makes frames late, so do it all
 * before the first frame. Such a driver also finishes compiling a program
 * separately for each context. */
static void
compile_every_style (DissolvePreparer *self, const DissolveJob *job)
{
  DissolveLook look = *job->look;
  DissolveJob styled = *job;

  styled.look = &look;
  styled.shader_file = NULL;
  for (guint style = 0; style < DISSOLVE_N_STYLES; style++) {
    look.burn_style = style;
    dissolve_compositor_start_compiling (self->compositor, &styled);
  }
  for (guint style = 0; style < DISSOLVE_N_STYLES; style++) {
    look.burn_style = style;
    /* A style that this GPU cannot draw fails only if it is used. */
    if (dissolve_compositor_warm_up (self->compositor, &styled, NULL))
      dissolve_compositor_warm_up_variants (
          self->background, &styled, NULL, 0, NULL);
  }
  dissolve_compositor_drop_textures (self->background);
}

gboolean
dissolve_preparer_warm_up (
    DissolvePreparer *preparer, const DissolveJob *job, GError **error)
{
  if (preparer->caps->compiling_stalls_others)
    compile_every_style (preparer, job);
  return dissolve_compositor_warm_up (preparer->compositor, job, error);
}

DissolvePreparer *
dissolve_preparer_new (DissolveCompositor *compositor,
    const DissolveContext *context, const DissolveGlCaps *caps,
    const DissolveJob *job, GError **error)
{
  DissolveGl gl;

  if (!dissolve_gl_load (&gl, context, error))
    return NULL;

  DissolvePreparer *self = g_new0 (DissolvePreparer, 1);

  self->compositor = compositor;
  self->context = context;
  self->gl = gl;
  self->caps = caps;
  dissolve_held_look_set (&self->shown, job);
  self->background = dissolve_compositor_new (context, &self->gl, caps);
  return self;
}

void
dissolve_preparer_free (DissolvePreparer *preparer)
{
  g_atomic_int_set (&preparer->is_stopping, TRUE);
  g_clear_pointer (&preparer->worker, g_thread_join);

  free_garbage (preparer);
  dissolve_context_invoke (
      preparer->context, clear_cache_in_gl_thread, preparer);
  dissolve_compositor_free (preparer->background);
  g_clear_pointer (&preparer->task.variants, g_array_unref);
  dissolve_held_look_clear (&preparer->task.look);
  dissolve_held_look_clear (&preparer->shown);
  g_free (preparer);
}
