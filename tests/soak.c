/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Plays small frames through each element for a long time, as a live production
 * would use it, and fails if memory or the number of GL objects grows.
 *
 *     soak [FRAMES]
 */

#include <malloc.h>
#include <stdlib.h>

#include "files.h"
#include "gl.h"
#include "resident.h"
#include "rig.h"

/* Every period makes the same calls, so usage at the end of each is
 * comparable. */
#define PERIOD 1000
#define N_REPORTS 10
/* In MiB. At a million frames, a leak of three bytes a frame exceeds it. */
#define ALLOWED_GROWTH 2.0

static void
apply_scheduled_changes (Player *rig, gint frame)
{
  static const gchar *const maps[] = { "small.pgm", "large.pgm", "" };
  static const gchar *const presets[] = { "burn", "frost", "pixels", "dust" };

  /* At 30 fps, every second animation is interrupted by the next one. */
  if (frame % 50 == 0 || frame % 50 == 10)
    player_animate (rig, frame % 50 == 0 ? 0.7 : frame / 50 % 2, 1);
  if (frame % 100 == 0)
    g_object_set (rig->element, "noise-location", maps[frame / 100 % 3], NULL);
  if (frame % 250 == 0)
    player_set (rig, "@%s", presets[frame / 250]);
  /* Fire runs for only three frames. Without a GPU it is slow at any frame
   * size. */
  if (frame == 20 || frame == 23)
    player_set (rig, "burn-style=%s", frame == 20 ? "fire" : "glow");
}

static void
play_period (Player *rig, const Frame *a, const Frame *b)
{
  gint n_done = 0, n_between = 0;

  for (gint frame = 0; frame < PERIOD; frame++) {
    apply_scheduled_changes (rig, frame);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    n_done += player_pop_done (rig) >= 0;
    if (player_amount (rig) == 0)
      g_assert_cmpint (frame_max_difference (output, a), ==, 0);
    else if (player_amount (rig) == 1)
      g_assert_cmpint (frame_max_difference (output, b), ==, 0);
    else
      n_between += frame_max_difference (output, a) > 0 &&
          frame_max_difference (output, b) > 0;
  }
  g_assert_cmpint (n_done, ==, PERIOD / 50);
  g_assert_cmpint (n_between, >, PERIOD / 2);
}

static void
soak (Subject subject, gint n_frames)
{
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Player) rig = rig_new (subject, "background-color=0xff0000ff");
  g_autoptr (Frame) a = frame_new_opaque (32, 18, 1);
  g_autoptr (Frame) b = frame_new_solid (32, 18, 0xff0000ff);
  const gint n_periods = MAX (n_frames / N_REPORTS / PERIOD, 1);
  gdouble first_memory = 0;
  gint first_objects = 0;

  a->info.fps_n = b->info.fps_n = 30;
  for (gint report = 1; report <= N_REPORTS; report++) {
    for (gint i = 0; i < n_periods; i++)
      play_period (rig, a, b);

    gl_finish ();
    const gdouble memory = resident_memory ();
    g_print ("%s after %7d frames: %.1f MiB, %d GL objects\n",
        subject_name (subject), report * n_periods * PERIOD, memory,
        spy->live_objects);
    if (report == 1) {
      first_memory = memory;
      first_objects = spy->live_objects;
    }
    g_assert_cmpfloat (memory - first_memory, <, ALLOWED_GROWTH);
    g_assert_cmpint (spy->live_objects, ==, first_objects);
  }
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  const gint n_frames =
      argc > 1 ? (gint) g_ascii_strtoll (argv[1], NULL, 10) : 1000000;

  /* Without this, a freed map may stay resident in a thread's heap, which
   * malloc_trim() does not release. */
  mallopt (M_MMAP_THRESHOLD, 128 * 1024);
  enter_scratch_folder ();
  write_ramp_map ("small.pgm", 16, 16);
  write_ramp_map ("large.pgm", 320, 180);
  soak (FILTER, n_frames);
  soak (TRANSITION, n_frames);
  remove_scratch_folder ();
  return EXIT_SUCCESS;
}
