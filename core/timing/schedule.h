/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* In nanoseconds. */
typedef gint64 DissolveTime;

/* A time that is not known, or that never comes. Two of them can be added. */
#define DISSOLVE_NEVER (G_MAXINT64 / 2)

/* The transition's timeline: which inputs show at a time of the output, at
 * which of their own times, and how far the burn has come. It is arithmetic
 * alone, with no pads, locks or GL. */

/* One frame of the output. */
typedef struct
{
  DissolveTime start, end;
  DissolveTime instant; /* the input frames that span it are shown */
} DissolveFrameInterval;

/* Why a clip no longer moves when those before it change. */
typedef enum
{
  DISSOLVE_PIN_NONE,
  DISSOLVE_PIN_PLAYED, /* until the next seek */
  DISSOLVE_PIN_TAKEN, /* until a seek to the take or before it */
  DISSOLVE_PIN_PERMANENT, /* those before it are forgotten */
} DissolvePin;

typedef struct
{
  guint number;
  gpointer input; /* the caller's; NULL once its pad is released */

  DissolveTime first; /* its own time at its start */
  DissolveTime length;
  DissolveTime last_length; /* its length if it is to end the output */
  DissolveTime delay; /* side by side */
  DissolveTime wanted_overlap; /* in a reel */
  gboolean is_open_ended; /* its length came too late to be overlapped */
  gboolean is_live; /* its own time is the running time, wherever it starts */

  /* The schedule's answers. */
  DissolveTime start, overlap;
  DissolvePin pin;
  DissolveTime take_time; /* of the take that pinned it */
  gboolean is_skipped;
} DissolveClip;

typedef struct
{
  GArray *clips; /* in the order of their numbers */
  gboolean is_reel; /* one after another, and not side by side */
  gint64
      end_clip; /* side by side, the number that ends the output; -1 for all */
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

/* Adding or removing a clip invalidates pointers to the others. One that is
 * added before the clip on screen is skipped. */
DissolveClip *dissolve_schedule_add (
    DissolveSchedule *schedule, guint number, gpointer input);
/* A clip that a reel has begun keeps its place, as those after it count on it.
 */
void dissolve_schedule_remove (DissolveSchedule *schedule, DissolveClip *clip);
DissolveClip *dissolve_schedule_find (
    const DissolveSchedule *schedule, guint number);

/* Works out each start and overlap. Call it after any change. */
void dissolve_schedule_lay_out (DissolveSchedule *schedule);

DissolveTime dissolve_schedule_clip_time (const DissolveSchedule *schedule,
    const DissolveClip *clip, DissolveTime time);
DissolveScene dissolve_schedule_scene (
    const DissolveSchedule *schedule, const DissolveFrameInterval *interval);
/* Whether a reel that shows this scene has no more use for the clip. */
gboolean dissolve_scene_is_past (
    const DissolveScene *scene, const DissolveClip *clip);

/* When the burn that a reel shows began. Between burns it is the one that play
 * comes to next, if there is one. */
DissolveTime dissolve_schedule_burn_start (const DissolveSchedule *schedule,
    const DissolveFrameInterval *interval, gboolean is_forward);

/* The end that the lengths promise, and the end as far as it is certain. */
DissolveTime dissolve_schedule_duration (const DissolveSchedule *schedule);
DissolveTime dissolve_schedule_end (const DissolveSchedule *schedule);

/* Pins what has begun, so that no later change makes the picture jump. */
void dissolve_schedule_play (
    DissolveSchedule *schedule, const DissolveFrameInterval *interval);
/* Makes a reel skip ahead to a clip that has not begun. */
void dissolve_schedule_take (DissolveSchedule *schedule, DissolveClip *clip,
    const DissolveFrameInterval *interval, DissolveTime overlap);

/* FALSE if a removed clip would show between the two times. */
gboolean dissolve_schedule_is_complete (
    const DissolveSchedule *schedule, DissolveTime from, DissolveTime to);
void dissolve_schedule_seek (DissolveSchedule *schedule, DissolveTime time);
/* Forgets all but the clips that have an input. */
void dissolve_schedule_reset (DissolveSchedule *schedule);

G_END_DECLS
