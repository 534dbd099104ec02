/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The renderer alone: skipping tiles must not change a picture. */

#include "debug.h"
#include "render/light.h"
#include "render/renderer.h"
#include "render/traits.h"
#include "requests.h"
#include "suite.h"

#define N_AMOUNTS 7

static GstDissolveRenderer *
renderer_new (GstDissolveCulling culling)
{
  GstDissolveTraits traits = gst_dissolve_traits_of (shared_gl_context ());
  const gchar *backend = g_getenv ("DISSOLVE_TEST_BACKEND");

  traits.culling = culling;
  if (backend)
    traits.prefers_compute = g_str_equal (backend, "compute");
  return gst_dissolve_renderer_new (shared_gl_context (), traits);
}

static Frame *
draw (GstDissolveRenderer *renderer, const RandomRequest *random)
{
  g_autoptr (GstBuffer) a = random->a ? upload_frame (random->a) : NULL;
  g_autoptr (GstBuffer) b = random->b ? upload_frame (random->b) : NULL;
  g_autoptr (GstBuffer) matte =
      random->matte ? upload_frame (random->matte) : NULL;
  g_autoptr (GstBuffer) out = upload_frame (random->out);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&random->out->info);
  g_autoptr (GError) error = NULL;
  GstDissolveRequest request = random->request;

  request.a.buffer = a;
  request.b.buffer = b;
  request.matte.buffer = matte;
  request.out.buffer = out;
  gst_dissolve_renderer_draw (renderer, &request, &error);
  g_assert_no_error (error);

  g_autoptr (GstSample) sample = gst_sample_new (out, caps, NULL, NULL);
  return frame_from_sample (sample);
}

static gboolean
is_hdr (const Frame *frame)
{
  return frame &&
      gst_dissolve_light_is_hdr (gst_dissolve_light_of (&frame->info));
}

/* Converted light can lie just between two codes, and fire reads the picture
 * through the GPU's filter, which is not exact. */
static gint
tolerance_for (const RandomRequest *random)
{
  return random->params.burn_style == GST_DISSOLVE_STYLE_FIRE &&
      (is_hdr (random->out) || is_hdr (random->b));
}

GST_START_TEST (culled_picture_equals_the_unculled)
{
  const gchar *wish = g_getenv ("DISSOLVE_TEST_SEEDS");
  const guint n_seeds = wish ? g_ascii_strtoull (wish, NULL, 10) : 16;

  gst_dissolve_debug_init ();
  g_autoptr (GstDissolveRenderer) plain =
      renderer_new (GST_DISSOLVE_CULLING_NONE);
  g_autoptr (GstDissolveRenderer) as_gpu =
      renderer_new (GST_DISSOLVE_CULLING_COSTLY);
  g_autoptr (GstDissolveRenderer) as_software =
      renderer_new (GST_DISSOLVE_CULLING_ALL);
  GstDissolveRenderer *culling[] = { as_gpu, as_software };
  const GLSpy *spy = spy_on_gl ();

  for (guint32 seed = 0; seed < n_seeds; seed++) {
    g_autoptr (RandomRequest) random = random_request_new (
        seed, flavour_has_planes () + flavour_has_16_bits ());
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

    for (gsize i = 0; i < G_N_ELEMENTS (culling); i++)
      fail_unless (
          gst_dissolve_renderer_get_ready (culling[i], &random->request, NULL));

    for (gint step = 0; step < N_AMOUNTS; step++) {
      random->params.amount = step < 2 ? step : g_rand_double (dice);
      g_autoptr (Frame) expected = draw (plain, random);
      const gint n_programs = spy->programs_made;

      for (gsize i = 0; i < G_N_ELEMENTS (culling); i++) {
        g_autoptr (Frame) actual = draw (culling[i], random);
        const gint apart = frame_max_difference (actual, expected);

        fail_unless (apart <= tolerance_for (random),
            "seed %u, amount %f, culling %zu: %d apart", seed,
            random->params.amount, i + 1, apart);
      }
      fail_unless (spy->programs_made == n_programs,
          "seed %u: the rehearsal left a program out", seed);
    }
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, culled_picture_equals_the_unculled);
}
