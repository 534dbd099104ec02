/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "spares.h"

/* A transition asks after one of its inputs on each frame. */
#define LONGEST_UNASKED 300

GstDissolveField **
gst_dissolve_spares_find (GstDissolveSpares *spares,
    const GstDissolveRequest *request, const GstDissolveTraits *traits)
{
  const GstDissolveMethod method = gst_dissolve_method_for (request, traits);

  for (gsize i = 0; i < GST_DISSOLVE_MOST_SPARES; i++) {
    if (spares->fields[i] &&
        gst_dissolve_field_is_ready (spares->fields[i], request, &method)) {
      spares->ages[i] = 0;
      return &spares->fields[i];
    }
  }
  return NULL;
}

GstDissolveField **
gst_dissolve_spares_find_vacancy (GstDissolveSpares *spares)
{
  for (gsize i = 0; i < GST_DISSOLVE_MOST_SPARES; i++)
    if (!spares->fields[i])
      return &spares->fields[i];
  return NULL;
}

GstDissolveField **
gst_dissolve_spares_age (GstDissolveSpares *spares)
{
  GstDissolveField **stale = NULL;

  for (gsize i = 0; i < GST_DISSOLVE_MOST_SPARES; i++) {
    spares->ages[i] = spares->fields[i] ? spares->ages[i] + 1 : 0;
    if (spares->ages[i] > LONGEST_UNASKED)
      stale = &spares->fields[i];
  }
  return stale;
}
