/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Read a big-endian or little-endian unsigned integer of up to 8 bytes, at any
 * alignment. */

static inline guint64
dissolve_read_be (guint n_bytes, const guint8 *bytes)
{
  guint64 number = 0;

  for (guint i = 0; i < n_bytes; i++)
    number = number << 8 | bytes[i];
  return number;
}

static inline guint64
dissolve_read_le (guint n_bytes, const guint8 *bytes)
{
  guint64 number = 0;

  for (guint i = n_bytes; i-- > 0;)
    number = number << 8 | bytes[i];
  return number;
}

G_END_DECLS
