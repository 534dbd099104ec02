/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "converter.h"

/* Fields matter only if the rows of chroma change. And if a field's 4:2:0
 * chroma ends in half a row, the converter goes past the end of some formats'
 * planes. */
static gboolean
keeps_fields_apart (const GstVideoInfo *from, const GstVideoInfo *to)
{
  return from->finfo->h_sub[1] != to->finfo->h_sub[1] && from->height % 4 == 0;
}

GstVideoConverter *
gst_dissolve_converter_new (const GstVideoInfo *from, const GstVideoInfo *to)
{
  const gboolean drops_bits =
      to->finfo->depth[0] < MIN (from->finfo->depth[0], 10);
  GstStructure *options = gst_structure_new ("options",
      GST_VIDEO_CONVERTER_OPT_DITHER_METHOD, GST_TYPE_VIDEO_DITHER_METHOD,
      drops_bits ? GST_VIDEO_DITHER_BAYER : GST_VIDEO_DITHER_NONE, NULL);
  GstVideoInfo input = *from, output = *to;

  if (!keeps_fields_apart (from, to))
    input.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  /* It takes no change of rate or of interlacing. */
  output.fps_n = input.fps_n;
  output.fps_d = input.fps_d;
  output.interlace_mode = input.interlace_mode;
  return gst_video_converter_new (&input, &output, options);
}

void
gst_dissolve_converter_run (
    GstVideoConverter *converter, GstVideoFrame from, GstVideoFrame to)
{
  if (!keeps_fields_apart (&from.info, &to.info))
    from.flags &= ~GST_VIDEO_FRAME_FLAG_INTERLACED;
  to.flags = from.flags;
  gst_video_converter_frame (converter, &from, &to);
}
