/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pattern.h"

G_BEGIN_DECLS

/* All that a map depends on, so that it can be made on any thread, and only
 * when it differs from the last. */
typedef struct
{
  GstDissolveImage *file; /* a reference, or NULL for the pattern */
  gboolean equalize; /* the file */
  GstDissolveRecipe recipe;
} GstDissolveMapSpec;

/* `spec` must be all zeros or hold another. */
void gst_dissolve_map_spec_set (
    GstDissolveMapSpec *spec, const GstDissolveMapSpec *from);
void gst_dissolve_map_spec_clear (GstDissolveMapSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    GstDissolveMapSpec, gst_dissolve_map_spec_clear)

gboolean gst_dissolve_map_spec_equals (
    const GstDissolveMapSpec *a, const GstDissolveMapSpec *b);

/* Takes tens of milliseconds. Scales a map down that is over `max_side`. */
GstDissolveImage *gst_dissolve_map_make (
    const GstDissolveMapSpec *spec, guint max_side, GError **error);

G_END_DECLS
