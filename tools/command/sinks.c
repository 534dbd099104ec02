/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sinks.h"

#include "alpha-webm.h"
#include "chain.h"
#include "encoder.h"
#include "report.h"

#define BITS_PER_PIXEL 0.3
#define BITRATE_PER_CHANNEL 96000

/* Where a ProRes frame has its primaries, transfer and matrix. */
#define PRORES_COLOR_OFFSET 22

#define NEUTRAL_CHROMA 128

/* Without a GPU a burn falls behind, and it is what the user came to see. So no
 * frame is dropped, and the picture catches up afterwards. */
Sinks
sinks_add_window (GstElement *pipeline, const Target *target)
{
  Sinks sinks = { .picture = chain_add_frame_queue (pipeline, NULL) };

  chain_add (pipeline, sinks.picture, "glimagesinkelement", "name", WINDOW_NAME,
      "qos", FALSE, "max-lateness", (gint64) -1, NULL);
  if (target->sound.channels > 0) {
    sinks.sound = chain_add (pipeline, NULL, "audioconvert", NULL);
    GstElement *last = chain_add (pipeline, sinks.sound, "audioresample", NULL);
    set_subject (
        chain_add (pipeline, last, "autoaudiosink", NULL), "sound output");
  }
  return sinks;
}

static GstElement *
add_video_encoder (GstElement *bin, GstElement *after, const Target *target)
{
  const Codec *codec = target->codec;
  const GstVideoInfo *drawn = &target->drawn;
  g_autoptr (GstCaps) raw = target_get_caps (target,
      target->is_deep ? codec->deep_formats : codec->formats, &target->coded);
  const gdouble bitrate = BITS_PER_PIXEL * drawn->width * drawn->height *
      drawn->fps_n / drawn->fps_d;

  return encoder_add (bin, after, codec, raw, (guint64) bitrate).last;
}

/* Readers believe the frame before the container, and libav's encoders are not
 * told what to put there. */
static GstPadProbeReturn
tag_prores_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const GstVideoColorimetry *color = data;
  const guint8 codes[] = {
    gst_video_color_primaries_to_iso (color->primaries),
    gst_video_transfer_function_to_iso (color->transfer),
    gst_video_color_matrix_to_iso (color->matrix),
  };

  probe->data = gst_buffer_make_writable (probe->data);
  gst_buffer_fill (probe->data, PRORES_COLOR_OFFSET, codes, sizeof codes);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
show_alpha_as_gray (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;
  GstVideoFrame frame;

  probe->data = gst_buffer_make_writable (probe->data);
  if (!gst_video_info_from_caps (&info, caps) ||
      !gst_video_frame_map (&frame, &info, probe->data, GST_MAP_READWRITE))
    fail (NULL, "there is not enough memory for a frame");

  for (guint c = GST_VIDEO_COMP_Y; c <= GST_VIDEO_COMP_V; c++) {
    const gsize width = GST_VIDEO_FRAME_COMP_WIDTH (&frame, c);

    for (gssize y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT (&frame, c); y++) {
      guint8 *row = GST_VIDEO_FRAME_COMP_DATA (&frame, c) +
          y * GST_VIDEO_FRAME_COMP_STRIDE (&frame, c);
      const guint8 *alpha =
          GST_VIDEO_FRAME_COMP_DATA (&frame, GST_VIDEO_COMP_A) +
          y * GST_VIDEO_FRAME_COMP_STRIDE (&frame, GST_VIDEO_COMP_A);

      if (c == GST_VIDEO_COMP_Y)
        memcpy (row, alpha, width);
      else
        memset (row, NEUTRAL_CHROMA, width);
    }
  }
  gst_video_frame_unmap (&frame);
  return GST_PAD_PROBE_OK;
}

/* WebM holds alpha as the luma of a second video. */
static GstElement *
add_alpha_webm (GstElement *bin, GstElement *after, const Target *target)
{
  g_autoptr (GstCaps) planes = target_get_caps (target, "A420", &target->coded);
  GstElement *last = chain_add (bin, after, "videoconvert", NULL);
  GstElement *tee = chain_add (bin,
      chain_add (bin, last, "capsfilter", "caps", planes, NULL), "tee", NULL);
  GstElement *color = chain_add_frame_queue (bin, tee);
  GstElement *alpha = chain_add_frame_queue (bin, tee);
  GstElement *muxer = chain_append (bin, NULL, alpha_webm_new (target));

  chain_probe_output (alpha, show_alpha_as_gray, NULL);
  chain_link (add_video_encoder (bin, color, target), muxer);
  chain_link (add_video_encoder (bin, alpha, target), muxer);
  return muxer;
}

static GstElement *
add_muxer (GstElement *bin, GstElement *after, const Target *target)
{
  if (target->codec == &vp9_with_alpha)
    return add_alpha_webm (bin, after, target);

  GstElement *encoder = add_video_encoder (bin, after, target);
  if (target->codec == &prores_4444)
    chain_probe_output (encoder, tag_prores_frame, (gpointer) &target->coded);
  return chain_add (bin, encoder, target->container->muxer, NULL);
}

Sinks
sinks_add_file (
    GstElement *pipeline, const Target *target, const gchar *path, gint file)
{
  Sinks sinks = { .picture = chain_add (pipeline, NULL, "gldownload", NULL) };
  GstElement *muxer = add_muxer (
      pipeline, chain_add_frame_queue (pipeline, sinks.picture), target);

  set_subject (pipeline, path);
  chain_add (pipeline, muxer, "fdsink", "fd", file, NULL);
  if (target->sound.channels > 0) {
    g_autoptr (GstCaps) raw = gst_caps_new_simple ("audio/x-raw", "rate",
        G_TYPE_INT, target->sound.rate, "channels", G_TYPE_INT,
        target->sound.channels, NULL);

    sinks.sound = chain_add (pipeline, NULL, "identity", NULL);
    const Encoder encoder =
        encoder_add (pipeline, sinks.sound, target->container->sound, raw,
            (guint64) BITRATE_PER_CHANNEL * target->sound.channels);
    chain_link (encoder.last, muxer);
    sinks.priming = encoder.priming;
  }
  return sinks;
}
