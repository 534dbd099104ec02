/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "color-repr.h"

#include <math.h>

/* H.273's table 4. */
typedef struct
{
  guint8 code;
  gdouble kr, kb;
} LumaWeights;

static LumaWeights
weights_of (guint8 matrix)
{
  switch (matrix) {
    case DISSOLVE_MATRIX_FCC:
      return (LumaWeights){ matrix, 0.30, 0.11 };
    case DISSOLVE_MATRIX_BT470BG:
    case DISSOLVE_MATRIX_SMPTE170M:
      return (LumaWeights){ DISSOLVE_MATRIX_SMPTE170M, 0.299, 0.114 };
    case DISSOLVE_MATRIX_SMPTE240M:
      return (LumaWeights){ matrix, 0.212, 0.087 };
    case DISSOLVE_MATRIX_BT2020:
    case DISSOLVE_MATRIX_BT2020_CL:
      return (LumaWeights){ DISSOLVE_MATRIX_BT2020, 0.2627, 0.0593 };
    default:
      return (LumaWeights){ DISSOLVE_MATRIX_BT709, LUMA_RED, LUMA_BLUE };
  }
}

DissolveColorRepr
dissolve_color_repr_of (const DissolveFrame *frame)
{
  const gboolean is_yuv = frame->format->is_yuv;

  return (DissolveColorRepr){
    .format = dissolve_pixel_format_to_id (frame->format),
    .matrix = is_yuv ? weights_of (frame->color.matrix).code : 0,
    .is_full_range = is_yuv && frame->color.is_full_range,
    .is_premultiplied = !is_yuv && frame->is_premultiplied,
    .space = dissolve_color_space_of (frame),
  };
}

gboolean
dissolve_same_color_repr (
    const DissolveFrame *input, const DissolveFrame *output)
{
  const DissolveColorRepr a = dissolve_color_repr_of (input),
                          b = dissolve_color_repr_of (output);

  return a.format == b.format && a.matrix == b.matrix &&
      a.is_full_range == b.is_full_range &&
      a.is_premultiplied == b.is_premultiplied &&
      dissolve_color_space_matches (a.space, b.space);
}

static gdouble
n_levels (DissolveColorRepr repr)
{
  return dissolve_pixel_format_levels (
      dissolve_pixel_format_from_id (repr.format));
}

typedef struct
{
  gdouble kr, kg, kb;
  gdouble black, luma_span;
  gdouble gray, chroma_span;
} Levels;

static Levels
levels_of (DissolveColorRepr repr)
{
  const gdouble n = n_levels (repr);
  const LumaWeights k = weights_of (repr.matrix);
  const gint depth = dissolve_pixel_format_from_id (repr.format)->depth;
  const gint step = 1 << (depth - 8), max_value = (1 << depth) - 1;
  const gboolean is_full = repr.is_full_range;

  return (Levels){ k.kr, 1 - k.kr - k.kb, k.kb, (is_full ? 0 : 16 * step) / n,
    (is_full ? max_value : 219 * step) / n, 128 * step / n,
    (is_full ? max_value : 224 * step) / n };
}

DissolveYuvMatrix
dissolve_color_repr_to_rgb (DissolveColorRepr repr)
{
  const Levels c = levels_of (repr);
  const gdouble y = 1 / c.luma_span, u = 2 * (1 - c.kb) / c.chroma_span,
                v = 2 * (1 - c.kr) / c.chroma_span;
  DissolveYuvMatrix matrix = { {
      { y, 0, v },
      { y, -u * c.kb / c.kg, -v * c.kr / c.kg },
      { y, u, 0 },
  } };

  for (gsize i = 0; i < G_N_ELEMENTS (matrix.rows); i++) {
    gdouble *row = matrix.rows[i];

    row[3] = -y * c.black - (row[1] + row[2]) * c.gray;
  }
  return matrix;
}

DissolveYuvMatrix
dissolve_color_repr_from_rgb (DissolveColorRepr repr)
{
  const Levels c = levels_of (repr);
  const gdouble y = c.luma_span, u = c.chroma_span / (2 * (1 - c.kb)),
                v = c.chroma_span / (2 * (1 - c.kr));
  const gdouble tie = TIE_BREAK / n_levels (repr);
  const gdouble black = c.black + tie, gray = c.gray + tie;

  return (DissolveYuvMatrix){ {
      { y * c.kr, y * c.kg, y * c.kb, black },
      { -u * c.kr, -u * c.kg, u * (1 - c.kb), gray },
      { v * (1 - c.kr), -v * c.kg, -v * c.kb, gray },
  } };
}

gdouble
dissolve_color_repr_get_max_value (DissolveColorRepr repr)
{
  const DissolvePixelFormat *format =
      dissolve_pixel_format_from_id (repr.format);

  return ((1 << format->depth) - 1) / n_levels (repr);
}

void
dissolve_color_repr_encode (
    DissolveColorRepr repr, const gdouble rgba[4], gfloat texel[4])
{
  const DissolvePixelFormat *format =
      dissolve_pixel_format_from_id (repr.format);

  if (!format->is_yuv) {
    static const guint8 positions[][4] = { [ORDER_PLAIN] = { 0, 1, 2, 3 },
      [ORDER_BGRA] = { 2, 1, 0, 3 },
      [ORDER_ARGB] = { 1, 2, 3, 0 } };

    for (guint i = 0; i < 4; i++)
      texel[positions[format->order][i]] =
          (gfloat) (repr.is_premultiplied && i < 3 ? rgba[i] * rgba[3]
                                                   : rgba[i]);
    return;
  }

  const DissolveYuvMatrix matrix = dissolve_color_repr_from_rgb (repr);
  const gdouble n = n_levels (repr),
                max_value = dissolve_color_repr_get_max_value (repr);

  for (gsize i = 0; i < G_N_ELEMENTS (matrix.rows); i++) {
    const gdouble *row = matrix.rows[i];
    const gdouble value =
        row[0] * rgba[0] + row[1] * rgba[1] + row[2] * rgba[2] + row[3];

    texel[i] = (gfloat) (round (n * CLAMP (value, 0, max_value)) / n);
  }
  texel[3] = (gfloat) (round (n * max_value * rgba[3]) / n);
}
