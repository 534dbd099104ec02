/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The renderer alone: skipping tiles must not change a picture. */

#include "jobs.h"
#include "suite.h"

#define N_AMOUNTS 7

static DissolveOffscreen *
renderer_new (DissolveCulling culling)
{
  DissolveOffscreen *offscreen = dissolve_offscreen_new_with_api (
      g_strcmp0 (g_getenv ("GST_GL_API"), "gles2") == 0, NULL);
  DissolveGlCaps *caps = dissolve_offscreen_get_caps (offscreen);
  const gchar *backend = g_getenv ("DISSOLVE_TEST_BACKEND");

  caps->culling = culling;
  if (backend)
    caps->prefers_compute = g_str_equal (backend, "compute");
  return offscreen;
}

static Frame *
draw (DissolveOffscreen *renderer, const RandomJob *random)
{
  const GstVideoInfo *info = &random->out->info;
  Frame *out = frame_new_random (
      GST_VIDEO_INFO_FORMAT (info), info->width, info->height, 1);
  g_autoptr (GError) error = NULL;
  DissolveJob job = random->job;

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++)
    job.out.planes[i].data = out->data + info->offset[i];
  dissolve_offscreen_draw (renderer, &job, &error);
  g_assert_no_error (error);
  return out;
}

static gboolean
is_hdr (const DissolveFrame *frame)
{
  return dissolve_color_space_is_hdr (dissolve_color_space_of (frame));
}

/* Converted light can lie just between two codes, and fire reads the picture
 * through the GPU's filter, which is not exact. */
static gint
tolerance_for (const RandomJob *random)
{
  return random->look.burn_style == DISSOLVE_STYLE_FIRE &&
      (is_hdr (&random->job.out) || is_hdr (&random->job.b));
}

GST_START_TEST (culled_picture_equals_the_unculled)
{
  const gchar *wish = g_getenv ("DISSOLVE_TEST_SEEDS");
  const guint n_seeds = wish ? g_ascii_strtoull (wish, NULL, 10) : 16;

  g_autoptr (DissolveOffscreen) plain = renderer_new (DISSOLVE_CULLING_NONE);
  g_autoptr (DissolveOffscreen) as_gpu = renderer_new (DISSOLVE_CULLING_COSTLY);
  g_autoptr (DissolveOffscreen) as_software =
      renderer_new (DISSOLVE_CULLING_ALL);
  DissolveOffscreen *culling[] = { as_gpu, as_software };
  const GLSpy *spy = spy_on_gl ();

  for (guint32 seed = 0; seed < n_seeds; seed++) {
    g_autoptr (RandomJob) random =
        random_job_new (seed, flavour_has_planes () + flavour_has_16_bits ());
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

    for (gsize i = 0; i < G_N_ELEMENTS (culling); i++)
      fail_unless (dissolve_offscreen_warm_up (culling[i], &random->job, NULL));

    for (gint step = 0; step < N_AMOUNTS; step++) {
      random->look.amount = step < 2 ? step : g_rand_double (dice);
      g_autoptr (Frame) expected = draw (plain, random);
      const gint n_programs = spy->programs_made;

      for (gsize i = 0; i < G_N_ELEMENTS (culling); i++) {
        g_autoptr (Frame) actual = draw (culling[i], random);
        const gint apart = frame_max_difference (actual, expected);

        fail_unless (apart <= tolerance_for (random),
            "seed %u, amount %f, culling %zu: %d apart", seed,
            random->look.amount, i + 1, apart);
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
