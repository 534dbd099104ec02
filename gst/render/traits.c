/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "traits.h"

#include <string.h>

#include "canvas.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

#define TRIAL_SIDE 1024
#define TRIAL_DRAWS 4
#define TRIAL_ROUNDS 4
/* The backends may differ by one level, so a close race must not be left to
 * chance. Cards with little graphics hardware win by several times this. */
#define WINNING_RATIO 2

/* GL has no query for this. */
static gboolean
is_software (GstGLContext *context)
{
  static const gchar *const names[] = { "llvmpipe", "softpipe", "SwiftShader",
    "Software Ra", "Software Re", "Basic Render" };
  const gchar *name =
      (const gchar *) context->gl_vtable->GetString (GL_RENDERER);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (strstr (name, names[i]))
      return TRUE;
  return FALSE;
}

/* The best of a few rounds of the peak pass, in microseconds. */
static gint64
time_backend (GstDissolveCanvas *canvas, gboolean compute,
    const GstDissolveTexture *target)
{
  const GstDissolveVariant variant = { .pass = GST_DISSOLVE_PASS_PEAK,
    .compute = compute };
  g_autoptr (GArray) whole =
      gst_dissolve_rectangles_new (TRIAL_SIDE, TRIAL_SIDE);
  gint64 best = G_MAXINT32;

  for (gint round = 0; round < TRIAL_ROUNDS; round++) {
    const gint64 start = g_get_monotonic_time ();

    for (gint i = 0; i < TRIAL_DRAWS; i++)
      if (!gst_dissolve_canvas_run (canvas, variant, target, whole))
        return G_MAXINT32;
    gst_dissolve_gpu_settle (canvas->gpu);
    canvas->state.context->gl_vtable->Finish ();
    best = MIN (best, g_get_monotonic_time () - start);
  }
  return best;
}

static gboolean
compute_wins (GstGLContext *context)
{
  g_autoptr (GPtrArray) programs = g_ptr_array_new_with_free_func (
      (GDestroyNotify) gst_dissolve_program_free);
  GstDissolveCanvas canvas = {
    .bindings.uniforms.field.frame_size = { TRIAL_SIDE, TRIAL_SIDE },
    .programs = programs,
  };
  GstDissolveTexture textures[2] = { 0 };

  gst_dissolve_state_enter (&canvas.state, context);
  canvas.gpu = gst_dissolve_gpu_new (context);
  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    gst_dissolve_texture_ensure (&textures[i], &canvas.state, TRIAL_SIDE,
        TRIAL_SIDE, GST_GL_RGBA, GL_NEAREST);
  canvas.bindings.textures[GST_DISSOLVE_SAMPLER_FIELD] = textures[0].id;

  const gint64 fragment = time_backend (&canvas, FALSE, &textures[1]);
  const gint64 compute = time_backend (&canvas, TRUE, &textures[1]);
  GST_INFO_OBJECT (context,
      "the trial takes %" G_GINT64_FORMAT " us as a fragment shader "
      "and %" G_GINT64_FORMAT " us as a compute shader",
      fragment, compute);

  gst_dissolve_textures_clear (textures, G_N_ELEMENTS (textures), context);
  gst_dissolve_gpu_free (canvas.gpu);
  gst_dissolve_state_leave (&canvas.state);
  return WINNING_RATIO * compute < fragment;
}

/* Kept with the context, whose thread lets only one caller in at a time. */
static gboolean
prefers_compute (GstGLContext *context)
{
  const GQuark quark = g_quark_from_static_string ("gst-dissolve-backend");
  GstDissolveBackend backend =
      GPOINTER_TO_INT (g_object_get_qdata (G_OBJECT (context), quark));

  if (backend == GST_DISSOLVE_BACKEND_AUTO) {
    backend = compute_wins (context) ? GST_DISSOLVE_BACKEND_COMPUTE
                                     : GST_DISSOLVE_BACKEND_FRAGMENT;
    g_object_set_qdata (G_OBJECT (context), quark, GINT_TO_POINTER (backend));
  }
  return backend == GST_DISSOLVE_BACKEND_COMPUTE;
}

static void
find_traits (GstGLContext *context, gpointer data)
{
  const gboolean has_compute = gst_dissolve_gpu_has_compute (context);
  const gboolean is_gpu = !is_software (context);

  *(GstDissolveTraits *) data = (GstDissolveTraits){
    .max_side = gst_dissolve_gl_get (context, GL_MAX_TEXTURE_SIZE),
    .is_es = gst_dissolve_gl_is_es (context),
    .lacks_precision = gst_dissolve_gl_is_es (context) &&
        !gst_gl_context_supports_precision_highp (
            context, GST_GLSL_VERSION_100, GST_GLSL_PROFILE_ES),
    .has_compute = has_compute,
    .prefers_compute = is_gpu && has_compute && prefers_compute (context),
    .compiling_stalls_all = g_str_has_prefix (
        (const gchar *) context->gl_vtable->GetString (GL_VENDOR), "NVIDIA"),
    .culling = is_gpu ? GST_DISSOLVE_CULLING_COSTLY : GST_DISSOLVE_CULLING_ALL,
  };
}

GstDissolveTraits
gst_dissolve_traits_of (GstGLContext *context)
{
  GstDissolveTraits traits = { 0 };

  gst_gl_context_thread_add (context, find_traits, &traits);
  return traits;
}
