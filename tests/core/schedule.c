/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A reel's schedule. Times are seconds. */

#include "timing/schedule.h"

#include "suite.h"

#define SECOND G_GINT64_CONSTANT (1000000000)
#define SECONDS(n) ((DissolveTime) ((n) *SECOND))

static gint an_input;

static void
add (DissolveSchedule *reel, guint number, DissolveTime length,
    DissolveTime overlap)
{
  DissolveClip *clip = dissolve_schedule_add (reel, number, &an_input);

  clip->length = clip->actual_length = length;
  clip->wanted_overlap = overlap;
  dissolve_schedule_lay_out (reel);
}

/* Each clip lasts four seconds, and overlaps by one. */
static DissolveSchedule
reel_of (guint n_clips)
{
  DissolveSchedule reel;

  dissolve_schedule_init (&reel);
  reel.is_reel = TRUE;
  for (guint i = 0; i < n_clips; i++)
    add (&reel, i, SECONDS (4), SECONDS (1));
  return reel;
}

static DissolveFrameInterval
interval_at (DissolveTime time)
{
  return (DissolveFrameInterval){ time, time + SECONDS (0.1), time };
}

static void
play_at (DissolveSchedule *reel, gdouble time)
{
  const DissolveFrameInterval interval = interval_at (SECONDS (time));

  dissolve_schedule_play (reel, &interval);
}

static gdouble
start_of (DissolveSchedule *reel, guint number)
{
  dissolve_schedule_lay_out (reel);
  return (gdouble) dissolve_schedule_find (reel, number)->start / SECOND;
}

static void
scene_names_the_clips_their_times_and_the_amount (void)
{
  g_auto (DissolveSchedule) reel = reel_of (3);
  const DissolveFrameInterval interval = interval_at (SECONDS (6.25));

  dissolve_schedule_find (&reel, 2)->first = SECONDS (20);
  const DissolveScene scene = dissolve_schedule_scene (&reel, &interval);
  assert_equal_ints (scene.a->number, 1);
  assert_equal_ints (scene.b->number, 2);
  assert_near (scene.progress, 0.25, 0);
  assert_near (dissolve_schedule_clip_time (&reel, scene.a, interval.instant),
      SECONDS (3.25), 0);
  assert_near (dissolve_schedule_clip_time (&reel, scene.b, interval.instant),
      SECONDS (20.25), 0);
  assert_near (dissolve_schedule_duration (&reel), SECONDS (10), 0);
}

static void
three_are_never_on_screen_and_there_is_no_gap (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_auto (DissolveSchedule) reel = reel_of (0);

  for (guint i = 0; i < 300; i++)
    add (&reel, i, SECONDS (g_rand_double_range (random, 0, 3)),
        SECONDS (g_rand_double_range (random, 0, 3)));

  for (guint i = 1; i < 300; i++) {
    const DissolveClip *clip = dissolve_schedule_find (&reel, i),
                       *before = clip - 1;

    g_assert_true (clip->overlap >= 0 && clip->overlap <= clip->wanted_overlap);
    g_assert_true (clip->start >= before->start + before->overlap);
    assert_equal_ints (
        clip->start + clip->overlap, before->start + before->length);
  }
}

static void
clip_that_has_begun_stays_put_until_a_seek (void)
{
  g_auto (DissolveSchedule) reel = reel_of (3);
  DissolveClip *first = dissolve_schedule_find (&reel, 0);

  play_at (&reel, 3.5);
  first->length = first->actual_length = SECONDS (9);
  assert_near (start_of (&reel, 1), 3, 0);
  assert_near (start_of (&reel, 2), 6, 0);
  dissolve_schedule_seek (&reel, 0);
  assert_near (start_of (&reel, 1), 8, 0);
}

static void
clip_that_ends_before_its_burn_moves_the_next_one_up (void)
{
  g_auto (DissolveSchedule) reel = reel_of (3);
  DissolveClip *middle = dissolve_schedule_find (&reel, 1);

  middle->actual_length = SECONDS (3.5);
  assert_near (start_of (&reel, 2), 6, 0);
  middle->actual_length = SECONDS (2);
  assert_near (start_of (&reel, 2), 5, 0);
  /* It must first finish burning in. */
  middle->actual_length = SECONDS (0.5);
  assert_near (start_of (&reel, 2), 4, 0);
}

static void
take_stands_until_a_seek_to_before_it (void)
{
  g_auto (DissolveSchedule) reel = reel_of (4);
  const DissolveFrameInterval interval = interval_at (SECONDS (1));

  dissolve_schedule_take (
      &reel, dissolve_schedule_find (&reel, 2), &interval, SECONDS (1));
  g_assert_true (dissolve_schedule_find (&reel, 1)->is_skipped);
  assert_near (start_of (&reel, 3), 4, 0);
  dissolve_schedule_seek (&reel, SECONDS (2));
  assert_near (start_of (&reel, 3), 4, 0);
  dissolve_schedule_seek (&reel, SECONDS (0.5));
  assert_near (start_of (&reel, 3), 9, 0);
}

static void
removed_clips_are_forgotten_but_their_time_is_not (void)
{
  g_auto (DissolveSchedule) reel = reel_of (2);

  for (guint i = 1; i < 1000; i++) {
    play_at (&reel, 3 * i + 1);
    dissolve_schedule_remove (&reel, dissolve_schedule_find (&reel, i - 1));
    add (&reel, i + 1, SECONDS (4), SECONDS (1));
    assert_equal_ints (reel.clips->len, 2);
  }
  assert_near (start_of (&reel, 1000), 3000, 0);
  g_assert_true (
      dissolve_schedule_is_complete (&reel, SECONDS (2998), DISSOLVE_NEVER));
  g_assert_false (
      dissolve_schedule_is_complete (&reel, SECONDS (2997.9), DISSOLVE_NEVER));
}

void
add_tests (void)
{
  ADD_TEST (scene_names_the_clips_their_times_and_the_amount);
  ADD_TEST (three_are_never_on_screen_and_there_is_no_gap);
  ADD_TEST (clip_that_has_begun_stays_put_until_a_seek);
  ADD_TEST (clip_that_ends_before_its_burn_moves_the_next_one_up);
  ADD_TEST (take_stands_until_a_seek_to_before_it);
  ADD_TEST (removed_clips_are_forgotten_but_their_time_is_not);
}
