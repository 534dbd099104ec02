/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "debug.h"
#include "input.h"
#include "matte.h"
#include "playhead.h"
#include "qos.h"
#include "switcher.h"
#include "timeline.h"

G_BEGIN_DECLS

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* The state that the parts of the timeline share. The locks are taken in the
 * order seek_lock, output_lock, the base class's, lock, any object's. */
typedef struct
{
  GstGLDissolveTimeline *element;

  GMutex seek_lock; /* held while seeks are sent to the inputs */
  GMutex output_lock; /* held while a frame is made and pushed */

  /* Under output_lock, or for the streaming thread alone. */
  GstVideoInfo info;
  DissolveOrientation told_turn;
  gboolean needs_caps, has_tried_caps;

  /* The rest is under this. No event, query or message leaves while it is held.
   */
  GMutex lock;
  GCond changed;
  guint n_changes;
  GQueue outbox; /* of messages */

  DissolveSchedule schedule; /* its inputs are GstDissolveInput */
  GstDissolveMatte matte;
  GstDissolvePlayhead playhead;
  GstDissolveSwitcher switcher;
  GstDissolveQos qos;
  GstDissolveWish wish;
  GstClockTimeDiff told_duration;
  GstClockTimeDiff take_time; /* of the frame that the last take began with */

  gboolean is_running; /* its source pad is active */
  gboolean is_live;
  gboolean has_inputs; /* enough of them have been linked to begin */
  gboolean has_origin;
  gboolean has_chosen_mode; /* reel or not, until the next seek */
  gboolean needs_segment;
  guint64 n_frames_made;
  GstFlowReturn halted_by; /* OK while it plays */
  gboolean has_sent_eos;

  guint n_flush_starts; /* that are in the base class, which may stop the thread
                         */
  gboolean is_flush_ours;
  gboolean is_seeking, is_repairing;
  guint32 seek_seqnum, segment_seqnum;
  GstSeekFlags seek_flags;

  gboolean is_told_to_end;
  GstDissolveInput *scout; /* see ending.c */
} GstDissolveShow;

#define GST_DISSOLVE_FOR_EACH_INPUT(input_, clip, schedule) \
  DISSOLVE_FOR_EACH_CLIP (clip, schedule) \
    if (((input_) = (clip)->input))

/* The same for the show's own schedule, and then the matte. */
#define GST_DISSOLVE_FOR_ALL_INPUTS(input_, show) \
  for (guint input_##_index = 0; \
       input_##_index <= (show)->schedule.clips->len; input_##_index++) \
    if (((input_) = gst_dissolve_show_input_at (show, input_##_index)))

static inline GstDissolveInput *
gst_dissolve_show_input_at (const GstDissolveShow *show, guint index)
{
  const GArray *clips = show->schedule.clips;

  return index < clips->len ? g_array_index (clips, DissolveClip, index).input
                            : show->matte.input;
}

void gst_dissolve_show_init (
    GstDissolveShow *show, GstGLDissolveTimeline *element);
void gst_dissolve_show_clear (GstDissolveShow *show);
GstDissolveShow *gst_dissolve_show_of (gpointer element);

/* Unlocks, and posts the messages that have been left in the outbox. */
void gst_dissolve_show_unlock (GstDissolveShow *show);

/* Asks upstream for durations. Hold no lock. */
void gst_dissolve_show_measure (GstDissolveShow *show, gboolean measures_all);
/* Whether sink_0 and sink_1 are linked, or any pad of a reel. With a matte
 * there need be no sink_1. Gives the name of one that is not, or NULL. Hold no
 * lock. */
const gchar *gst_dissolve_show_find_missing_input (GstDissolveShow *show);

/* The rest need the lock. */

void gst_dissolve_show_reset (GstDissolveShow *show);
/* Makes the streaming thread look again. */
void gst_dissolve_show_wake (GstDissolveShow *show);

void gst_dissolve_show_post (GstDissolveShow *show, GstMessage *message);
void gst_dissolve_show_report (GstDissolveShow *show, GstMessageType type,
    GQuark domain, gint code, const gchar *format, ...) G_GNUC_PRINTF (5, 6);

GstDissolveOrders gst_dissolve_show_get_orders (GstDissolveShow *show);
GstDissolveInput *gst_dissolve_show_find_input (
    GstDissolveShow *show, gconstpointer pad);
/* Another input that carries the same stream, as after a tee, or NULL. */
GstDissolveInput *gst_dissolve_show_find_twin (
    GstDissolveShow *show, const GstDissolveInput *input);

/* Tells a schedule what the properties and inputs now say, and lays it out. */
void gst_dissolve_show_plan (GstDissolveShow *show, DissolveSchedule *schedule,
    const GstDissolvePlayhead *playhead, gboolean chooses_mode);

/* Where the matte, which there must be, lies for the playhead's next frame. */
DissolveClip gst_dissolve_show_place_matte (GstDissolveShow *show,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead);

/* Begins a new segment wherever the playhead now is. */
void gst_dissolve_show_restart (GstDissolveShow *show);

G_END_DECLS
