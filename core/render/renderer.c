/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "renderer.h"

#include "base/error.h"
#include "base/log.h"
#include "frames.h"
#include "held-look.h"
#include "plan/alpha.h"
#include "preparer.h"
#include "probe.h"

struct _DissolveRenderer
{
  DissolveContext context;
  DissolveGl gl;
  DissolveGlCaps caps;
  DissolveCompositor *compositor;

  /* For a shader file that does not compile. */
  DissolveHeldLook last_look;
  gboolean has_last_look;
  DissolveShaderFile *bad_file; /* the one that was warned of */
  GError *warning;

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
  dissolve_held_look_clear (&renderer->last_look);
  dissolve_shader_file_unref (renderer->bad_file);
  g_clear_error (&renderer->warning);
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

/* Leaves no preparer if no context can be used in the background. */
static gboolean
go_live (DissolveRenderer *self, const DissolveJob *job, gboolean may_block,
    GError **error)
{
  const DissolveContext *background = find_background_context (self);

  if (background) {
    self->preparer = dissolve_preparer_new (
        self->compositor, background, &self->caps, job, error);
    self->has_been_live = self->preparer &&
        (!may_block || dissolve_preparer_warm_up (self->preparer, job, error));
  } else {
    self->has_been_live =
        dissolve_compositor_warm_up (self->compositor, job, error);
  }
  if (!self->has_been_live) {
    g_clear_pointer (&self->preparer, dissolve_preparer_free);
    dissolve_context_clear (&self->shared);
  }
  return self->has_been_live;
}

/* May give the job the previous look, until its own is ready. */
static gboolean
choose_live_look (DissolveRenderer *self, DissolveJob *job, GError **error)
{
  if (self->preparer)
    dissolve_preparer_choose_look (self->preparer, job);
  return self->has_been_live || go_live (self, job, TRUE, error);
}

/* `look` is where the result keeps its look. */
static DissolveJob
to_crossfade (const DissolveJob *job, DissolveLook *look)
{
  DissolveLook plain = *job->look;
  DissolveJob fade = *job;

  plain.noise_pattern = DISSOLVE_PATTERN_NONE;
  plain.sweep = plain.picture_weight = 0;
  fade.look = &plain;
  fade.map_file = NULL;
  fade.shader_file = NULL;
  fade.matte = (DissolveFrame){ 0 };
  return dissolve_job_simplify (&fade, look);
}

/* Gives the job its fallback if its shader file cannot be drawn. */
static gboolean
check_shader_file (DissolveRenderer *self, DissolveJob *job, DissolveLook *look,
    gboolean may_compile, GError **error)
{
  g_autoptr (GError) cause = NULL;
  const gboolean keeps_look =
      job->fallback == DISSOLVE_FALLBACK_LAST_LOOK && self->has_last_look;

  if (dissolve_compositor_check_shader_file (
          self->compositor, job, may_compile, &cause))
    return TRUE;
  if (!g_error_matches (cause, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER_FILE) ||
      (!keeps_look && job->fallback != DISSOLVE_FALLBACK_CROSSFADE)) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }

  if (job->shader_file != self->bad_file) {
    dissolve_shader_file_unref (self->bad_file);
    self->bad_file = dissolve_shader_file_ref (job->shader_file);
    g_clear_error (&self->warning);
    self->warning = g_steal_pointer (&cause);
  }
  if (keeps_look)
    *job = dissolve_held_look_apply (&self->last_look, job);
  /* The last look may not suit this frame either. */
  if (!keeps_look ||
      !dissolve_compositor_check_shader_file (
          self->compositor, job, may_compile, NULL))
    *job = to_crossfade (job, look);
  return TRUE;
}

/* `look` is where the result keeps its look. */
static gboolean
simplify (DissolveRenderer *self, DissolveJob *job, DissolveLook *look,
    GError **error)
{
  const gboolean lacks_file = *job->look->shader_location && !job->shader_file;

  if (!dissolve_frames_check (job, &self->caps, error))
    return FALSE;
  *job = lacks_file && job->fallback == DISSOLVE_FALLBACK_CROSSFADE
      ? to_crossfade (job, look)
      : dissolve_job_simplify (job, look);
  return TRUE;
}

/* Simplifies the job, and gives it another look if its own cannot be drawn
 * now. */
static gboolean
choose_look (DissolveRenderer *self, DissolveJob *job, DissolveLook *look,
    GError **error)
{
  if (!simplify (self, job, look, error))
    return FALSE;

  /* The preparer compiles a new file in the background, and must not be given
   * one that is known to be bad. */
  if (job->is_live &&
      (!check_shader_file (self, job, look, FALSE, error) ||
          !choose_live_look (self, job, error)))
    return FALSE;
  if (!check_shader_file (self, job, look, TRUE, error))
    return FALSE;
  dissolve_held_look_set (&self->last_look, job);
  self->has_last_look = TRUE;
  return TRUE;
}

gboolean
dissolve_renderer_draw (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error)
{
  DissolveJob chosen = *job;
  DissolveLook look;

  return choose_look (renderer, &chosen, &look, error) &&
      dissolve_compositor_draw (renderer->compositor, &chosen, error);
}

gboolean
dissolve_renderer_warm_up (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error)
{
  DissolveJob chosen = *job;
  DissolveLook look;

  return choose_look (renderer, &chosen, &look, error) &&
      (job->is_live ||
          dissolve_compositor_warm_up (renderer->compositor, &chosen, error));
}

gboolean
dissolve_renderer_prepare (DissolveRenderer *renderer, const DissolveJob *job)
{
  DissolveJob chosen = *job;
  DissolveLook look;

  return simplify (renderer, &chosen, &look, NULL) &&
      check_shader_file (renderer, &chosen, &look, FALSE, NULL) &&
      (renderer->has_been_live || go_live (renderer, &chosen, FALSE, NULL)) &&
      (!renderer->preparer ||
          dissolve_preparer_choose_look (renderer->preparer, &chosen));
}

GError *
dissolve_renderer_take_warning (DissolveRenderer *renderer)
{
  return g_steal_pointer (&renderer->warning);
}

void
dissolve_renderer_prefetch (DissolveRenderer *renderer, const DissolveJob *job)
{
  DissolveLook look;

  if (renderer->preparer &&
      dissolve_frames_check (job, &renderer->caps, NULL)) {
    const DissolveJob simple = dissolve_job_simplify (job, &look);

    if (dissolve_compositor_check_shader_file (
            renderer->compositor, &simple, FALSE, NULL))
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
