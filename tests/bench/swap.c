/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "swap.h"

#include "files.h"
#include "runner.h"

#define N_FRAMES 300
#define FRAME_MILLISECONDS (1000 / 60.0)
/* Nothing is animated, so any frame can be compared with one from a new
 * pipeline. */
#define START "gldissolve name=e amount=0.5 fire-speed=0 "

static void
measure_swap (const gchar *start, const gchar *change, gint width, gint height)
{
  g_autofree gchar *launch = g_strconcat (START, start, NULL);
  const Case bench_case = { change, launch, SHOWS_HALF_GONE, .is_live = TRUE };
  g_autoptr (Runner) runner = runner_new (&bench_case, width, height);
  gdouble worst = 0, mean = 0;
  gint n_late = 0;

  const gdouble first = runner_run (runner, 1);
  runner_run (runner, 7);
  g_autoptr (Frame) before = runner_check (runner);
  player_set (runner_player (runner), "%s", change);
  for (gint i = 0; i < N_FRAMES; i++) {
    const gdouble time = runner_run (runner, 1);

    worst = MAX (worst, time);
    mean += time / N_FRAMES;
    n_late += time > FRAME_MILLISECONDS;
    g_usleep ((gulong) (MAX (FRAME_MILLISECONDS - time, 0) * 1000));
  }
  g_autoptr (Frame) after = runner_check (runner);

  g_autoptr (Runner) fresh = runner_new (&bench_case, width, height);
  player_set (runner_player (fresh), "%s", change);
  runner_run (fresh, 4);
  g_autoptr (Frame) expected = runner_check (fresh);
  g_assert_cmpint (frame_max_difference (after, expected), ==, 0);
  g_assert_cmpint (frame_max_difference (after, before), >, 0);

  g_print (
      "%-16s first %6.1f ms, then %-22s mean %5.2f ms, worst %6.1f ms, %d of %d late\n",
      start, first, change, mean, worst, n_late, N_FRAMES);
}

void
measure_swaps (gint width, gint height, const gchar *const *chosen)
{
  const gchar *const backends[] = { "backend=auto", "backend=fragment" };
  const gchar *const defaults[] = { "burn-style=fire", "noise-location=map.pgm",
    "noise-scale=2", "softness=0.1", NULL };
  const gchar *const *changes = *chosen ? chosen : defaults;

  write_ramp_map ("map.pgm", 3840, 2160);
  for (gsize i = 0; i < G_N_ELEMENTS (backends); i++)
    for (gsize j = 0; changes[j]; j++)
      measure_swap (backends[i], changes[j], width, height);
}
