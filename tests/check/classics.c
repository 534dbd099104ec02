/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compares each classic dissolve shader, in its original formula, with the
 * preset that reproduces it. */

#include "suite.h"

#define WIDTH 64
#define HEIGHT 48

/* The model's 0.999 moves a steep ramp by up to 3/255, and rounding adds 1. */
#define TOLERANCE (4 / 255.0)
/* A pixel this close to a hard cut may fall on either side. */
#define CUT_MARGIN 0.004

typedef struct
{
  gdouble n, u, t, threshold;
  gdouble dx, dy;
  gdouble rgba[4];
} Texel;

/* Changes rgba, and returns how far the texel is from a hard cut. */
typedef gdouble (*Classic) (Texel *texel);

static gdouble
clamp (gdouble x)
{
  return CLAMP (x, 0, 1);
}

static gdouble
classic_burn (Texel *texel)
{
  const gdouble color[] = { 1, 0x66 / 255.0, 0x19 / 255.0 };
  const gdouble ahead = 0.999 * texel->n - texel->threshold;
  const gdouble x = clamp (ahead / (0.1 + 0.0001));

  for (gint c = RED; c <= BLUE && texel->threshold >= 0.0001; c++)
    texel->rgba[c] += color[c] * (1 - x * x * (3 - 2 * x));
  if (ahead < 0)
    texel->rgba[ALPHA] = 0;
  return fabs (ahead);
}

static gdouble
classic_fade (Texel *texel)
{
  texel->rgba[ALPHA] *= clamp (texel->n - texel->threshold);
  return 1;
}

static gdouble
directed (const Texel *texel)
{
  return texel->n -
      (texel->u * texel->dx + texel->t * texel->dy - 2 + 4 * texel->threshold);
}

static gdouble
classic_directional (Texel *texel)
{
  texel->rgba[ALPHA] *= clamp (directed (texel) - texel->threshold);
  return 1;
}

static gdouble
classic_highlight (Texel *texel)
{
  const gdouble color[] = { 0.9, 0.8, 0.7 };
  const gdouble d = directed (texel), mix = clamp (1 - pow (clamp (d), 5));

  for (gint c = RED; c <= BLUE; c++)
    texel->rgba[c] += (color[c] - texel->rgba[c]) * mix;
  if (d < 0)
    texel->rgba[ALPHA] = 0;
  return fabs (d);
}

static void
compare (
    Player *rig, Classic classic, gdouble threshold, gdouble dx, gdouble dy)
{
  g_autofree gdouble *map = write_random_map ("map.pgm", WIDTH, HEIGHT, 1);
  g_autoptr (Frame) input =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 2);
  g_autoptr (Frame) output = rig_draw (rig, input);
  gint n_compared = 0;

  FOR_EACH_PIXEL (input, x, y) {
    Texel texel = { map[y * WIDTH + x], (x + 0.5) / WIDTH,
      1 - (y + 0.5) / HEIGHT, threshold, dx, dy, { 0 } };

    for (gint c = RED; c <= ALPHA; c++)
      texel.rgba[c] = frame_at (input, x, y)[c] / 255.0;
    if (classic (&texel) < CUT_MARGIN)
      continue;

    n_compared++;
    for (gint c = texel.rgba[ALPHA] > TOLERANCE ? RED : ALPHA; c <= ALPHA; c++)
      assert_near (
          frame_at (output, x, y)[c] / 255.0, clamp (texel.rgba[c]), TOLERANCE);
  }
  fail_unless (n_compared > 0.9 * WIDTH * HEIGHT);
}

static void
compare_over_thresholds (Subject subject, const gchar *settings,
    Classic classic, gdouble offset, gdouble gain)
{
  g_autoptr (Player) rig = rig_new (subject, settings);

  player_set (rig, "noise-location=map.pgm");
  for (gint step = 0; step <= 8; step++) {
    const gdouble threshold = step * 0.07;

    player_set (rig, "amount=%.9f", offset + gain * threshold);
    compare (rig, classic, threshold, 0, 1);
  }
}

GST_START_TEST (burn_matches_its_formula)
{
  compare_over_thresholds (SUBJECT, "@burn", classic_burn, 0, 1);
}
GST_END_TEST

GST_START_TEST (fade_matches_its_formula)
{
  compare_over_thresholds (SUBJECT, "@fade", classic_fade, 0.5, 0.5);
}
GST_END_TEST

GST_START_TEST (directional_matches_its_formula)
{
  compare_over_thresholds (
      SUBJECT, "@directional", classic_directional, 0, 5 / 3.0);
}
GST_END_TEST

GST_START_TEST (highlight_matches_its_formula)
{
  compare_over_thresholds (
      SUBJECT, "@highlight", classic_highlight, 0, 4 / 3.0);
}
GST_END_TEST

GST_START_TEST (defaults_are_the_classic_burn_after_the_lead_in)
{
  g_autoptr (Player) rig =
      rig_new (SUBJECT, "noise-location=map.pgm amount=0.1");

  compare (rig, classic_burn, 0.1, 0, 1);
}
GST_END_TEST

/* The conversion that docs/model.md gives. */
GST_START_TEST (direction_vector_converts_to_sweep_settings)
{
  const gdouble directions[][2] = { { 1, 0 }, { -0.6, 0.8 }, { 0.3, -0.4 } };
  const gdouble threshold = 0.35;
  g_autoptr (Player) rig = rig_new (FILTER, "noise-location=map.pgm");

  for (gsize i = 0; i < G_N_ELEMENTS (directions); i++) {
    const gdouble dx = directions[i][0], dy = directions[i][1];
    const gdouble l = fabs (dx) + fabs (dy), m = MAX (dx, 0) + MAX (dy, 0);
    const gdouble angle =
        fmod (atan2 (dy * WIDTH / HEIGHT, -dx) * 180 / G_PI + 360, 360);

    player_set (rig,
        "@directional sweep=%f sweep-angle=%f softness=%f amount=%f",
        l / (1 + l), angle, 1 / (1 + l), (5 * threshold + m - 1) / (2 + l));
    compare (rig, classic_directional, threshold, dx, dy);
    player_set (rig,
        "@highlight sweep=%f sweep-angle=%f burn-size=%f amount=%f",
        l / (1 + l), angle, 1 / (1 + l), (4 * threshold + m - 1) / (2 + l));
    compare (rig, classic_highlight, threshold, dx, dy);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, burn_matches_its_formula);
  add_test_of_both (tests, fade_matches_its_formula);
  add_test_of_both (tests, directional_matches_its_formula);
  add_test_of_both (tests, highlight_matches_its_formula);
  add_test_of_both (tests, defaults_are_the_classic_burn_after_the_lead_in);
  tcase_add_test (tests, direction_vector_converts_to_sweep_settings);
}
