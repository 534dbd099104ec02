/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "levels.h"

#include <math.h>

#include <gst/app/app.h>

#include "chain.h"
#include "feed.h"
#include "report.h"

#define PLAIN_SPREAD 0.1

typedef struct
{
  guint64 count, sum, sum_of_squares;
} Tally;

static void
tally_add (Tally *tally, guint64 code)
{
  tally->count++;
  tally->sum += code;
  tally->sum_of_squares += code * code;
}

static void
tally_frame (Tally tallies[N_CHANNELS], const Clip *clip, GstSample *sample)
{
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (
          &frame, &info, gst_sample_get_buffer (sample), GST_MAP_READ))
    fail (clip->path, "one of its frames cannot be read");

  for (gint y = 0; y < info.height; y++) {
    const guint8 *pixel =
        (const guint8 *) GST_VIDEO_FRAME_PLANE_DATA (&frame, 0) +
        (gsize) y * GST_VIDEO_FRAME_PLANE_STRIDE (&frame, 0);

    for (gint x = 0; x < info.width; x++, pixel += 4) {
      tally_add (&tallies[CHANNEL_RED], pixel[0]);
      /* BT.709's weights, in 256ths. */
      tally_add (&tallies[CHANNEL_LUMA],
          (54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256);
      tally_add (&tallies[CHANNEL_ALPHA], pixel[3]);
      tally_add (&tallies[CHANNEL_BRIGHTEST],
          MAX (pixel[0], MAX (pixel[1], pixel[2])));
    }
  }
  gst_video_frame_unmap (&frame);
}

Levels
levels_measure (const Clip *clip, Channel awaited)
{
  g_autoptr (GstCaps) rgba = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, "RGBA", NULL);
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *sink =
      chain_add (pipeline, feed_add_frames (pipeline, clip, &clip->video),
          "appsink", "caps", rgba, "sync", FALSE, "max-buffers", 1, NULL);
  Tally tallies[N_CHANNELS] = { 0 };
  Levels levels = { 0 };

  report_errors_of (pipeline, FALSE);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (gboolean is_first = TRUE; levels.spread[awaited] < PLAIN_SPREAD;
       is_first = FALSE) {
    g_autoptr (GstSample) sample =
        gst_app_sink_pull_sample (GST_APP_SINK (sink));

    if (!sample)
      break;
    tally_frame (tallies, clip, sample);
    for (Channel channel = 0; channel < N_CHANNELS; channel++) {
      const Tally *tally = &tallies[channel];
      const gdouble count = (gdouble) tally->count;
      const gdouble mean = (gdouble) tally->sum / count;
      const gdouble mean_square = (gdouble) tally->sum_of_squares / count;

      levels.spread[channel] =
          sqrt (MAX (mean_square - mean * mean, 0)) / G_MAXUINT8;
      if (is_first)
        levels.first_mean[channel] = mean / G_MAXUINT8;
    }
  }
  chain_close (pipeline);
  return levels;
}
