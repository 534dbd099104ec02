/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "channel-check.h"

#include <math.h>

#include "upload-meta.h"

/* One frame of a matte may well be flat, and each may have to come back from
 * the GPU. So a few are sampled, spread over its first burn. */
#define N_SAMPLES 3
#define ALL_SAMPLED ((1u << N_SAMPLES) - 1)
#define FIRST_SAMPLE_AMOUNT 0.1
#define SAMPLE_SIDE 128

/* A matte has no path. */
static void
warn_if_flat (GstElement *element, const DissolveHistograms *histograms,
    DissolveChannel channel, const gchar *path)
{
  DissolveSignal better;

  if (!dissolve_histograms_find_better (histograms, channel, &better))
    return;

  g_autofree gchar *name = path ? g_filename_display_name (path) : NULL;
  g_autofree gchar *subject =
      name ? g_strdup_printf ("noise map \"%s\"", name) : g_strdup ("matte");
  GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
      ("The %s is flat in the channel that is read. Set %s", subject,
          dissolve_signal_get_settings (better)),
      (NULL));
}

static void
check_map (GstDissolveChannelCheck *check, GstElement *element,
    DissolveImage *file, DissolveChannel channel)
{
  if (check->map_file == file && check->map_channel == channel)
    return;

  g_clear_pointer (&check->map_file, dissolve_image_unref);
  check->map_file = file ? dissolve_image_ref (file) : NULL;
  check->map_channel = channel;
  if (!file)
    return;

  DissolveHistograms histograms = { 0 };

  dissolve_histograms_add_image (&histograms, file);
  warn_if_flat (element, &histograms, channel, file->path);
}

/* Fails for a frame that only GL can read. */
static gboolean
shrink (const GstDissolveFrame *frame, GstVideoFrame *small)
{
  GstBuffer *pixels = gst_dissolve_buffer_get_pixels (frame->buffer);
  GstVideoFrame whole;

  if (!pixels ||
      !gst_video_frame_map (&whole, frame->info, pixels, GST_MAP_READ))
    return FALSE;

  /* The converter takes no change of rate or of interlacing. */
  small->info.fps_n = whole.info.fps_n;
  small->info.fps_d = whole.info.fps_d;
  small->info.interlace_mode = whole.info.interlace_mode;
  GstVideoConverter *converter = gst_video_converter_new (&whole.info,
      &small->info,
      gst_structure_new ("options", GST_VIDEO_CONVERTER_OPT_RESAMPLER_METHOD,
          GST_TYPE_VIDEO_RESAMPLER_METHOD, GST_VIDEO_RESAMPLER_METHOD_NEAREST,
          NULL));
  gst_video_converter_frame (converter, &whole, small);
  gst_video_converter_free (converter);
  gst_video_frame_unmap (&whole);
  return TRUE;
}

static void
sample_frame (DissolveHistograms *histograms, const GstDissolveFrame *matte)
{
  const gsize stride = (gsize) SAMPLE_SIDE * 4;
  g_autofree guint8 *rgba = g_malloc_n (SAMPLE_SIDE, stride);
  GstVideoFrame small = { .data = { rgba } };

  gst_video_info_set_format (
      &small.info, GST_VIDEO_FORMAT_RGBA, SAMPLE_SIDE, SAMPLE_SIDE);
  if (shrink (matte, &small))
    dissolve_histograms_add_rgba (
        histograms, rgba, SAMPLE_SIDE, SAMPLE_SIDE, stride);
}

static void
check_matte (GstDissolveChannelCheck *check, GstElement *element,
    const DissolveLook *look, const GstDissolveFrame *matte)
{
  const DissolveChannel channel = look->noise_channel;
  const gdouble part = floor ((look->amount - FIRST_SAMPLE_AMOUNT) /
      (1 - 2 * FIRST_SAMPLE_AMOUNT) * N_SAMPLES);
  const gboolean was_checked =
      check->sampled == ALL_SAMPLED && check->matte_channel == channel;

  if (part >= 0 && part < N_SAMPLES && !(check->sampled & 1u << (guint) part)) {
    if (!check->sampled)
      check->matte_histograms = (DissolveHistograms){ 0 };
    sample_frame (&check->matte_histograms, matte);
    check->sampled |= 1u << (guint) part;
  }

  check->matte_channel = channel;
  if (check->sampled == ALL_SAMPLED && !was_checked)
    warn_if_flat (element, &check->matte_histograms, channel, NULL);
}

void
gst_dissolve_channel_check_run (GstDissolveChannelCheck *check,
    GstElement *element, const DissolveLook *look, DissolveImage *map_file,
    const GstDissolveFrame *matte)
{
  check_map (
      check, element, matte->info ? NULL : map_file, look->noise_channel);
  if (matte->buffer)
    check_matte (check, element, look, matte);
  else
    check->sampled = 0;
}

void
gst_dissolve_channel_check_clear (GstDissolveChannelCheck *check)
{
  g_clear_pointer (&check->map_file, dissolve_image_unref);
  check->sampled = 0;
}
