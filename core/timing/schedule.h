/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition's schedule: which inputs show at a given output time, at which
 * of their own times, and how far the burn has come. In a reel, clips play one
 * after another and overlap in burns. Otherwise they play side by side. This
 * file has no pads, locks or GL. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* In nanoseconds. */
typedef gint64 DissolveTime;

/* A time that is not known, or that never comes. Adding two does not
 * overflow. */
#define DISSOLVE_NEVER (G_MAXINT64 / 2)

/* One frame of the output. */
typedef struct
{
  DissolveTime start, end;
  DissolveTime instant; /* the input frames at this time are shown */
} DissolveFrameInterval;

/* A pinned clip keeps its start when earlier clips change. This says why it is
 * pinned. */
typedef enum
{
  DISSOLVE_PIN_NONE,
  DISSOLVE_PIN_PLAYED, /* it has begun; pinned until the next seek */
  DISSOLVE_PIN_TAKEN, /* by a take; pinned until a seek to or before it */
  DISSOLVE_PIN_PERMANENT, /* the clips before it were dropped */
} DissolvePin;

typedef struct
{
  guint number;
  gpointer input; /* the caller's data; NULL once the clip is removed */

  DissolveTime first; /* the input's own time at the clip's start */
  DissolveTime length; /* as it is stated, which decides where burns begin */
  DissolveTime min_length; /* delays its burn, if that length is too short */
  DissolveTime actual_length; /* known only when its end has been seen */
  DissolveTime delay; /* its start, when clips play side by side */
  DissolveTime wanted_overlap; /* in a reel */
  gboolean is_live; /* it follows the running time, whatever its start */

  /* The schedule computes these. */
  DissolveTime start, overlap;
  DissolvePin pin;
  DissolveTime take_time; /* of the take that pinned it */
  gboolean is_skipped;
} DissolveClip;

typedef struct
{
  GArray *clips; /* in the order of their numbers */
  gboolean is_reel; /* clips play one after another, not side by side */
  /* When clips play side by side, the number of the clip that ends the output,
   * or -1 to wait for all of them. */
  gint64 end_clip;
  DissolveTime origin; /* where the output begins */
  DissolveTime frame_duration;
  DissolveTime running_origin; /* the time whose running time is 0 */

  gboolean has_played; /* since the last seek */
  DissolveFrameInterval played; /* the latest frame, or where that seek went */
} DissolveSchedule;

/* What a reel shows. Either clip may be NULL. */
typedef struct
{
  DissolveClip *a, *b;
  gdouble progress;
} DissolveScene;

#define DISSOLVE_FOR_EACH_CLIP(clip, schedule) \
  for (guint clip##_index = 0; clip##_index < (schedule)->clips->len && \
       ((clip) = &g_array_index ( \
            (schedule)->clips, DissolveClip, clip##_index)); \
       clip##_index++)

void dissolve_schedule_init (DissolveSchedule *schedule);
DissolveSchedule dissolve_schedule_copy (const DissolveSchedule *schedule);
void dissolve_schedule_clear (DissolveSchedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveSchedule, dissolve_schedule_clear)

/* Adding or removing a clip invalidates pointers to the others. In a reel, a
 * clip that is added before the one on screen is skipped. */
DissolveClip *dissolve_schedule_add (
    DissolveSchedule *schedule, guint number, gpointer input);
/* A clip that has begun in a reel keeps its place, as the later clips' times
 * depend on it. */
void dissolve_schedule_remove (DissolveSchedule *schedule, DissolveClip *clip);
DissolveClip *dissolve_schedule_find (
    const DissolveSchedule *schedule, guint number);

/* The next clip that is not skipped, or the first if `clip` is NULL. */
DissolveClip *dissolve_schedule_next (
    const DissolveSchedule *schedule, const DissolveClip *clip);

/* Works out each start and overlap. Call it after any change. */
void dissolve_schedule_lay_out (DissolveSchedule *schedule);

DissolveTime dissolve_schedule_clip_time (const DissolveSchedule *schedule,
    const DissolveClip *clip, DissolveTime time);
DissolveScene dissolve_schedule_scene (
    const DissolveSchedule *schedule, const DissolveFrameInterval *interval);
/* Whether a reel that shows this scene has no more use for the clip. */
gboolean dissolve_scene_is_past (
    const DissolveScene *scene, const DissolveClip *clip);

/* The start time of the burn that a reel shows. Between burns, it is that of
 * the next burn in the direction of play, if there is one. */
DissolveTime dissolve_schedule_burn_start (const DissolveSchedule *schedule,
    const DissolveFrameInterval *interval, gboolean is_forward);

/* The output's end: first as the stated lengths predict it, and then as far as
 * it is certain. */
DissolveTime dissolve_schedule_duration (const DissolveSchedule *schedule);
DissolveTime dissolve_schedule_end (const DissolveSchedule *schedule);

/* Records a frame as played. It pins the clips that have begun, so that no
 * later change makes the video jump. */
void dissolve_schedule_play (
    DissolveSchedule *schedule, const DissolveFrameInterval *interval);
/* Makes a reel skip ahead to a clip that has not begun. */
void dissolve_schedule_take (DissolveSchedule *schedule, DissolveClip *clip,
    const DissolveFrameInterval *interval, DissolveTime overlap);

/* Fixes a clip's start, until a seek to or before that time. */
void dissolve_schedule_pin (DissolveClip *clip, DissolveTime start);

/* FALSE if a removed clip would show between the two times. */
gboolean dissolve_schedule_is_complete (
    const DissolveSchedule *schedule, DissolveTime from, DissolveTime to);
void dissolve_schedule_seek (DissolveSchedule *schedule, DissolveTime time);
/* Resets the schedule, and keeps only the clips that have an input. */
void dissolve_schedule_reset (DissolveSchedule *schedule);

G_END_DECLS
