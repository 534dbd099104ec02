/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Without a GPU, some passes run as C. They must draw what the shaders do,
 * which backend=fragment selects. */

#include "gl.h"
#include "jobs.h"
#include "plan/variant.h"
#include "suite.h"

#define N_SIZES 12

static DissolveOffscreen *
open_software (void)
{
  DissolveOffscreen *offscreen = dissolve_offscreen_new_with_api (FALSE, NULL);

  g_assert_nonnull (offscreen);
  dissolve_offscreen_get_caps (offscreen)->runs_on_cpu = TRUE;
  dissolve_offscreen_get_caps (offscreen)->prefers_compute = FALSE;
  return offscreen;
}

static gint
difference_from_shaders (DissolveOffscreen *offscreen, DissolveJob job)
{
  DissolveLook look = *job.look;
  g_auto (DissolveFrame) actual = draw_offscreen (offscreen, &job);

  look.backend = DISSOLVE_BACKEND_FRAGMENT;
  job.look = &look;
  g_auto (DissolveFrame) expected = draw_offscreen (offscreen, &job);

  return frame_max_difference (&actual, &expected);
}

static void
flakes_are_blended_as_gl_blends_points (guint index)
{
  /* Large flakes are torn, and many cross the frame's borders. The last two
   * frames are narrower than a vector, and lower than a strip. */
  const gint sizes[][2] = { { 641, 357 }, { 3, 200 }, { 50, 31 } };
  g_autoptr (DissolveOffscreen) offscreen = open_software ();
  DissolveLook look;

  g_assert_true (dissolve_look_load (&look, index ? "ash" : "snap", NULL));
  look.background_color = 0xff204060;
  look.amount = 0.5;
  look.particle_size = 3;
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_auto (DissolveFrame) a =
        frame_random ("RGBA", sizes[i][0], sizes[i][1], 1);
    const DissolveJob job = { &look, .a = a, .out = a };

    g_assert_true (
        dissolve_plan_for (&job, dissolve_offscreen_get_caps (offscreen))
            .blends_flakes_in_c);
    /* llvmpipe rounds a color before it blends it, and a dozen flakes may
     * overlap. */
    assert_near (difference_from_shaders (offscreen, job), 0, 8);
  }
}

static const gchar *const shrunk_formats[] = { "I420", "NV12", "Y444",
  "P010_10LE", "I422_10LE" };

static void
video_is_shrunk_as_the_resample_pass_shrinks_it (guint index)
{
  g_autoptr (DissolveOffscreen) offscreen = open_software ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (index);
  const gchar *format = shrunk_formats[index];
  DissolveLook look;

  dissolve_look_init (&look);
  look.background_color = 0xff000000;
  look.amount = 1;
  for (guint i = 0; i < N_SIZES; i++) {
    const gint width = g_rand_int_range (rand, 20, 70),
               height = g_rand_int_range (rand, 20, 70);
    /* The same factor each time, so that there are few programs. */
    const gint *sides = i & DISSOLVE_ORIENT_TRANSPOSE
        ? (const gint[]){ height, width }
        : (const gint[]){ width, height };
    g_auto (DissolveFrame) b =
        frame_random (format, sides[0] * 7 / 5, sides[1] * 7 / 5, i);
    g_auto (DissolveFrame) out =
        frame_random (format, width + (i < 8 ? 0 : 13), height, 0);
    DissolveResampling resampling;

    b.orientation = i % 8;
    b.color.chroma_location = i % 4;
    b.fit = i < 8 ? DISSOLVE_FRAME_FIT_STRETCH : DISSOLVE_FRAME_FIT_CONTAIN;
    out.color = b.color;

    const DissolveJob job = { &look, .is_transition = TRUE, .b = b,
      .out = out };
    const DissolvePlan plan =
        dissolve_plan_for (&job, dissolve_offscreen_get_caps (offscreen));

    dissolve_resampling_init (&resampling, &b, &out);
    g_assert_true (dissolve_resamples_in_c (&b, &plan, &resampling));
    /* The pass rounds between its two stages. */
    assert_near (difference_from_shaders (offscreen, job), 0, 1);
  }
}

void
add_tests (void)
{
  ADD_CASES (flakes_are_blended_as_gl_blends_points, 2);
  ADD_CASES (video_is_shrunk_as_the_resample_pass_shrinks_it,
      G_N_ELEMENTS (shrunk_formats));
}
