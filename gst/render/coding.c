/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "coding.h"

#include "constants.h"

#define FULL_RANGE 0x80

GstDissolveCoding
gst_dissolve_coding_of (const GstVideoInfo *info)
{
  const GstVideoColorimetry *colorimetry = &info->colorimetry;
  gdouble kr = 0, kb = 0;

  if (!GST_VIDEO_INFO_IS_YUV (info))
    return 0;
  return (gst_video_color_matrix_get_Kr_Kb (colorimetry->matrix, &kr, &kb)
                 ? colorimetry->matrix
                 : GST_VIDEO_COLOR_MATRIX_BT709) |
      (colorimetry->range == GST_VIDEO_COLOR_RANGE_16_235 ? 0 : FULL_RANGE);
}

typedef struct
{
  gdouble kr, kg, kb;
  gdouble black, luma_span;
  gdouble grey, chroma_span;
} Levels;

static Levels
levels_of (GstDissolveCoding coding)
{
  gint offset[GST_VIDEO_MAX_COMPONENTS], scale[GST_VIDEO_MAX_COMPONENTS];
  gdouble kr = 0, kb = 0;

  gst_video_color_matrix_get_Kr_Kb (coding & ~FULL_RANGE, &kr, &kb);
  gst_video_color_range_offsets (coding & FULL_RANGE
          ? GST_VIDEO_COLOR_RANGE_0_255
          : GST_VIDEO_COLOR_RANGE_16_235,
      gst_video_format_get_info (GST_VIDEO_FORMAT_I420), offset, scale);
  return (Levels){ kr, 1 - kr - kb, kb, offset[0] / 255.0, scale[0] / 255.0,
    offset[1] / 255.0, scale[1] / 255.0 };
}

GstDissolveMatrix
gst_dissolve_coding_to_rgb (GstDissolveCoding coding)
{
  const Levels c = levels_of (coding);
  const gdouble y = 1 / c.luma_span, u = 2 * (1 - c.kb) / c.chroma_span,
                v = 2 * (1 - c.kr) / c.chroma_span;
  GstDissolveMatrix matrix = { {
      { y, 0, v },
      { y, -u * c.kb / c.kg, -v * c.kr / c.kg },
      { y, u, 0 },
  } };

  for (gsize i = 0; i < G_N_ELEMENTS (matrix.rows); i++) {
    gdouble *row = matrix.rows[i];

    row[3] = -y * c.black - (row[1] + row[2]) * c.grey;
  }
  return matrix;
}

GstDissolveMatrix
gst_dissolve_coding_from_rgb (GstDissolveCoding coding)
{
  const Levels c = levels_of (coding);
  const gdouble y = c.luma_span, u = c.chroma_span / (2 * (1 - c.kb)),
                v = c.chroma_span / (2 * (1 - c.kr));
  const gdouble black = c.black + TIE_BREAK, grey = c.grey + TIE_BREAK;

  return (GstDissolveMatrix){ {
      { y * c.kr, y * c.kg, y * c.kb, black },
      { -u * c.kr, -u * c.kg, u * (1 - c.kb), grey },
      { v * (1 - c.kr), -v * c.kg, -v * c.kb, grey },
  } };
}
