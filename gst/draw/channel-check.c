/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "channel-check.h"

#include <math.h>

/* One frame of a matte may well be flat, and each may have to come back from
 * the GPU. So a few are looked at, spread over its first burn. */
#define N_GLIMPSES 3
#define ALL_GLIMPSED ((1u << N_GLIMPSES) - 1)
#define FIRST_GLIMPSE 0.1
#define GLIMPSE_SIDE 128

/* A matte has no path. */
static void
warn_if_flat (
    GstElement *element, const DissolveImage *image, DissolveChannel channel)
{
  /* Green or blue alone spans only a part of luma's range. */
  static const gchar *const cures[] = {
    [DISSOLVE_CHANNEL_RED] = "noise-channel=red",
    [DISSOLVE_CHANNEL_LUMA] = "noise-channel=luma and noise-equalize=true",
    [DISSOLVE_CHANNEL_ALPHA] = "noise-channel=alpha",
  };
  const DissolveChannel better = dissolve_find_better_channel (image, channel);

  if (better == channel)
    return;

  g_autofree gchar *name =
      image->path ? g_filename_display_name (image->path) : NULL;
  g_autofree gchar *subject =
      name ? g_strdup_printf ("noise map \"%s\"", name) : g_strdup ("matte");
  GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
      ("The %s is flat in the channel that is read. Set %s", subject,
          cures[better]),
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
  if (file)
    warn_if_flat (element, file, channel);
}

/* Fails for a frame that only GL can read. */
static gboolean
shrink (const GstDissolveFrame *picture, GstVideoFrame *small)
{
  GstVideoFrame whole;

  if (!gst_video_frame_map (
          &whole, picture->info, picture->buffer, GST_MAP_READ))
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
glimpse (DissolveImage *glimpses, guint index, const GstDissolveFrame *matte)
{
  g_autofree guint8 *bytes =
      g_malloc_n ((gsize) GLIMPSE_SIDE * GLIMPSE_SIDE, 4);
  GstVideoFrame small = { .data = { bytes } };
  const guint8 *rgba = bytes;

  gst_video_info_set_format (
      &small.info, GST_VIDEO_FORMAT_RGBA, GLIMPSE_SIDE, GLIMPSE_SIDE);
  const gboolean is_read = shrink (matte, &small);

  for (guint y = 0; y < GLIMPSE_SIDE; y++)
    for (guint x = 0; x < GLIMPSE_SIDE; x++, rgba += 4)
      dissolve_image_set_pixel (glimpses, x, index * GLIMPSE_SIDE + y,
          is_read ? dissolve_pixel_of_bytes (rgba[0], rgba[1], rgba[2], rgba[3])
                  : (DissolvePixel){ 0 });
}

static void
check_matte (GstDissolveChannelCheck *check, GstElement *element,
    const DissolveLook *look, const GstDissolveFrame *matte)
{
  const DissolveChannel channel = look->noise_channel;
  const gdouble part = floor (
      (look->amount - FIRST_GLIMPSE) / (1 - 2 * FIRST_GLIMPSE) * N_GLIMPSES);
  const gboolean was_checked =
      check->glimpsed == ALL_GLIMPSED && check->matte_channel == channel;

  if (part >= 0 && part < N_GLIMPSES &&
      !(check->glimpsed & 1u << (guint) part)) {
    if (!check->glimpses)
      check->glimpses = dissolve_image_new (
          GLIMPSE_SIDE, (guint64) N_GLIMPSES * GLIMPSE_SIDE, TRUE, TRUE, NULL);
    if (!check->glimpses)
      return;
    glimpse (check->glimpses, (guint) part, matte);
    check->glimpsed |= 1u << (guint) part;
  }

  check->matte_channel = channel;
  if (check->glimpsed == ALL_GLIMPSED && !was_checked)
    warn_if_flat (element, check->glimpses, channel);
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
    check->glimpsed = 0;
}

void
gst_dissolve_channel_check_clear (GstDissolveChannelCheck *check)
{
  g_clear_pointer (&check->map_file, dissolve_image_unref);
  g_clear_pointer (&check->glimpses, dissolve_image_unref);
  check->glimpsed = 0;
}
