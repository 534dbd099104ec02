/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "extent.h"

G_BEGIN_DECLS

/* The transition's timeline: which inputs show at a time of the output, at
 * which of their own times, and how far the burn has come. It is arithmetic
 * alone, with no pads, locks or GL. */

/* One frame of the output. */
typedef struct
{
  GstClockTimeDiff start, end;
  GstClockTimeDiff instant; /* the input frames that span it are shown */
} GstDissolveSlot;

/* Why a clip no longer moves when those before it change. */
typedef enum
{
  GST_DISSOLVE_PIN_NONE,
  GST_DISSOLVE_PIN_PLAYED, /* until the next seek */
  GST_DISSOLVE_PIN_TAKEN, /* until a seek to the take or before it */
  GST_DISSOLVE_PIN_FOR_GOOD, /* those before it are forgotten */
} GstDissolvePin;

typedef struct
{
  guint number;
  gpointer input; /* the caller's; NULL once its pad is released */

  GstClockTimeDiff first; /* its own time at its start */
  GstClockTimeDiff length;
  GstClockTimeDiff last_length; /* its length if it is to end the output */
  GstClockTimeDiff delay; /* side by side */
  GstClockTimeDiff wanted_overlap; /* in a reel */
  gboolean is_open_ended; /* its length came too late to be overlapped */
  gboolean is_live; /* its own time is the running time, wherever it starts */

  /* The schedule's answers. */
  GstClockTimeDiff start, overlap;
  GstDissolvePin pin;
  GstClockTimeDiff take_time; /* of the take that pinned it */
  gboolean is_skipped;
} GstDissolveClip;

typedef struct
{
  GArray *clips; /* in the order of their numbers */
  gboolean is_reel; /* one after another, and not side by side */
  gint64
      decider; /* side by side, the number that ends the output; -1 for all */
  GstClockTimeDiff origin; /* where the output begins */
  GstClockTimeDiff frame_duration;
  GstClockTimeDiff running_origin; /* the time whose running time is 0 */

  gboolean has_played; /* since the last seek */
  GstDissolveSlot played; /* the latest frame, or where that seek went */
} GstDissolveSchedule;

/* What a reel shows. Either clip may be NULL. */
typedef struct
{
  GstDissolveClip *a, *b;
  gdouble progress;
} GstDissolveScene;

#define GST_DISSOLVE_FOR_EACH_CLIP(clip, schedule) \
  for (guint clip##_index = 0; clip##_index < (schedule)->clips->len && \
       ((clip) = &g_array_index ( \
            (schedule)->clips, GstDissolveClip, clip##_index)); \
       clip##_index++)

void gst_dissolve_schedule_init (GstDissolveSchedule *schedule);
GstDissolveSchedule gst_dissolve_schedule_copy (
    const GstDissolveSchedule *schedule);
void gst_dissolve_schedule_clear (GstDissolveSchedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    GstDissolveSchedule, gst_dissolve_schedule_clear)

/* Adding or removing a clip invalidates pointers to the others. One that is
 * added before the clip on screen is skipped. */
GstDissolveClip *gst_dissolve_schedule_add (
    GstDissolveSchedule *schedule, guint number, gpointer input);
/* A clip that a reel has begun keeps its place, as those after it count on it.
 */
void gst_dissolve_schedule_remove (
    GstDissolveSchedule *schedule, GstDissolveClip *clip);
GstDissolveClip *gst_dissolve_schedule_find (
    const GstDissolveSchedule *schedule, guint number);

/* Works out each start and overlap. Call it after any change. */
void gst_dissolve_schedule_lay_out (GstDissolveSchedule *schedule);

GstClockTimeDiff gst_dissolve_schedule_own_time (
    const GstDissolveSchedule *schedule, const GstDissolveClip *clip,
    GstClockTimeDiff time);
GstDissolveScene gst_dissolve_schedule_scene (
    const GstDissolveSchedule *schedule, const GstDissolveSlot *slot);
/* Whether a reel that shows this scene has no more use for the clip. */
gboolean gst_dissolve_scene_is_past (
    const GstDissolveScene *scene, const GstDissolveClip *clip);

/* When the burn that a reel shows began. Between burns it is the one that play
 * comes to next, if there is one. */
GstClockTimeDiff gst_dissolve_schedule_burn_start (
    const GstDissolveSchedule *schedule, const GstDissolveSlot *slot,
    gboolean is_forward);

/* The end that the lengths promise, and the end as far as it is certain. */
GstClockTimeDiff gst_dissolve_schedule_duration (
    const GstDissolveSchedule *schedule);
GstClockTimeDiff gst_dissolve_schedule_end (
    const GstDissolveSchedule *schedule);

/* Pins what has begun, so that no later change makes the picture jump. */
void gst_dissolve_schedule_play (
    GstDissolveSchedule *schedule, const GstDissolveSlot *slot);
/* Makes a reel skip ahead to a clip that has not begun. */
void gst_dissolve_schedule_take (GstDissolveSchedule *schedule,
    GstDissolveClip *clip, const GstDissolveSlot *slot,
    GstClockTimeDiff overlap);

/* FALSE if a removed clip would show between the two times. */
gboolean gst_dissolve_schedule_is_whole (const GstDissolveSchedule *schedule,
    GstClockTimeDiff from, GstClockTimeDiff to);
void gst_dissolve_schedule_seek (
    GstDissolveSchedule *schedule, GstClockTimeDiff time);
/* Forgets all but the clips that have an input. */
void gst_dissolve_schedule_reset (GstDissolveSchedule *schedule);

G_END_DECLS
