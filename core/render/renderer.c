/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "renderer.h"

#include "base/log.h"
#include "frames.h"
#include "plan/alpha.h"
#include "preparer.h"
#include "probe.h"

struct _DissolveRenderer
{
  DissolveContext context;
  DissolveGl gl;
  DissolveGlCaps caps;
  DissolveCompositor *compositor;

  /* For a live stream. */
  gboolean has_been_live;
  DissolveContext shared; /* all zeros if there is none */
  /* NULL if no context can be used in the background. */
  DissolvePreparer *preparer;
};

typedef struct
{
  DissolveRenderer *renderer;
  GError **error;
  gboolean ok;
} ProbeCall;

static void
probe_in_gl_thread (gpointer data)
{
  ProbeCall *call = data;
  DissolveRenderer *self = call->renderer;

  call->ok = dissolve_gl_probe (&self->gl, &self->caps, call->error);
}

DissolveRenderer *
dissolve_renderer_new (const DissolveContext *context, GError **error)
{
  g_autoptr (DissolveRenderer) self = g_new0 (DissolveRenderer, 1);
  ProbeCall call = { self, error, FALSE };

  self->context = *context;
  if (dissolve_gl_load (&self->gl, context, error))
    dissolve_context_invoke (context, probe_in_gl_thread, &call);
  if (!call.ok)
    return NULL;
  self->compositor =
      dissolve_compositor_new (&self->context, &self->gl, &self->caps);
  return g_steal_pointer (&self);
}

void
dissolve_renderer_free (DissolveRenderer *renderer)
{
  g_clear_pointer (&renderer->preparer, dissolve_preparer_free);
  /* The shared context goes before the programs that it has run. In the other
   * order, Mesa hangs when the host destroys its own context. */
  dissolve_context_clear (&renderer->shared);
  g_clear_pointer (&renderer->compositor, dissolve_compositor_free);
  dissolve_context_clear (&renderer->context);
  g_free (renderer);
}

DissolveGlCaps *
dissolve_renderer_get_caps (DissolveRenderer *renderer)
{
  return &renderer->caps;
}

static const DissolveContext *
find_background_context (DissolveRenderer *self)
{
  const DissolveContext *own = &self->context;
  g_autoptr (GError) error = NULL;

  /* llvmpipe can crash when two of its contexts work at once. It also compiles
   * separately for each context. */
  if (own->create_shared && !dissolve_is_software (&self->caps)) {
    if (own->create_shared (own->user_data, &self->shared, &error))
      return &self->shared;
    DISSOLVE_LOG (WARNING,
        "there is no second GL context to prepare looks on: %s",
        error ? error->message : "unknown cause");
  }
  return own->invoke ? own : NULL;
}

/* May give the job the previous look, until its own is ready. */
static gboolean
choose_live_look (DissolveRenderer *self, DissolveJob *job, GError **error)
{
  if (self->preparer)
    dissolve_preparer_choose_look (self->preparer, job);
  if (self->has_been_live)
    return TRUE;

  const DissolveContext *background = find_background_context (self);

  if (background) {
    self->preparer = dissolve_preparer_new (
        self->compositor, background, &self->caps, job, error);
    self->has_been_live = self->preparer != NULL;
  } else {
    self->has_been_live =
        dissolve_compositor_warm_up (self->compositor, job, error);
  }
  if (!self->has_been_live)
    dissolve_context_clear (&self->shared);
  return self->has_been_live;
}

gboolean
dissolve_renderer_draw (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error)
{
  DissolveLook look;

  if (!dissolve_frames_check (job, &renderer->caps, error))
    return FALSE;

  DissolveJob simple = dissolve_job_simplify (job, &look);

  return (!job->is_live || choose_live_look (renderer, &simple, error)) &&
      dissolve_compositor_draw (renderer->compositor, &simple, error);
}

gboolean
dissolve_renderer_warm_up (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error)
{
  DissolveLook look;

  if (!dissolve_frames_check (job, &renderer->caps, error))
    return FALSE;

  DissolveJob simple = dissolve_job_simplify (job, &look);

  return job->is_live
      ? choose_live_look (renderer, &simple, error)
      : dissolve_compositor_warm_up (renderer->compositor, &simple, error);
}

void
dissolve_renderer_prefetch (DissolveRenderer *renderer, const DissolveJob *job)
{
  DissolveLook look;

  if (renderer->preparer &&
      dissolve_frames_check (job, &renderer->caps, NULL)) {
    const DissolveJob simple = dissolve_job_simplify (job, &look);

    dissolve_preparer_prefetch (renderer->preparer, &simple);
  }
}

gboolean
dissolve_renderer_has_gpu (const DissolveRenderer *renderer)
{
  return !dissolve_is_software (&renderer->caps);
}

gboolean
dissolve_renderer_uses_compute (
    const DissolveRenderer *renderer, const DissolveJob *job)
{
  return dissolve_plan_for (job, &renderer->caps).compute;
}

gboolean
dissolve_renderer_is_known_opaque (
    const DissolveRenderer *renderer, const DissolveFrame *frame)
{
  return dissolve_is_software (&renderer->caps) &&
      dissolve_alpha_is_opaque (frame);
}
