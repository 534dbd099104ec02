/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "coding.h"

#include <math.h>

GstDissolveCoding
gst_dissolve_coding_of (const GstVideoInfo *info)
{
  const GstVideoColorimetry *colorimetry = &info->colorimetry;
  GstDissolveCoding coding = { GST_VIDEO_INFO_FORMAT (info),
    .light = gst_dissolve_light_of (info) };
  gdouble kr = 0, kb = 0;

  if (GST_VIDEO_INFO_IS_YUV (info)) {
    coding.matrix =
        gst_video_color_matrix_get_Kr_Kb (colorimetry->matrix, &kr, &kb)
        ? colorimetry->matrix
        : GST_VIDEO_COLOR_MATRIX_BT709;
    coding.is_full_range = colorimetry->range != GST_VIDEO_COLOR_RANGE_16_235;
  }
  return coding;
}

gboolean
gst_dissolve_is_coded_alike (
    const GstVideoInfo *input, const GstVideoInfo *output)
{
  const GstDissolveCoding a = gst_dissolve_coding_of (input),
                          b = gst_dissolve_coding_of (output);

  return a.format == b.format && a.matrix == b.matrix &&
      a.is_full_range == b.is_full_range &&
      gst_dissolve_light_is_alike (a.light, b.light);
}

static gdouble
n_levels (GstDissolveCoding coding)
{
  return gst_dissolve_pixel_format_levels (
      gst_dissolve_pixel_format_get (coding.format));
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
  const gdouble n = n_levels (coding);
  gint offset[GST_VIDEO_MAX_COMPONENTS], scale[GST_VIDEO_MAX_COMPONENTS];
  gdouble kr = 0, kb = 0;

  gst_video_color_matrix_get_Kr_Kb (coding.matrix, &kr, &kb);
  gst_video_color_range_offsets (coding.is_full_range
          ? GST_VIDEO_COLOR_RANGE_0_255
          : GST_VIDEO_COLOR_RANGE_16_235,
      gst_video_format_get_info (coding.format), offset, scale);
  return (Levels){ kr, 1 - kr - kb, kb, offset[0] / n, scale[0] / n,
    offset[1] / n, scale[1] / n };
}

GstDissolveYuvMatrix
gst_dissolve_coding_to_rgb (GstDissolveCoding coding)
{
  const Levels c = levels_of (coding);
  const gdouble y = 1 / c.luma_span, u = 2 * (1 - c.kb) / c.chroma_span,
                v = 2 * (1 - c.kr) / c.chroma_span;
  GstDissolveYuvMatrix matrix = { {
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

GstDissolveYuvMatrix
gst_dissolve_coding_from_rgb (GstDissolveCoding coding)
{
  const Levels c = levels_of (coding);
  const gdouble y = c.luma_span, u = c.chroma_span / (2 * (1 - c.kb)),
                v = c.chroma_span / (2 * (1 - c.kr));
  const gdouble tie = TIE_BREAK / n_levels (coding);
  const gdouble black = c.black + tie, grey = c.grey + tie;

  return (GstDissolveYuvMatrix){ {
      { y * c.kr, y * c.kg, y * c.kb, black },
      { -u * c.kr, -u * c.kg, u * (1 - c.kb), grey },
      { v * (1 - c.kr), -v * c.kg, -v * c.kb, grey },
  } };
}

gdouble
gst_dissolve_coding_get_top (GstDissolveCoding coding)
{
  const GstVideoFormatInfo *format = gst_video_format_get_info (coding.format);

  return ((1 << GST_VIDEO_FORMAT_INFO_DEPTH (format, 0)) - 1) /
      n_levels (coding);
}

void
gst_dissolve_coding_encode (
    GstDissolveCoding coding, const gdouble rgba[4], gfloat texel[4])
{
  const GstVideoFormatInfo *format = gst_video_format_get_info (coding.format);

  if (!GST_VIDEO_FORMAT_INFO_IS_YUV (format)) {
    const gboolean is_plain =
        gst_dissolve_pixel_format_get (coding.format)->order == ORDER_PLAIN;

    for (guint i = 0; i < 4; i++)
      texel[is_plain ? i : 4 * format->poffset[i] / format->pixel_stride[i]] =
          (gfloat) rgba[i];
    return;
  }

  const GstDissolveYuvMatrix matrix = gst_dissolve_coding_from_rgb (coding);
  const gdouble n = n_levels (coding),
                top = gst_dissolve_coding_get_top (coding);

  for (gsize i = 0; i < G_N_ELEMENTS (matrix.rows); i++) {
    const gdouble *row = matrix.rows[i];
    const gdouble value =
        row[0] * rgba[0] + row[1] * rgba[1] + row[2] * rgba[2] + row[3];

    texel[i] = (gfloat) (round (n * CLAMP (value, 0, top)) / n);
  }
  texel[3] = (gfloat) (round (n * top * rgba[3]) / n);
}
