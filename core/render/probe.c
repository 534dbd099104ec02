/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "probe.h"

#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "pass.h"

#define BENCHMARK_SIDE 1024
#define BENCHMARK_DRAWS 4
#define BENCHMARK_ROUNDS 4
/* How many times faster the compute backend must be. The backends' pixels may
 * differ by one level, so timing noise must not decide. On cards with little
 * graphics hardware, compute wins by several times this ratio. */
#define WINNING_RATIO 2

/* GL has no query for a software renderer, so go by its name. */
static gboolean
is_software (const DissolveGl *gl)
{
  static const gchar *const names[] = { "llvmpipe", "softpipe", "SwiftShader",
    "Software Ra", "Software Re", "Basic Render" };
  const gchar *name = gl->GetString (GL_RENDERER);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (strstr (name, names[i]))
      return TRUE;
  return FALSE;
}

/* The best of a few rounds of the peak pass, in microseconds. */
static gint64
time_backend (
    DissolvePassContext *ctx, gboolean compute, const DissolveTexture *target)
{
  const DissolveVariant variant = { .pass = DISSOLVE_PASS_PEAK,
    .compute = compute };
  g_autoptr (GArray) whole =
      dissolve_rectangles_new (BENCHMARK_SIDE, BENCHMARK_SIDE);
  gint64 best = G_MAXINT32;

  for (gint round = 0; round < BENCHMARK_ROUNDS; round++) {
    const gint64 start = g_get_monotonic_time ();

    for (gint i = 0; i < BENCHMARK_DRAWS; i++)
      if (!dissolve_pass_run_variant (ctx, variant, target, whole))
        return G_MAXINT32;
    dissolve_gpu_barrier (ctx->gpu);
    ctx->state.gl->Finish ();
    best = MIN (best, g_get_monotonic_time () - start);
  }
  return best;
}

static gboolean
compute_wins (const DissolveGl *gl)
{
  const DissolveGlCaps caps = { 0 };
  DissolvePassContext ctx = {
    .caps = &caps,
    .bindings.uniforms.field.frame_size = { BENCHMARK_SIDE, BENCHMARK_SIDE },
    .programs = g_ptr_array_new (),
  };
  DissolveTexture textures[2] = { 0 };

  dissolve_gl_state_save (&ctx.state, gl);
  ctx.gpu = dissolve_gpu_new (gl);
  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    dissolve_texture_ensure (&textures[i], &ctx.state, BENCHMARK_SIDE,
        BENCHMARK_SIDE, GL_RGBA8, GL_NEAREST);
  ctx.bindings.textures[DISSOLVE_SAMPLER_FIELD] = textures[0].id;

  const gint64 fragment = time_backend (&ctx, FALSE, &textures[1]);
  const gint64 compute = time_backend (&ctx, TRUE, &textures[1]);
  DISSOLVE_LOG (DEBUG,
      "the benchmark takes %" G_GINT64_FORMAT " us as a fragment shader "
      "and %" G_GINT64_FORMAT " us as a compute shader",
      fragment, compute);

  dissolve_textures_clear (textures, G_N_ELEMENTS (textures), gl);
  dissolve_gpu_free (ctx.gpu);
  dissolve_programs_free (ctx.programs, gl);
  dissolve_gl_state_restore (&ctx.state);
  return WINNING_RATIO * compute < fragment;
}

/* The answer is cached for each GPU and driver, so that all of a process's
 * renderers agree. */
static gboolean
prefers_compute (const DissolveGl *gl)
{
  static GMutex lock;
  static GData *backends;
  g_autofree gchar *name = g_strconcat (
      gl->GetString (GL_RENDERER), gl->GetString (GL_VERSION), NULL);

  g_mutex_lock (&lock);
  DissolveBackend backend =
      GPOINTER_TO_INT (g_datalist_get_data (&backends, name));

  if (backend == DISSOLVE_BACKEND_AUTO) {
    backend = compute_wins (gl) ? DISSOLVE_BACKEND_COMPUTE
                                : DISSOLVE_BACKEND_FRAGMENT;
    g_datalist_set_data (&backends, name, GINT_TO_POINTER (backend));
  }
  g_mutex_unlock (&lock);
  return backend == DISSOLVE_BACKEND_COMPUTE;
}

/* highp is optional in ES 2.0's fragment shaders. */
static gboolean
has_high_precision (const DissolveGl *gl)
{
  GLint range[2] = { 0 }, precision = 0;

  if (!gl->is_es)
    return TRUE;
  gl->GetShaderPrecisionFormat (
      GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &precision);
  return precision > 0;
}

static DissolveGlRequirement
find_formats (const DissolveGl *gl)
{
  if (gl->major < 3)
    return DISSOLVE_NEEDS_NOTHING;
  return gl->is_es ? DISSOLVE_NEEDS_GL_3 : DISSOLVE_NEEDS_16_BITS;
}

gboolean
dissolve_gl_probe (const DissolveGl *gl, DissolveGlCaps *caps, GError **error)
{
  const gboolean has_compute = gl->DispatchCompute != NULL;
  const gboolean is_gpu = !is_software (gl);
  GLfloat point_sizes[2] = { 0 };

  if (!has_high_precision (gl)) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "This GPU's fragment shaders have no highp precision, which the dissolve needs: use a newer GPU, or Mesa's software renderer (LIBGL_ALWAYS_SOFTWARE=1)");
    return FALSE;
  }
  /* A core profile has only GL_POINT_SIZE_RANGE. */
  gl->GetFloatv (gl->is_es || gl->major < 3 ? GL_ALIASED_POINT_SIZE_RANGE
                                            : GL_POINT_SIZE_RANGE,
      point_sizes);

  *caps = (DissolveGlCaps){
    .max_side = dissolve_gl_get (gl, GL_MAX_TEXTURE_SIZE),
    .is_es = gl->is_es,
    .formats = find_formats (gl),
    .vertex_texture_units =
        dissolve_gl_get (gl, GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS),
    .max_point_size = (guint) point_sizes[1],
    .has_half_floats = gl->has_half_floats,
    .has_compute = has_compute,
    .prefers_compute = is_gpu && has_compute && prefers_compute (gl),
    .compiling_stalls_others =
        g_str_has_prefix (gl->GetString (GL_VENDOR), "NVIDIA"),
    .runs_on_cpu = !is_gpu,
    .wants_flat_uniforms = strstr (gl->GetString (GL_RENDERER), "llvmpipe") &&
        dissolve_gl_is_at_least (gl, 3, gl->is_es ? 0 : 1),
    .culling = is_gpu ? DISSOLVE_CULLING_COSTLY : DISSOLVE_CULLING_ALL,
  };
  return TRUE;
}
