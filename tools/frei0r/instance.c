/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "instance.h"

#include <dlfcn.h>
#include <math.h>

#include "crossfade.h"
#include "params.h"
#include "report.h"
#include "shared-context.h"

/* Before this version, which is FFmpeg 8.1's, libavfilter passes milliseconds.
 * Unless a frame's width is a multiple of the alignment, it also loses the time
 * or pads the rows. */
#define MENDED_AVFILTER (11 << 16 | 14 << 8)
#define AVFILTER_ALIGNMENT 64

struct _DissolveFrei0r
{
  gint width, height;
  gdouble ticks_per_second;
  Params params;
};

guint
dissolve_frei0r_count_params (void)
{
  return params_count ();
}

f0r_param_info_t
dissolve_frei0r_get_param_info (guint index)
{
  return params_get_info (index);
}

/* MLT loads libavfilter too, so ask only the library that has called. */
static gboolean
is_old_avfilter (gpointer caller)
{
  Dl_info info;
  gpointer library = dladdr (caller, &info)
      ? dlopen (info.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
      : NULL;

  if (!library)
    return FALSE;

  guint (*version) (void) = dlsym (library, "avfilter_version");
  const gboolean is_old = version && version () < MENDED_AVFILTER;

  dlclose (library);
  return is_old;
}

DissolveFrei0r *
dissolve_frei0r_new (gint width, gint height, gpointer caller)
{
  const gboolean is_old_ffmpeg = is_old_avfilter (caller);

  if (is_old_ffmpeg && width % AVFILTER_ALIGNMENT != 0) {
    report (
        "this FFmpeg gives frei0r plugins wrong frames unless their width is a multiple of 64",
        "put pad=ceil(iw/64)*64:ih before the filter, and crop after it");
    return NULL;
  }

  DissolveFrei0r *self = g_new0 (DissolveFrei0r, 1);

  self->width = width;
  self->height = height;
  self->ticks_per_second = is_old_ffmpeg ? 1000 : 1;
  params_init (&self->params);
  shared_context_ref ();
  return self;
}

void
dissolve_frei0r_free (DissolveFrei0r *self)
{
  shared_context_unref ();
  params_clear (&self->params);
  g_free (self);
}

void
dissolve_frei0r_set (DissolveFrei0r *self, guint index, f0r_param_t value)
{
  if (index < params_count ())
    params_set (&self->params, index, value);
}

void
dissolve_frei0r_get (DissolveFrei0r *self, guint index, f0r_param_t value)
{
  if (index < params_count ())
    params_get (&self->params, index, value);
}

static DissolveFrame
to_frame (const DissolveFrei0r *self, gconstpointer pixels)
{
  return (DissolveFrame){
    .format = pixels ? dissolve_pixel_format_find ("RGBA") : NULL,
    .width = self->width,
    .height = self->height,
    .planes[0] = { .data = (gpointer) pixels,
        .stride = self->width * sizeof (guint32) },
  };
}

void
dissolve_frei0r_draw (DissolveFrei0r *self, gdouble time, gconstpointer a,
    gconstpointer b, gpointer out)
{
  const Param *values = self->params.values;
  const gdouble amount = CLAMP (values[PARAM_AMOUNT].number, 0, 1);
  const gboolean swaps = b && values[PARAM_SWAP].number >= 0.5;
  const DissolvePosition position = { time / self->ticks_per_second,
    .end = INFINITY };
  DissolveLook look = *params_get_look (&self->params);
  const DissolveJob job = {
    .look = &look,
    .time = position.time,
    .is_transition = b != NULL,
    .a = to_frame (self, swaps ? b : a),
    .b = to_frame (self, swaps ? a : b),
    .out = to_frame (self, out),
  };

  if (time < G_MININT32)
    report ("the host has lost a frame's time",
        "in FFmpeg, put copy before the filter");
  look.amount = dissolve_timing_ease (amount, look.dissolve_easing);
  look.amount = dissolve_timing_amount (&look, &position, TRUE);

  const gboolean needs_no_gl = dissolve_look_is_passthrough (&look) ||
      (dissolve_look_is_idle (&look) && look.amount == 1);

  if (needs_no_gl || !shared_context_draw (&job))
    crossfade (&job);
}
