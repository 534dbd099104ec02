/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

/* Browsers show a frame for the default time if it asks for too short a one. */
#define MIN_MILLISECONDS 11
#define DEFAULT_MILLISECONDS 100

gboolean
webp_is_animated (const gchar *head, gsize size)
{
  WebPBitstreamFeatures features;

  return WebPGetFeatures ((const guint8 *) head, size, &features) ==
      VP8_STATUS_OK &&
      features.has_animation;
}

Webp *
webp_open (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  Webp *self = g_new0 (Webp, 1);
  WebPData data;

  self->path = path;
  if (!g_file_get_contents (path, &self->contents, &data.size, &error))
    fail (path, "%s", error->message);
  data.bytes = (const guint8 *) self->contents;
  self->decoder = WebPAnimDecoderNew (&data, NULL);
  if (!self->decoder)
    fail (path, "the file is cut short or damaged");
  return self;
}

void
webp_free (Webp *webp)
{
  WebPAnimDecoderDelete (webp->decoder);
  g_free (webp->contents);
  g_free (webp);
}

AVFrame *
webp_read (Webp *webp)
{
  WebPAnimInfo info;
  WebPChunkIterator profile;
  guint8 *pixels = NULL;
  gint end = 0;

  if (!WebPAnimDecoderHasMoreFrames (webp->decoder))
    return NULL;
  if (!WebPAnimDecoderGetInfo (webp->decoder, &info) ||
      !WebPAnimDecoderGetNext (webp->decoder, &pixels, &end))
    fail (webp->path, "one of its frames cannot be decoded");

  const gint width = (gint) info.canvas_width, delay = end - webp->stated_end;
  AVFrame *frame = image_copy_pixels (
      pixels, width, (gint) info.canvas_height, 4 * width, TRUE);

  if (WebPDemuxGetChunk (
          WebPAnimDecoderGetDemuxer (webp->decoder), "ICCP", 1, &profile))
    image_set_profile (frame, profile.chunk.bytes, profile.chunk.size);
  frame->pts = webp->time;
  webp->time +=
      (delay < MIN_MILLISECONDS ? DEFAULT_MILLISECONDS : delay) * SECOND / 1000;
  webp->stated_end = end;
  return frame;
}
