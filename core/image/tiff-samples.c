/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tiff-samples.h"

#include <math.h>

#include <tiff.h>

#include "base/bytes.h"

/* Returns 0 if no float format has that size. */
static gint
count_fraction_bits (guint bits)
{
  switch (bits) {
    case 16:
      return 10;
    case 24:
      return 16;
    case 32:
      return 23;
    case 64:
      return 52;
    default:
      return 0;
  }
}

gboolean
dissolve_sample_type_is_known (DissolveSampleType type)
{
  if (type.format == SAMPLEFORMAT_IEEEFP)
    return count_fraction_bits (type.bits) > 0;
  /* Writers disagree on the byte order of 24-bit integers. */
  return type.format >= SAMPLEFORMAT_UINT && type.format <= SAMPLEFORMAT_VOID &&
      type.bits >= 1 && type.bits != 24 && (type.bits <= 32 || type.bits == 64);
}

static guint64
read_bits (const guint8 *row, gsize index, guint bits)
{
  const gboolean is_big = G_BYTE_ORDER == G_BIG_ENDIAN;
  const guint8 *at = row + index * (bits / 8);
  guint64 code = 0;

  switch (bits) {
    case 8:
      return *at;
    case 16:
      return is_big ? dissolve_read_be (2, at) : dissolve_read_le (2, at);
    case 24:
      return is_big ? dissolve_read_be (3, at) : dissolve_read_le (3, at);
    case 32:
      return is_big ? dissolve_read_be (4, at) : dissolve_read_le (4, at);
    case 64:
      return is_big ? dissolve_read_be (8, at) : dissolve_read_le (8, at);
    default:
      for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
        code = code << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
      return code;
  }
}

/* Decoded by hand, as C has no 16-bit or 24-bit float. */
static gdouble
decode_float (guint64 code, guint bits)
{
  const gint fraction_bits = count_fraction_bits (bits);
  const guint64 sign_bit = G_GUINT64_CONSTANT (1) << (bits - 1);
  const gint highest = (gint) ((sign_bit - 1) >> fraction_bits);
  const guint64 one = G_GUINT64_CONSTANT (1) << fraction_bits;
  const guint64 fraction = code & (one - 1);
  const gint exponent = (gint) (code >> fraction_bits & highest);
  const gdouble sign = code & sign_bit ? -1 : 1;

  if (exponent == highest)
    return fraction ? NAN : sign * INFINITY;
  return sign *
      ldexp ((gdouble) (exponent ? one + fraction : fraction),
          MAX (exponent, 1) - highest / 2 - fraction_bits);
}

gdouble
dissolve_sample_read (DissolveSampleType type, const guint8 *row, gsize index)
{
  const guint64 code = read_bits (row, index, type.bits);
  const guint64 highest = G_MAXUINT64 >> (64 - type.bits);
  const guint64 sign = type.format == SAMPLEFORMAT_INT ? highest / 2 + 1 : 0;

  if (type.format == SAMPLEFORMAT_IEEEFP)
    return decode_float (code, type.bits);
  return (gdouble) (code ^ sign) / (gdouble) highest;
}
