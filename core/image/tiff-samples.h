/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* How a TIFF stores a number. libtiff has put it in the machine's byte order.
 */
typedef struct
{
  guint16 format; /* one of libtiff's SAMPLEFORMAT_ */
  guint16 bits;
} DissolveSampleType;

gboolean dissolve_sample_type_is_known (DissolveSampleType type);

/* An integer's range becomes 0 to 1. A float is as it is stored. */
gdouble dissolve_sample_read (
    DissolveSampleType type, const guint8 *row, gsize index);

G_END_DECLS
