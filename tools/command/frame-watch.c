/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame-watch.h"

#include "report.h"

/* Packets come out of order by less than this. */
#define SHORTEST_HOLE (GST_SECOND / 3)

typedef struct
{
  const Clip *clip;
  GstSegment segment;
  guint32 segment_seqnum;

  guint64 n_frames;
  GstClockTime first_timestamp;
  GstClockTime reached; /* in running time */
  gboolean has_warned;
} Watch;

static void
reach (Watch *watch, GstClockTime time)
{
  const Clip *clip = watch->clip;

  if (!GST_CLOCK_TIME_IS_VALID (time))
    return;
  if (time > watch->reached + clip->longest_step + SHORTEST_HOLE &&
      !watch->has_warned) {
    warn (clip->path, "it is damaged: the picture freezes from %.1f to %.1f s",
        (gdouble) (watch->reached - clip->origin) / GST_SECOND,
        (gdouble) (time - clip->origin) / GST_SECOND);
    watch->has_warned = TRUE;
  }
  watch->reached = MAX (watch->reached, time);
}

static GstBuffer *
watch_frame (Watch *watch, GstBuffer *frame)
{
  const GstVideoInfo *video = &watch->clip->video;

  if (watch->n_frames == 0)
    watch->first_timestamp = GST_BUFFER_PTS (frame);
  if (watch->clip->is_timed_by_count &&
      GST_CLOCK_TIME_IS_VALID (watch->first_timestamp)) {
    frame = gst_buffer_make_writable (frame);
    GST_BUFFER_PTS (frame) = watch->first_timestamp +
        gst_util_uint64_scale (
            watch->n_frames, GST_SECOND * video->fps_d, video->fps_n);
  }
  watch->n_frames++;
  reach (watch,
      gst_segment_to_running_time (
          &watch->segment, GST_FORMAT_TIME, GST_BUFFER_PTS (frame)));
  return frame;
}

static GstEvent *
watch_event (Watch *watch, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (event, &watch->segment);
    watch->segment_seqnum = gst_event_get_seqnum (event);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_EOS && watch->n_frames > 0) {
    if (GST_CLOCK_TIME_IS_VALID (watch->first_timestamp))
      reach (watch, watch->clip->last_frame);
    /* With another number, as tsdemux gives it, the transition would take it
     * for the application's, and end the reel rather than hold the frame. */
    event = gst_event_make_writable (event);
    gst_event_set_seqnum (event, watch->segment_seqnum);
  }
  return event;
}

static GstPadProbeReturn
on_data (GstPad *pad, GstPadProbeInfo *probe, gpointer watch)
{
  if (GST_IS_BUFFER (probe->data))
    probe->data = watch_frame (watch, probe->data);
  else
    probe->data = watch_event (watch, probe->data);
  return GST_PAD_PROBE_OK;
}

void
frame_watch_add (GstPad *pad, const Clip *clip)
{
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ .clip = clip, .reached = clip->origin };
  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, on_data,
      watch, g_free);
}
