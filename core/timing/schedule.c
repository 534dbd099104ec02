/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "schedule.h"

#define NEVER DISSOLVE_NEVER
#define FOR_EACH_CLIP DISSOLVE_FOR_EACH_CLIP

/* Times are rounded to nanoseconds, so a frame that is meant to fall on an end
 * of a burn can fall just beside it. */
#define TIME_TOLERANCE ((DissolveTime) 1000)

static DissolveClip *
clip_at (const DissolveSchedule *schedule, guint index)
{
  return &g_array_index (schedule->clips, DissolveClip, index);
}

static guint
index_of (const DissolveSchedule *schedule, const DissolveClip *clip)
{
  return (guint) (clip - clip_at (schedule, 0));
}

DissolveClip *
dissolve_schedule_next (
    const DissolveSchedule *schedule, const DissolveClip *clip)
{
  for (guint i = clip ? index_of (schedule, clip) + 1 : 0;
       i < schedule->clips->len; i++)
    if (!clip_at (schedule, i)->is_skipped)
      return clip_at (schedule, i);
  return NULL;
}

static DissolveClip *
last_clip (const DissolveSchedule *schedule)
{
  for (guint i = schedule->clips->len; i-- > 0;)
    if (!clip_at (schedule, i)->is_skipped)
      return clip_at (schedule, i);
  return NULL;
}

static DissolveTime
later_by (DissolveTime time, DissolveTime span)
{
  return MIN (time + span, NEVER);
}

void
dissolve_schedule_init (DissolveSchedule *schedule)
{
  *schedule = (DissolveSchedule){
    .clips = g_array_new (FALSE, FALSE, sizeof (DissolveClip)),
    .end_clip = -1,
  };
}

DissolveSchedule
dissolve_schedule_copy (const DissolveSchedule *schedule)
{
  DissolveSchedule copy = *schedule;

  copy.clips = g_array_copy (schedule->clips);
  return copy;
}

void
dissolve_schedule_clear (DissolveSchedule *schedule)
{
  g_clear_pointer (&schedule->clips, g_array_unref);
}

static DissolveClip
clip_new (guint number, gpointer input)
{
  return (DissolveClip){ number, input, .length = NEVER, .actual_length = NEVER,
    .start = NEVER };
}

DissolveClip *
dissolve_schedule_add (DissolveSchedule *schedule, guint number, gpointer input)
{
  DissolveClip clip = clip_new (number, input);
  guint index = schedule->clips->len;

  for (; index > 0 && clip_at (schedule, index - 1)->number > number; index--) {
    const DissolveClip *later = clip_at (schedule, index - 1);

    if (schedule->is_reel && later->pin) {
      clip.is_skipped = TRUE;
      clip.pin = DISSOLVE_PIN_TAKEN;
      clip.take_time = later->start;
    }
  }
  g_array_insert_val (schedule->clips, index, clip);
  return clip_at (schedule, index);
}

/* Drops removed clips from the front, so that a reel of any length holds only a
 * few. */
static void
drop_past_clips (DissolveSchedule *schedule)
{
  while (schedule->clips->len > 0 && !clip_at (schedule, 0)->input) {
    DissolveClip *gone = clip_at (schedule, 0),
                 *next = dissolve_schedule_next (schedule, gone);

    if (!gone->is_skipped) {
      if (!next || !next->pin)
        return;
      next->pin = DISSOLVE_PIN_PERMANENT;
    }
    g_array_remove_index (schedule->clips, 0);
  }
}

static void
pin_started_clips (DissolveSchedule *schedule)
{
  DissolveClip *clip;

  FOR_EACH_CLIP (clip, schedule)
    if (!clip->pin && clip->start <= schedule->played.instant)
      clip->pin = DISSOLVE_PIN_PLAYED;
}

void
dissolve_schedule_remove (DissolveSchedule *schedule, DissolveClip *clip)
{
  if (schedule->is_reel && schedule->played.instant > schedule->origin)
    pin_started_clips (schedule);
  if (!schedule->is_reel || !clip->pin || clip->is_skipped) {
    g_array_remove_index (schedule->clips, index_of (schedule, clip));
    return;
  }

  const DissolveClip *next = dissolve_schedule_next (schedule, clip);
  clip->input = NULL;
  if (!next || !next->pin) {
    clip->actual_length =
        CLAMP (schedule->played.end - clip->start, 0, clip->length);
    clip->length = NEVER;
  }
  drop_past_clips (schedule);
}

DissolveClip *
dissolve_schedule_find (const DissolveSchedule *schedule, guint number)
{
  DissolveClip *clip;

  FOR_EACH_CLIP (clip, schedule)
    if (clip->input && clip->number == number)
      return clip;
  return NULL;
}

/* The fraction of its two wanted overlaps that a clip is long enough for. */
static gdouble
overlap_fraction (const DissolveSchedule *schedule, const DissolveClip *clip)
{
  const DissolveClip *next = dissolve_schedule_next (schedule, clip);
  const DissolveTime wanted =
      clip->wanted_overlap + (next ? next->wanted_overlap : 0);

  return wanted <= clip->length ? 1 : (gdouble) clip->length / (gdouble) wanted;
}

static void
place_after (const DissolveSchedule *schedule, const DissolveClip *before,
    DissolveClip *clip)
{
  const gdouble share = MIN (
      overlap_fraction (schedule, before), overlap_fraction (schedule, clip));
  /* At most two clips show at once: one burn ends before the next begins. */
  const DissolveTime unburnt = MAX (before->length - before->overlap, 0);
  const DissolveTime earliest = later_by (before->start, before->overlap);

  clip->overlap =
      MIN ((DissolveTime) ((gdouble) clip->wanted_overlap * share), unburnt);
  clip->start = before->length == NEVER
      ? NEVER
      : later_by (earliest,
            MAX (unburnt, before->min_length - before->overlap) -
                clip->overlap);

  /* If the video ends before its burn is due, the burn begins there. */
  clip->start = CLAMP (
      later_by (before->start, before->actual_length), earliest, clip->start);

  /* A clip that is added after its start time still plays from its
   * beginning. */
  if (schedule->has_played && clip->start <= schedule->played.instant)
    clip->start = schedule->played.end;
}

void
dissolve_schedule_lay_out (DissolveSchedule *schedule)
{
  const DissolveClip *before = NULL;

  for (DissolveClip *clip = NULL;
       (clip = dissolve_schedule_next (schedule, clip)); before = clip) {
    if (clip->pin)
      continue;
    if (schedule->is_reel && before) {
      place_after (schedule, before, clip);
    } else {
      clip->start = schedule->is_reel ? schedule->origin : clip->delay;
      clip->overlap = clip->wanted_overlap = 0;
    }
  }
}

DissolveTime
dissolve_schedule_clip_time (const DissolveSchedule *schedule,
    const DissolveClip *clip, DissolveTime time)
{
  return clip->is_live ? time - schedule->running_origin
                       : time - clip->start + clip->first;
}

DissolveScene
dissolve_schedule_scene (
    const DissolveSchedule *schedule, const DissolveFrameInterval *interval)
{
  DissolveScene scene = { .b = dissolve_schedule_next (schedule, NULL) };

  if (!scene.b)
    return scene;
  for (DissolveClip *next;
       (next = dissolve_schedule_next (schedule, scene.b)) &&
       next->start <= interval->instant;)
    scene = (DissolveScene){ .a = scene.b, .b = next };
  if (!scene.a && scene.b->pin != DISSOLVE_PIN_PERMANENT)
    return (DissolveScene){ .a = scene.b,
      .b = dissolve_schedule_next (schedule, scene.b) };

  const DissolveTime elapsed = interval->start - scene.b->start;
  if (scene.b->overlap == 0 || elapsed >= scene.b->overlap - TIME_TOLERANCE)
    scene.progress = 1;
  else if (elapsed > TIME_TOLERANCE)
    scene.progress = (gdouble) (elapsed - elapsed % TIME_TOLERANCE) /
        (gdouble) scene.b->overlap;
  return scene;
}

gboolean
dissolve_scene_is_past (const DissolveScene *scene, const DissolveClip *clip)
{
  return clip->is_skipped ||
      clip < (scene->a && scene->progress < 1 ? scene->a : scene->b);
}

DissolveTime
dissolve_schedule_burn_start (const DissolveSchedule *schedule,
    const DissolveFrameInterval *interval, gboolean is_forward)
{
  const DissolveScene scene = dissolve_schedule_scene (schedule, interval);

  if (!scene.b)
    return NEVER;

  const DissolveClip *next = dissolve_schedule_next (schedule, scene.b);
  return is_forward && scene.progress == 1 && next ? next->start
                                                   : scene.b->start;
}

static DissolveTime
end_of (const DissolveSchedule *schedule, const DissolveClip *clip,
    gboolean is_certain)
{
  const DissolveTime length = is_certain || clip->actual_length != NEVER
      ? clip->actual_length
      : clip->length;
  /* A still image with no duration is shown unburned for one frame. */
  const DissolveTime least =
      clip->overlap + (clip->length == NEVER ? schedule->frame_duration : 0);

  return length == NEVER
      ? NEVER
      : later_by (
            clip->start, schedule->is_reel ? MAX (length, least) : length);
}

static DissolveTime
end_of_all (const DissolveSchedule *schedule, gboolean is_certain)
{
  const DissolveClip *clip = NULL;
  DissolveTime end = schedule->clips->len > 0 ? 0 : NEVER;

  if (schedule->is_reel)
    clip = last_clip (schedule);
  else if (schedule->end_clip >= 0)
    clip = dissolve_schedule_find (schedule, (guint) schedule->end_clip);
  if (clip)
    return end_of (schedule, clip, is_certain);

  FOR_EACH_CLIP (clip, schedule)
    end = MAX (end, end_of (schedule, clip, is_certain));
  return end;
}

DissolveTime
dissolve_schedule_duration (const DissolveSchedule *schedule)
{
  return end_of_all (schedule, FALSE);
}

DissolveTime
dissolve_schedule_end (const DissolveSchedule *schedule)
{
  return end_of_all (schedule, TRUE);
}

void
dissolve_schedule_play (
    DissolveSchedule *schedule, const DissolveFrameInterval *interval)
{
  schedule->has_played = TRUE;
  schedule->played = *interval;
  pin_started_clips (schedule);
  drop_past_clips (schedule);
}

void
dissolve_schedule_pin (DissolveClip *clip, DissolveTime start)
{
  clip->pin = DISSOLVE_PIN_TAKEN;
  clip->start = clip->take_time = start;
}

void
dissolve_schedule_take (DissolveSchedule *schedule, DissolveClip *clip,
    const DissolveFrameInterval *interval, DissolveTime overlap)
{
  for (DissolveClip *passed = clip_at (schedule, 0); passed <= clip; passed++) {
    if (passed->pin >= DISSOLVE_PIN_TAKEN)
      continue;
    passed->is_skipped = passed != clip && passed->start > interval->instant;
    passed->pin = DISSOLVE_PIN_TAKEN;
    passed->take_time = interval->start;
  }
  clip->start = interval->start;
  clip->overlap = clip->wanted_overlap = overlap;
}

gboolean
dissolve_schedule_is_complete (
    const DissolveSchedule *schedule, DissolveTime from, DissolveTime to)
{
  for (const DissolveClip *clip = NULL;
       (clip = dissolve_schedule_next (schedule, clip));) {
    const DissolveClip *next = dissolve_schedule_next (schedule, clip);

    if (clip->pin == DISSOLVE_PIN_PERMANENT &&
        from < clip->start + clip->overlap - TIME_TOLERANCE)
      return FALSE;
    if (!clip->input && clip->start < to &&
        (!next ||
            from < later_by (next->start, next->overlap) - TIME_TOLERANCE))
      return FALSE;
  }
  return TRUE;
}

void
dissolve_schedule_seek (DissolveSchedule *schedule, DissolveTime time)
{
  DissolveClip *clip;

  schedule->has_played = FALSE;
  schedule->played = (DissolveFrameInterval){ time, time, time };
  FOR_EACH_CLIP (clip, schedule) {
    if (clip->pin == DISSOLVE_PIN_PLAYED ||
        (clip->pin == DISSOLVE_PIN_TAKEN &&
            time <= clip->take_time + TIME_TOLERANCE)) {
      clip->pin = DISSOLVE_PIN_NONE;
      clip->is_skipped = FALSE;
    }
  }
}

void
dissolve_schedule_reset (DissolveSchedule *schedule)
{
  for (guint i = schedule->clips->len; i-- > 0;) {
    DissolveClip *clip = clip_at (schedule, i);

    if (clip->input)
      *clip = clip_new (clip->number, clip->input);
    else
      g_array_remove_index (schedule->clips, i);
  }
  *schedule = (DissolveSchedule){ schedule->clips, .end_clip = -1 };
}
