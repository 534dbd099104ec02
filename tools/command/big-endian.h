/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Numbers of up to eight bytes, at any address. GStreamer's macros for this
 * cast the pointer, which is undefined unless it is aligned. */

#pragma once

#include <glib.h>

static inline guint64
read_big_endian (const guint8 *bytes, guint size)
{
  guint64 number = 0;

  for (guint i = 0; i < size; i++)
    number = number << 8 | bytes[i];
  return number;
}

static inline void
write_big_endian (guint8 *bytes, guint size, guint64 number)
{
  for (guint i = size; i > 0; i--, number >>= 8)
    bytes[i - 1] = number & 0xff;
}
