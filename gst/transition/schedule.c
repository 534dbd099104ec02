/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "schedule.h"

#define NEVER GST_DISSOLVE_NEVER
#define FOR_EACH_CLIP GST_DISSOLVE_FOR_EACH_CLIP

/* Times are rounded to nanoseconds, so a frame that is meant to fall on an end
 * of a burn can fall just beside it. */
#define TIME_TOLERANCE ((GstClockTimeDiff) GST_USECOND)

static GstDissolveClip *
clip_at (const GstDissolveSchedule *schedule, guint index)
{
  return &g_array_index (schedule->clips, GstDissolveClip, index);
}

static guint
index_of (const GstDissolveSchedule *schedule, const GstDissolveClip *clip)
{
  return (guint) (clip - clip_at (schedule, 0));
}

/* The next clip that is not skipped, or the first if `clip` is NULL. */
static GstDissolveClip *
clip_after (const GstDissolveSchedule *schedule, const GstDissolveClip *clip)
{
  for (guint i = clip ? index_of (schedule, clip) + 1 : 0;
       i < schedule->clips->len; i++)
    if (!clip_at (schedule, i)->is_skipped)
      return clip_at (schedule, i);
  return NULL;
}

static GstDissolveClip *
last_clip (const GstDissolveSchedule *schedule)
{
  for (guint i = schedule->clips->len; i-- > 0;)
    if (!clip_at (schedule, i)->is_skipped)
      return clip_at (schedule, i);
  return NULL;
}

static GstClockTimeDiff
later_by (GstClockTimeDiff time, GstClockTimeDiff span)
{
  return MIN (time + span, NEVER);
}

void
gst_dissolve_schedule_init (GstDissolveSchedule *schedule)
{
  *schedule = (GstDissolveSchedule){
    .clips = g_array_new (FALSE, FALSE, sizeof (GstDissolveClip)),
    .decider = -1,
  };
}

GstDissolveSchedule
gst_dissolve_schedule_copy (const GstDissolveSchedule *schedule)
{
  GstDissolveSchedule copy = *schedule;

  copy.clips = g_array_copy (schedule->clips);
  return copy;
}

void
gst_dissolve_schedule_clear (GstDissolveSchedule *schedule)
{
  g_clear_pointer (&schedule->clips, g_array_unref);
}

static GstDissolveClip
clip_new (guint number, gpointer input)
{
  return (GstDissolveClip){ number, input, .length = NEVER,
    .last_length = NEVER, .start = NEVER };
}

GstDissolveClip *
gst_dissolve_schedule_add (
    GstDissolveSchedule *schedule, guint number, gpointer input)
{
  GstDissolveClip clip = clip_new (number, input);
  guint index = schedule->clips->len;

  for (; index > 0 && clip_at (schedule, index - 1)->number > number; index--) {
    const GstDissolveClip *later = clip_at (schedule, index - 1);

    if (schedule->is_reel && later->pin) {
      clip.is_skipped = TRUE;
      clip.pin = GST_DISSOLVE_PIN_TAKEN;
      clip.take_time = later->start;
    }
  }
  g_array_insert_val (schedule->clips, index, clip);
  return clip_at (schedule, index);
}

/* Keeps a reel of any length in the memory of a few clips. */
static void
forget_the_past (GstDissolveSchedule *schedule)
{
  while (schedule->clips->len > 0 && !clip_at (schedule, 0)->input) {
    GstDissolveClip *gone = clip_at (schedule, 0),
                    *next = clip_after (schedule, gone);

    if (!gone->is_skipped) {
      if (!next || !next->pin)
        return;
      next->pin = GST_DISSOLVE_PIN_FOR_GOOD;
    }
    g_array_remove_index (schedule->clips, 0);
  }
}

static void
pin_what_has_begun (GstDissolveSchedule *schedule)
{
  GstDissolveClip *clip;

  FOR_EACH_CLIP (clip, schedule)
    if (!clip->pin && clip->start <= schedule->played.instant)
      clip->pin = GST_DISSOLVE_PIN_PLAYED;
}

void
gst_dissolve_schedule_remove (
    GstDissolveSchedule *schedule, GstDissolveClip *clip)
{
  if (schedule->is_reel && schedule->played.instant > schedule->origin)
    pin_what_has_begun (schedule);
  if (!schedule->is_reel || !clip->pin || clip->is_skipped) {
    g_array_remove_index (schedule->clips, index_of (schedule, clip));
    return;
  }

  const GstDissolveClip *next = clip_after (schedule, clip);
  clip->input = NULL;
  if (!next || !next->pin) {
    clip->length = clip->last_length =
        CLAMP (schedule->played.end - clip->start, 0, clip->length);
    clip->is_open_ended = TRUE;
  }
  forget_the_past (schedule);
}

GstDissolveClip *
gst_dissolve_schedule_find (const GstDissolveSchedule *schedule, guint number)
{
  GstDissolveClip *clip;

  FOR_EACH_CLIP (clip, schedule)
    if (clip->input && clip->number == number)
      return clip;
  return NULL;
}

/* The share of the overlaps at its two ends that a clip has room for. */
static gdouble
room_in (const GstDissolveSchedule *schedule, const GstDissolveClip *clip)
{
  const GstDissolveClip *next = clip_after (schedule, clip);
  const GstClockTimeDiff wanted =
      clip->wanted_overlap + (next ? next->wanted_overlap : 0);

  return clip->is_open_ended || wanted <= clip->length
      ? 1
      : (gdouble) clip->length / (gdouble) wanted;
}

static void
follow (const GstDissolveSchedule *schedule, const GstDissolveClip *before,
    GstDissolveClip *clip)
{
  const gdouble share =
      MIN (room_in (schedule, before), room_in (schedule, clip));
  /* Never three on screen: one burn is over before the next begins. */
  const GstClockTimeDiff unburnt = MAX (before->length - before->overlap, 0);
  const GstClockTimeDiff earliest = later_by (before->start, before->overlap);

  clip->overlap = (GstClockTimeDiff) ((gdouble) clip->wanted_overlap * share);
  if (before->length == NEVER) {
    clip->start = NEVER;
  } else if (before->is_open_ended) {
    clip->start = later_by (earliest, unburnt);
  } else {
    clip->overlap = MIN (clip->overlap, unburnt);
    clip->start = later_by (earliest, unburnt - clip->overlap);
  }

  /* One that comes too late for its place still plays from its beginning. */
  if (schedule->has_played && clip->start <= schedule->played.instant)
    clip->start = schedule->played.end;
}

void
gst_dissolve_schedule_lay_out (GstDissolveSchedule *schedule)
{
  const GstDissolveClip *before = NULL;

  for (GstDissolveClip *clip = NULL; (clip = clip_after (schedule, clip));
       before = clip) {
    if (clip->pin)
      continue;
    if (schedule->is_reel && before) {
      follow (schedule, before, clip);
    } else {
      clip->start = schedule->is_reel ? schedule->origin : clip->delay;
      clip->overlap = clip->wanted_overlap = 0;
    }
  }
}

GstClockTimeDiff
gst_dissolve_schedule_own_time (const GstDissolveSchedule *schedule,
    const GstDissolveClip *clip, GstClockTimeDiff time)
{
  return clip->is_live ? time - schedule->running_origin
                       : time - clip->start + clip->first;
}

GstDissolveScene
gst_dissolve_schedule_scene (
    const GstDissolveSchedule *schedule, const GstDissolveSlot *slot)
{
  GstDissolveScene scene = { .b = clip_after (schedule, NULL) };

  if (!scene.b)
    return scene;
  for (GstDissolveClip *next;
       (next = clip_after (schedule, scene.b)) && next->start <= slot->instant;)
    scene = (GstDissolveScene){ .a = scene.b, .b = next };
  if (!scene.a && scene.b->pin != GST_DISSOLVE_PIN_FOR_GOOD)
    return (
        GstDissolveScene){ .a = scene.b, .b = clip_after (schedule, scene.b) };

  const GstClockTimeDiff elapsed = slot->start - scene.b->start;
  if (scene.b->overlap == 0 || elapsed >= scene.b->overlap - TIME_TOLERANCE)
    scene.progress = 1;
  else if (elapsed > TIME_TOLERANCE)
    scene.progress = (gdouble) (elapsed - elapsed % TIME_TOLERANCE) /
        (gdouble) scene.b->overlap;
  return scene;
}

gboolean
gst_dissolve_scene_is_past (
    const GstDissolveScene *scene, const GstDissolveClip *clip)
{
  return clip->is_skipped ||
      clip < (scene->a && scene->progress < 1 ? scene->a : scene->b);
}

GstClockTimeDiff
gst_dissolve_schedule_burn_start (const GstDissolveSchedule *schedule,
    const GstDissolveSlot *slot, gboolean is_forward)
{
  const GstDissolveScene scene = gst_dissolve_schedule_scene (schedule, slot);

  if (!scene.b)
    return NEVER;

  const GstDissolveClip *next = clip_after (schedule, scene.b);
  return is_forward && scene.progress == 1 && next ? next->start
                                                   : scene.b->start;
}

static GstClockTimeDiff
end_of (const GstDissolveSchedule *schedule, const GstDissolveClip *clip,
    gboolean is_certain)
{
  const GstClockTimeDiff length = is_certain ? clip->last_length : clip->length;
  /* A still that is given no duration is seen whole once. */
  const GstClockTimeDiff least =
      clip->overlap + (clip->is_open_ended ? schedule->frame_duration : 0);

  return length == NEVER
      ? NEVER
      : later_by (
            clip->start, schedule->is_reel ? MAX (length, least) : length);
}

static GstClockTimeDiff
end_of_all (const GstDissolveSchedule *schedule, gboolean is_certain)
{
  const GstDissolveClip *clip = NULL;
  GstClockTimeDiff end = schedule->clips->len > 0 ? 0 : NEVER;

  if (schedule->is_reel)
    clip = last_clip (schedule);
  else if (schedule->decider >= 0)
    clip = gst_dissolve_schedule_find (schedule, (guint) schedule->decider);
  if (clip)
    return end_of (schedule, clip, is_certain);

  FOR_EACH_CLIP (clip, schedule)
    end = MAX (end, end_of (schedule, clip, is_certain));
  return end;
}

GstClockTimeDiff
gst_dissolve_schedule_duration (const GstDissolveSchedule *schedule)
{
  return end_of_all (schedule, FALSE);
}

GstClockTimeDiff
gst_dissolve_schedule_end (const GstDissolveSchedule *schedule)
{
  return end_of_all (schedule, TRUE);
}

void
gst_dissolve_schedule_play (
    GstDissolveSchedule *schedule, const GstDissolveSlot *slot)
{
  schedule->has_played = TRUE;
  schedule->played = *slot;
  pin_what_has_begun (schedule);
  forget_the_past (schedule);
}

void
gst_dissolve_schedule_take (GstDissolveSchedule *schedule,
    GstDissolveClip *clip, const GstDissolveSlot *slot,
    GstClockTimeDiff overlap)
{
  for (GstDissolveClip *passed = clip_at (schedule, 0); passed <= clip;
       passed++) {
    if (passed->pin >= GST_DISSOLVE_PIN_TAKEN)
      continue;
    passed->is_skipped = passed != clip && passed->start > slot->instant;
    passed->pin = GST_DISSOLVE_PIN_TAKEN;
    passed->take_time = slot->start;
  }
  clip->start = slot->start;
  clip->overlap = clip->wanted_overlap = overlap;
}

gboolean
gst_dissolve_schedule_is_whole (const GstDissolveSchedule *schedule,
    GstClockTimeDiff from, GstClockTimeDiff to)
{
  for (const GstDissolveClip *clip = NULL;
       (clip = clip_after (schedule, clip));) {
    const GstDissolveClip *next = clip_after (schedule, clip);

    if (clip->pin == GST_DISSOLVE_PIN_FOR_GOOD &&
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
gst_dissolve_schedule_seek (
    GstDissolveSchedule *schedule, GstClockTimeDiff time)
{
  GstDissolveClip *clip;

  schedule->has_played = FALSE;
  schedule->played = (GstDissolveSlot){ time, time, time };
  FOR_EACH_CLIP (clip, schedule) {
    if (clip->pin == GST_DISSOLVE_PIN_PLAYED ||
        (clip->pin == GST_DISSOLVE_PIN_TAKEN &&
            time <= clip->take_time + TIME_TOLERANCE)) {
      clip->pin = GST_DISSOLVE_PIN_NONE;
      clip->is_skipped = FALSE;
    }
  }
}

void
gst_dissolve_schedule_reset (GstDissolveSchedule *schedule)
{
  for (guint i = schedule->clips->len; i-- > 0;) {
    GstDissolveClip *clip = clip_at (schedule, i);

    if (clip->input)
      *clip = clip_new (clip->number, clip->input);
    else
      g_array_remove_index (schedule->clips, i);
  }
  *schedule = (GstDissolveSchedule){ schedule->clips, .decider = -1 };
}
