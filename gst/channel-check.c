/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "channel-check.h"

#include <math.h>

#include "noise/flatness.h"

/* One frame of a matte may well be flat, and each may have to come back from
 * the GPU. So a few are looked at, spread over its first burn. */
#define N_GLIMPSES 3
#define ALL_GLIMPSED ((1u << N_GLIMPSES) - 1)
#define FIRST_GLIMPSE 0.1
#define GLIMPSE_SIDE 128

/* A matte has no path. */
static void
warn_if_flat (GstElement *element, const GstDissolveArtwork *artwork,
    GstDissolveChannel channel)
{
  /* Green or blue alone spans only a part of luma's range. */
  static const gchar *const cures[] = {
    [GST_DISSOLVE_CHANNEL_RED] = "noise-channel=red",
    [GST_DISSOLVE_CHANNEL_LUMA] = "noise-channel=luma and noise-equalize=true",
    [GST_DISSOLVE_CHANNEL_ALPHA] = "noise-channel=alpha",
  };
  const GstDissolveChannel better =
      gst_dissolve_find_better_channel (artwork, channel);

  if (better == channel)
    return;

  g_autofree gchar *name =
      artwork->path ? g_filename_display_name (artwork->path) : NULL;
  g_autofree gchar *subject =
      name ? g_strdup_printf ("noise map \"%s\"", name) : g_strdup ("matte");
  GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
      ("The %s is flat in the channel that is read. Set %s", subject,
          cures[better]),
      (NULL));
}

static void
check_map (GstDissolveChannelCheck *check, GstElement *element,
    const GstDissolveMapSpec *map)
{
  if (check->map.file == map->file && check->map.channel == map->channel)
    return;

  gst_dissolve_map_spec_set (&check->map, map);
  if (map->file)
    warn_if_flat (element, map->file, map->channel);
}

/* Fails for a frame that only GL can read. */
static gboolean
shrink (const GstDissolvePicture *picture, GstVideoFrame *small)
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
glimpse (
    GstDissolveArtwork *glimpses, guint index, const GstDissolvePicture *matte)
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
      gst_dissolve_artwork_set_pixel (glimpses, x, index * GLIMPSE_SIDE + y,
          is_read
              ? gst_dissolve_pixel_of_bytes (rgba[0], rgba[1], rgba[2], rgba[3])
              : (GstDissolvePixel){ 0 });
}

static void
check_matte (GstDissolveChannelCheck *check, GstElement *element,
    const GstDissolveRequest *request)
{
  const GstDissolveChannel channel = request->params->noise_channel;
  const gdouble part = floor ((request->params->amount - FIRST_GLIMPSE) /
      (1 - 2 * FIRST_GLIMPSE) * N_GLIMPSES);
  const gboolean was_checked =
      check->glimpsed == ALL_GLIMPSED && check->matte_channel == channel;

  if (part >= 0 && part < N_GLIMPSES &&
      !(check->glimpsed & 1u << (guint) part)) {
    if (!check->glimpses)
      check->glimpses = gst_dissolve_artwork_new (
          GLIMPSE_SIDE, (guint64) N_GLIMPSES * GLIMPSE_SIDE, TRUE, TRUE, NULL);
    if (!check->glimpses)
      return;
    glimpse (check->glimpses, (guint) part, &request->matte);
    check->glimpsed |= 1u << (guint) part;
  }

  check->matte_channel = channel;
  if (check->glimpsed == ALL_GLIMPSED && !was_checked)
    warn_if_flat (element, check->glimpses, channel);
}

void
gst_dissolve_channel_check_run (GstDissolveChannelCheck *check,
    GstElement *element, const GstDissolveRequest *request)
{
  check_map (check, element, &request->map);
  if (request->matte.buffer)
    check_matte (check, element, request);
  else
    check->glimpsed = 0;
}

void
gst_dissolve_channel_check_clear (GstDissolveChannelCheck *check)
{
  gst_dissolve_map_spec_clear (&check->map);
  g_clear_pointer (&check->glimpses, gst_dissolve_artwork_unref);
  check->glimpsed = 0;
}
