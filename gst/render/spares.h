/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "field.h"

G_BEGIN_DECLS

/* Each may take three frames' worth of video memory. */
#define GST_DISSOLVE_MOST_SPARES 8

/* Fields that are kept ready for looks that may come. Start from all zeros. */
typedef struct
{
  GstDissolveField *fields[GST_DISSOLVE_MOST_SPARES]; /* NULL if vacant */
  guint ages[GST_DISSOLVE_MOST_SPARES]; /* in frames since it was asked for */
} GstDissolveSpares;

/* These give a place in `fields`, or NULL. */
GstDissolveField **gst_dissolve_spares_find (GstDissolveSpares *spares,
    const GstDissolveRequest *request, const GstDissolveTraits *traits);
GstDissolveField **gst_dissolve_spares_find_vacancy (GstDissolveSpares *spares);
/* Call once a frame. It finds one that has not been asked for in a long time.
 */
GstDissolveField **gst_dissolve_spares_age (GstDissolveSpares *spares);

G_END_DECLS
