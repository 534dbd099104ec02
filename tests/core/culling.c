/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Skipping tiles must not change a frame. */

#include "gl.h"
#include "jobs.h"
#include "plan/variant-list.h"
#include "styles/style.h"
#include "suite.h"

#define N_AMOUNTS 7

static guint n_programs;

static void
count_programs (DissolveLogLevel level, const gchar *file,
    const gchar *function, gint line, const gchar *format, va_list args)
{
  n_programs += g_str_has_prefix (format, "compiling");
}

static DissolveOffscreen *
open_with_culling (DissolveCulling culling)
{
  DissolveOffscreen *offscreen = open_offscreen ();

  dissolve_offscreen_get_caps (offscreen)->culling = culling;
  return offscreen;
}

typedef struct
{
  DissolveOffscreen *plain, *culling[2];
  gboolean is_software;
} Renderers;

static Renderers
renderers_open (void)
{
  Renderers renderers = { .plain = open_offscreen (),
    .culling = { open_with_culling (DISSOLVE_CULLING_COSTLY),
        open_with_culling (DISSOLVE_CULLING_ALL) } };
  DissolveGlCaps *caps = dissolve_offscreen_get_caps (renderers.plain);

  renderers.is_software = dissolve_is_software (caps);
  caps->culling = DISSOLVE_CULLING_NONE;
  return renderers;
}

static void
renderers_clear (Renderers *renderers)
{
  dissolve_offscreen_free (renderers->plain);
  for (gsize i = 0; i < G_N_ELEMENTS (renderers->culling); i++)
    dissolve_offscreen_free (renderers->culling[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Renderers, renderers_clear)

static gboolean
is_hdr (const DissolveFrame *frame)
{
  return frame->format &&
      dissolve_color_space_is_hdr (dissolve_color_space_of (frame));
}

/* A converted color can lie just between two codes, and two programs need not
 * round the same arithmetic alike. llvmpipe does, unless it converts B to or
 * from HDR. NVIDIA's compiler does not. */
static gint
tolerance_for (const Renderers *renderers, const DissolveJob *job)
{
  return !renderers->is_software ||
      (is_hdr (&job->out) != is_hdr (&job->b) && job->b.format);
}

static void
compare (const Renderers *renderers, RandomJob *random, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (gsize i = 0; i < G_N_ELEMENTS (renderers->culling); i++)
    g_assert_true (
        dissolve_offscreen_warm_up (renderers->culling[i], &random->job, NULL));
  g_assert_cmpuint (n_programs, >, 0);

  for (gint step = 0; step < N_AMOUNTS; step++) {
    random->look.amount = step < 2 ? step : g_rand_double (rand);
    /* Only parts of a changed field are drawn again. */
    if (step == N_AMOUNTS - 2)
      random->look.noise_offset_x += 0.1;
    g_auto (DissolveFrame) expected =
        draw_offscreen (renderers->plain, &random->job);
    const guint n_warm = n_programs;

    for (gsize i = 0; i < G_N_ELEMENTS (renderers->culling); i++) {
      g_auto (DissolveFrame) actual =
          draw_offscreen (renderers->culling[i], &random->job);
      const gint apart = frame_max_difference (&actual, &expected);

      if (apart > tolerance_for (renderers, &random->job))
        g_error ("seed %u, amount %f, culling %zu: %d apart", seed,
            random->look.amount, i + 1, apart);
    }
    if (n_programs != n_warm)
      g_error ("seed %u: the warm-up left a program out", seed);
  }
}

static void
culled_frame_equals_the_unculled (void)
{
  const gchar *wanted = g_getenv ("DISSOLVE_TEST_SEEDS");
  const guint n_seeds = wanted ? g_ascii_strtoull (wanted, NULL, 10) : 16;
  g_auto (Renderers) renderers = renderers_open ();

  for (guint32 seed = 0; seed < MAX (n_seeds, DISSOLVE_N_STYLES); seed++) {
    g_autoptr (RandomJob) random = random_job_new (
        seed, dissolve_offscreen_get_caps (renderers.plain)->formats);

    compare (&renderers, random, seed);
  }
}

/* The heat shimmer reads A through the GPU's filter. At 10 bits that is not
 * exact, even where nothing is shifted, and a tint makes the error show. */
static void
fire_on_10_bit_video_is_the_same_when_culled (void)
{
  g_auto (Renderers) renderers = renderers_open ();
  g_autoptr (RandomJob) random = g_new0 (RandomJob, 1);
  const gchar *format = "P010_10LE";

  if (dissolve_offscreen_get_caps (renderers.plain)->formats !=
      DISSOLVE_NEEDS_16_BITS) {
    g_test_skip ("This GL flavor has no 10-bit formats");
    return;
  }
  g_assert_true (dissolve_look_load (&random->look, "paper", NULL));
  random->look.background_color = 0xff000000;
  random->look.tint = 0xc1a46614;
  random->job = (DissolveJob){ .look = &random->look,
    .a = frame_random (format, 777, 333, 1),
    .out = frame_random (format, 777, 333, 2) };
  compare (&renderers, random, 1);
}

/* The flames sway furthest in a strong wind, and the border deflects them. */
static void
large_fire_in_a_slanting_wind_is_the_same_when_culled (void)
{
  g_auto (Renderers) renderers = renderers_open ();
  g_autoptr (RandomJob) random = g_new0 (RandomJob, 1);

  g_assert_true (dissolve_look_load (&random->look, "inferno", NULL));
  random->look.burn_size = 0.4;
  random->look.wind_strength = 4;
  random->job = (DissolveJob){ .look = &random->look,
    .a = frame_random ("RGBA", 320, 180, 1),
    .out = frame_random ("RGBA", 320, 180, 2) };
  for (guint i = 0; i < 4; i++) {
    random->look.wind_angle = 45 + 90 * i;
    compare (&renderers, random, i);
  }
}

/* Guards the shortest run of the first test, which the GL flavors get. */
static void
first_seeds_draw_every_style_and_its_flakes (guint style)
{
  const DissolveGlCaps caps = { .culling = DISSOLVE_CULLING_ALL };
  g_autoptr (RandomJob) random = random_job_new (style, DISSOLVE_NEEDS_NOTHING);
  DissolveLook look;
  const DissolveJob job = dissolve_job_simplify (&random->job, &look);
  const DissolvePlan plan = dissolve_plan_for (&job, &caps);
  g_autoptr (GArray) variants = dissolve_variants_for (&job, &plan);
  gboolean has_style = FALSE, has_flakes = FALSE;

  for (guint i = 0; i < variants->len; i++) {
    const DissolveVariant *variant =
        &g_array_index (variants, DissolveVariant, i);

    has_style |= variant->style == style;
    has_flakes |= variant->pass == DISSOLVE_PASS_POINTS;
  }
  g_assert_true (has_style && job.a.format);
  assert_equal_ints (
      has_flakes, dissolve_style_get (style)->flakes.n_kinds > 0);
}

void
add_tests (void)
{
  dissolve_log_set_func (count_programs);
  ADD_CASES (first_seeds_draw_every_style_and_its_flakes, DISSOLVE_N_STYLES);
  ADD_TEST (fire_on_10_bit_video_is_the_same_when_culled);
  ADD_TEST (large_fire_in_a_slanting_wind_is_the_same_when_culled);
  ADD_TEST (culled_frame_equals_the_unculled);
}
