/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "chroma.h"

#include <gst/video/video.h>

typedef struct
{
  guint8 a, y, u, v;
} Pixel;

/* Its clear pixels take the chroma of its most opaque one. */
static void
spread_in_block (Pixel *const block[4])
{
  const Pixel *source = block[0];

  for (guint i = 1; i < 4; i++)
    if (block[i]->a > source->a)
      source = block[i];
  for (guint i = 0; source->a && i < 4; i++)
    if (!block[i]->a) {
      block[i]->u = source->u;
      block[i]->v = source->v;
    }
}

static Pixel *
row_of (const GstVideoFrame *frame, gint y)
{
  return (Pixel *) ((guint8 *) GST_VIDEO_FRAME_PLANE_DATA (frame, 0) +
      (gsize) MIN (y, GST_VIDEO_FRAME_HEIGHT (frame) - 1) *
          GST_VIDEO_FRAME_PLANE_STRIDE (frame, 0));
}

static void
spread_in_frame (const GstVideoFrame *frame)
{
  const gint width = GST_VIDEO_FRAME_WIDTH (frame);

  for (gint y = 0; y < GST_VIDEO_FRAME_HEIGHT (frame); y += 2) {
    Pixel *upper = row_of (frame, y), *lower = row_of (frame, y + 1);

    for (gint x = 0; x < width; x += 2) {
      const gint right = MIN (x + 1, width - 1);

      spread_in_block (
          (Pixel *[]){ upper + x, upper + right, lower + x, lower + right });
    }
  }
}

static GstPadProbeReturn
on_buffer (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!caps || !gst_video_info_from_caps (&info, caps) ||
      GST_VIDEO_INFO_FORMAT (&info) != GST_VIDEO_FORMAT_AYUV)
    return GST_PAD_PROBE_OK;

  probe->data = gst_buffer_make_writable (probe->data);
  if (gst_video_frame_map (&frame, &info, probe->data, GST_MAP_READWRITE)) {
    spread_in_frame (&frame);
    gst_video_frame_unmap (&frame);
  }
  return GST_PAD_PROBE_OK;
}

void
gst_dissolve_ges_spread_chroma (GstPad *pad)
{
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, on_buffer, NULL, NULL);
}
