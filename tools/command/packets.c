/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "packets.h"

#include "chain.h"
#include "decoder.h"
#include "report.h"

#define CLOCK_RATE 1000

/* Sound that sticks out of the picture by less is only a codec's padding. */
#define SOUND_PADDING (GST_SECOND / 4)

typedef struct
{
  guint64 n_packets, n_without_pts;
  guint64 n_untimed; /* since the last that had any time */
  GstClockTime first_start, last_start, end; /* in running time */
  GstClockTime longest_step, decoding_delay;
} Extent;

static GstPadProbeReturn
measure_packet (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Extent *extent = data;
  GstBuffer *packet = probe->data;
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment = NULL;

  /* MPEG-PS and AVI give most packets only the time of their decoding. */
  if (extent->n_packets == 0 && GST_BUFFER_PTS_IS_VALID (packet) &&
      GST_BUFFER_DTS (packet) < GST_BUFFER_PTS (packet))
    extent->decoding_delay = GST_BUFFER_PTS (packet) - GST_BUFFER_DTS (packet);
  guint64 start = GST_BUFFER_PTS (packet);
  extent->n_without_pts += !GST_CLOCK_TIME_IS_VALID (start);
  if (!GST_CLOCK_TIME_IS_VALID (start) && GST_BUFFER_DTS_IS_VALID (packet))
    start = GST_BUFFER_DTS (packet) + extent->decoding_delay;

  gst_event_parse_segment (event, &segment);
  if (!GST_CLOCK_TIME_IS_VALID (start) || segment->format != GST_FORMAT_TIME) {
    extent->n_packets++;
    extent->n_untimed++;
    return GST_PAD_PROBE_DROP;
  }

  guint64 stop = start +
      (GST_BUFFER_DURATION_IS_VALID (packet) ? GST_BUFFER_DURATION (packet)
                                             : 0);
  if (gst_segment_clip (segment, GST_FORMAT_TIME, start, stop, &start, &stop)) {
    start = gst_segment_to_running_time (segment, GST_FORMAT_TIME, start);
    stop = gst_segment_to_running_time (segment, GST_FORMAT_TIME, stop);
    if (extent->n_packets++ == 0)
      extent->first_start = extent->last_start = start;
    if (start > extent->last_start + extent->longest_step)
      extent->longest_step = start - extent->last_start;
    extent->n_untimed = 0;
    extent->last_start = MAX (extent->last_start, start);
    extent->end = MAX (extent->end, stop);
  }
  return GST_PAD_PROBE_DROP;
}

static GstElement *
add_meter (GstElement *pipeline, Extent *extent)
{
  GstElement *sink = chain_add (
      pipeline, NULL, "fakesink", "sync", FALSE, "async", FALSE, NULL);

  chain_probe_input (sink, measure_packet, extent);
  return sink;
}

static void
read_packets (const Clip *clip, Extent *picture, Extent *sound)
{
  GstElement *pipeline = gst_pipeline_new (NULL);

  decoder_add (pipeline, clip->path, TRACK_OTHER, add_meter (pipeline, picture),
      clip->channels ? add_meter (pipeline, sound) : NULL);
  report_errors_of (pipeline, FALSE);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  gst_message_unref (gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS));
  chain_close (pipeline);
}

/* Screen and browser recorders state none, or the rate of their clock. */
static gboolean
has_likely_rate (const GstVideoInfo *video)
{
  return video->fps_n > 0 && video->fps_n / video->fps_d < CLOCK_RATE;
}

void
packets_measure (Clip *clip)
{
  GstVideoInfo *video = &clip->video;
  Extent picture = { 0 }, sound = { 0 };

  read_packets (clip, &picture, &sound);

  const gboolean is_still = picture.n_packets <= 1;
  if (is_still)
    video->fps_n = 0;
  else if (!has_likely_rate (video) && picture.last_start > clip->origin)
    gst_video_guess_framerate (
        (picture.last_start - clip->origin) / (picture.n_packets - 1),
        &video->fps_n, &video->fps_d);

  const GstClockTime frame = video->fps_n > 0
      ? gst_util_uint64_scale_int (GST_SECOND, video->fps_d, video->fps_n)
      : 0;
  GstClockTime end = picture.end + picture.n_untimed * frame;
  if (picture.end == picture.last_start &&
      picture.n_untimed < picture.n_packets)
    end += frame;

  /* Decoders guess the missing times, and with B-frames they guess wrong. */
  clip->is_timed_by_count = frame > 0 &&
      picture.n_without_pts > picture.n_packets / 2 &&
      ABS (GST_CLOCK_DIFF (picture.first_start + picture.n_packets * frame,
          end)) <= (GstClockTimeDiff) frame;
  clip->last_frame = picture.last_start;
  clip->longest_step = picture.longest_step;

  if (clip->channels && sound.first_start + SOUND_PADDING < clip->origin)
    warn (clip->path, "%.1f s of sound before its first frame is left out",
        (gdouble) (clip->origin - sound.first_start) / GST_SECOND);
  if (sound.end > end + SOUND_PADDING)
    end = sound.end;

  if (is_still && !clip->channels)
    clip->length = GST_CLOCK_TIME_NONE;
  else if (end > clip->origin)
    clip->length = end - clip->origin;
  else
    fail (clip->path, "it has neither timestamps nor a frame rate");
}
