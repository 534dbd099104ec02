/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "offscreen.h"

#include "base/error.h"
#include "egl.h"
#include "transfer.h"

/* A job's frames. */
enum
{
  A,
  B,
  MATTE,
  OUT,
  N_FRAMES
};

struct _DissolveOffscreen
{
  GMutex lock;
  DissolveContext context; /* the renderer owns it */
  DissolveGl gl;
  DissolveRenderer *renderer;
  DissolveTransfer transfers[N_FRAMES];
};

DissolveOffscreen *
dissolve_offscreen_new_with_api (gboolean is_es, GError **error)
{
  g_autofree DissolveOffscreen *self = g_new0 (DissolveOffscreen, 1);

  if (!dissolve_egl_context_init (&self->context, is_es, error))
    return NULL;
  if (!dissolve_gl_load (&self->gl, &self->context, error)) {
    dissolve_context_clear (&self->context);
    return NULL;
  }
  self->renderer = dissolve_renderer_new (&self->context, error);
  if (!self->renderer)
    return NULL;
  g_mutex_init (&self->lock);
  for (guint i = 0; i < N_FRAMES; i++)
    self->transfers[i].gl = &self->gl;
  return g_steal_pointer (&self);
}

DissolveOffscreen *
dissolve_offscreen_new (GError **error)
{
  DissolveOffscreen *self = dissolve_offscreen_new_with_api (FALSE, NULL);

  return self ? self : dissolve_offscreen_new_with_api (TRUE, error);
}

static void
clear_transfers (gpointer data)
{
  DissolveOffscreen *self = data;

  for (guint i = 0; i < N_FRAMES; i++)
    dissolve_transfer_clear (&self->transfers[i]);
}

void
dissolve_offscreen_free (DissolveOffscreen *offscreen)
{
  dissolve_context_invoke (&offscreen->context, clear_transfers, offscreen);
  dissolve_renderer_free (offscreen->renderer);
  g_mutex_clear (&offscreen->lock);
  g_free (offscreen);
}

static gboolean
check_memory (const DissolveFrame *frame, GError **error)
{
  const DissolvePixelFormat *format = frame->format;

  for (guint i = 0; format && i < dissolve_pixel_format_n_planes (format);
       i++) {
    const GLenum texels = dissolve_plane_format (format, format->packing, i);
    const gsize row_size = dissolve_texel_type_of (texels).size *
        dissolve_pixel_format_scale (format, i, 0, MAX (frame->width, 0));

    if (!frame->planes[i].data || frame->planes[i].stride < row_size) {
      g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
          "Plane %u of a %s frame has no data, or a stride under %" G_GSIZE_FORMAT
          " bytes",
          i, format->name, row_size);
      return FALSE;
    }
  }
  return TRUE;
}

static void
download (gpointer transfer)
{
  dissolve_transfer_download (transfer);
}

static gboolean
draw (DissolveOffscreen *self, const DissolveJob *job, GError **error)
{
  const DissolveFrame *in_memory[] = { &job->a, &job->b, &job->matte,
    &job->out };
  DissolveJob wrapped = *job;
  DissolveFrame *frames[] = { &wrapped.a, &wrapped.b, &wrapped.matte,
    &wrapped.out };

  for (guint i = 0; i < N_FRAMES; i++) {
    if (!check_memory (in_memory[i], error))
      return FALSE;
    *frames[i] = dissolve_transfer_wrap (&self->transfers[i], in_memory[i]);
  }
  if (dissolve_renderer_draw (self->renderer, &wrapped, error)) {
    dissolve_context_invoke (&self->context, download, &self->transfers[OUT]);
    return TRUE;
  }

  /* The renderer reports only that mapping failed. The transfer has the
   * cause. */
  for (guint i = 0; i < N_FRAMES; i++) {
    if (self->transfers[i].error) {
      g_clear_error (error);
      g_propagate_error (error, g_steal_pointer (&self->transfers[i].error));
    }
  }
  return FALSE;
}

gboolean
dissolve_offscreen_draw (
    DissolveOffscreen *offscreen, const DissolveJob *job, GError **error)
{
  g_mutex_lock (&offscreen->lock);
  const gboolean ok = draw (offscreen, job, error);
  g_mutex_unlock (&offscreen->lock);
  return ok;
}

gboolean
dissolve_offscreen_warm_up (
    DissolveOffscreen *offscreen, const DissolveJob *job, GError **error)
{
  g_mutex_lock (&offscreen->lock);
  const gboolean ok =
      dissolve_renderer_warm_up (offscreen->renderer, job, error);
  g_mutex_unlock (&offscreen->lock);
  return ok;
}

DissolveGlCaps *
dissolve_offscreen_get_caps (DissolveOffscreen *offscreen)
{
  return dissolve_renderer_get_caps (offscreen->renderer);
}
