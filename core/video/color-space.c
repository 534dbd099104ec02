/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "color-space.h"

#include <math.h>

#include "constants.h"

const DissolveColorSpace dissolve_srgb = { CURVE_SRGB,
  DISSOLVE_PRIMARIES_BT709 };

/* The chromaticities of red, green and blue. */
typedef struct
{
  guint8 code;
  gboolean is_like_bt709;
  gdouble x[3], y[3];
} Primaries;

/* H.273's table 2. SD, HD and sRGB are shown on the same screens, and only the
 * height tells untagged SD from HD, so all three count as BT.709. */
/* clang-format off */
static const Primaries all_primaries[] = {
  { DISSOLVE_PRIMARIES_BT709,      TRUE,  { 0.640, 0.300, 0.150 }, { 0.330, 0.600, 0.060 } },
  { DISSOLVE_PRIMARIES_BT470M,     TRUE,  { 0.670, 0.210, 0.140 }, { 0.330, 0.710, 0.080 } },
  { DISSOLVE_PRIMARIES_BT470BG,    TRUE,  { 0.640, 0.290, 0.150 }, { 0.330, 0.600, 0.060 } },
  { DISSOLVE_PRIMARIES_SMPTE170M,  TRUE,  { 0.630, 0.310, 0.155 }, { 0.340, 0.595, 0.070 } },
  { DISSOLVE_PRIMARIES_SMPTE240M,  TRUE,  { 0.630, 0.310, 0.155 }, { 0.340, 0.595, 0.070 } },
  { DISSOLVE_PRIMARIES_EBU3213,    TRUE,  { 0.630, 0.295, 0.155 }, { 0.340, 0.605, 0.077 } },
  { DISSOLVE_PRIMARIES_FILM,       FALSE, { 0.681, 0.243, 0.145 }, { 0.319, 0.692, 0.049 } },
  { DISSOLVE_PRIMARIES_BT2020,     FALSE, { 0.708, 0.170, 0.131 }, { 0.292, 0.797, 0.046 } },
  { DISSOLVE_PRIMARIES_XYZ,        FALSE, { 1.000, 0.000, 0.000 }, { 0.000, 1.000, 0.000 } },
  { DISSOLVE_PRIMARIES_DCI_P3,     FALSE, { 0.680, 0.265, 0.150 }, { 0.320, 0.690, 0.060 } },
  { DISSOLVE_PRIMARIES_DISPLAY_P3, FALSE, { 0.680, 0.265, 0.150 }, { 0.320, 0.690, 0.060 } },
  { DISSOLVE_PRIMARIES_ADOBE_RGB,  FALSE, { 0.640, 0.210, 0.150 }, { 0.330, 0.710, 0.060 } },
};
/* clang-format on */

static const Primaries *
find_primaries (guint8 code)
{
  for (gsize i = 0; i < G_N_ELEMENTS (all_primaries); i++)
    if (all_primaries[i].code == code)
      return &all_primaries[i];
  return NULL;
}

static guint8
curve_of (guint8 transfer)
{
  switch (transfer) {
    case DISSOLVE_TRANSFER_PQ:
      return CURVE_PQ;
    case DISSOLVE_TRANSFER_HLG:
      return CURVE_HLG;
    case DISSOLVE_TRANSFER_LINEAR:
      return CURVE_LINEAR;
    case DISSOLVE_TRANSFER_SRGB:
    case DISSOLVE_TRANSFER_GAMMA22:
      return CURVE_SRGB;
    default:
      return CURVE_VIDEO;
  }
}

gboolean
dissolve_color_space_is_hdr (DissolveColorSpace space)
{
  return space.curve == CURVE_PQ || space.curve == CURVE_HLG;
}

DissolveColorSpace
dissolve_color_space_of (const DissolveFrame *frame)
{
  DissolveColorSpace space = { curve_of (frame->color.transfer),
    frame->color.primaries };

  if (!find_primaries (space.primaries))
    space.primaries = dissolve_color_space_is_hdr (space)
        ? DISSOLVE_PRIMARIES_BT2020
        : DISSOLVE_PRIMARIES_BT709;
  return space;
}

static DissolveColorSpace
family_of (DissolveColorSpace space)
{
  if (space.curve == CURVE_SRGB)
    space.curve = CURVE_VIDEO;
  if (find_primaries (space.primaries)->is_like_bt709)
    space.primaries = DISSOLVE_PRIMARIES_BT709;
  return space;
}

gboolean
dissolve_color_space_matches (DissolveColorSpace a, DissolveColorSpace b)
{
  a = family_of (a);
  b = family_of (b);
  return a.curve == b.curve && a.primaries == b.primaries;
}

/* SMPTE RP 177, with D65 as the white of every set of primaries. */
static DissolveMatrix
to_xyz (DissolveColorSpace space)
{
  const Primaries *primaries = find_primaries (space.primaries);
  const gdouble *x = primaries->x, *y = primaries->y;
  DissolveMatrix matrix = { {
      { x[0], x[1], x[2] },
      { y[0], y[1], y[2] },
      { 1 - x[0] - y[0], 1 - x[1] - y[1], 1 - x[2] - y[2] },
  } };
  const DissolveMatrix inverse = dissolve_matrix_invert (matrix);
  gdouble weights[3] = { 0.3127, 0.3290, 0.3583 };

  dissolve_matrix_apply (&inverse, weights);
  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      matrix.rows[row][column] *= weights[column];
  return matrix;
}

DissolveMatrix
dissolve_color_space_get_gamut_matrix (
    DissolveColorSpace from, DissolveColorSpace to)
{
  return dissolve_matrix_concat (
      to_xyz (from), dissolve_matrix_invert (to_xyz (to)));
}

static gdouble
srgb_to_linear (gdouble value)
{
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static gdouble
linear_to_pq (gdouble linear)
{
  const gdouble root = pow (linear, PQ_M1);

  return pow ((PQ_C1 + PQ_C2 * root) / (1 + PQ_C3 * root), PQ_M2);
}

static gdouble
linear_to_hlg (gdouble linear)
{
  return linear > 1.0 / 12 ? HLG_A * log (12 * linear - HLG_B) + HLG_C
                           : sqrt (3 * linear);
}

void
dissolve_color_space_from_working (DissolveColorSpace space, gdouble rgb[3])
{
  if (!dissolve_color_space_is_hdr (space))
    return;

  const gboolean is_pq = space.curve == CURVE_PQ;
  const DissolveMatrix gamut =
      dissolve_color_space_get_gamut_matrix (dissolve_srgb, space);

  for (gint i = 0; i < 3; i++)
    rgb[i] = srgb_to_linear (rgb[i]) * WHITE_NITS /
        (is_pq ? PQ_PEAK_NITS : HLG_PEAK_NITS);
  dissolve_matrix_apply (&gamut, rgb);

  const gdouble luminance =
      HLG_RED * rgb[0] + HLG_GREEN * rgb[1] + HLG_BLUE * rgb[2];
  const gdouble gain =
      is_pq || luminance <= 0 ? 1 : pow (luminance, 1 / HLG_GAMMA - 1);

  for (gint i = 0; i < 3; i++)
    rgb[i] = (is_pq ? linear_to_pq : linear_to_hlg) (MAX (gain * rgb[i], 0));
}
