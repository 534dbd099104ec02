/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The number format of a TIFF's samples. libtiff has already put them in the
 * machine's byte order. */
typedef struct
{
  guint16 format; /* one of libtiff's SAMPLEFORMAT_ */
  guint16 bits;
} DissolveSampleType;

gboolean dissolve_sample_type_is_known (DissolveSampleType type);

/* Reads one sample. An integer is scaled to 0..1, and a float is unchanged. */
gdouble dissolve_sample_read (
    DissolveSampleType type, const guint8 *row, gsize index);

G_END_DECLS
