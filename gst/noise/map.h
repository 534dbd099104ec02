/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "artwork.h"
#include "pattern.h"

G_BEGIN_DECLS

/* All that a map depends on, so that it can be made on any thread, and only
 * when it differs from the last. */
typedef struct
{
  GstDissolveArtwork *file; /* a reference, or NULL for the pattern */
  GstDissolveChannel channel; /* of the file */
  gboolean equalize; /* the file */
  guint width, height; /* to render the file at if it is a drawing, or else 0 */
  GstDissolveRecipe recipe;
} GstDissolveMapSpec;

/* `spec` must be all zeros or hold another. */
void gst_dissolve_map_spec_set (
    GstDissolveMapSpec *spec, const GstDissolveMapSpec *from);
void gst_dissolve_map_spec_clear (GstDissolveMapSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    GstDissolveMapSpec, gst_dissolve_map_spec_clear)

/* Gives a drawing one pixel for each of the frame's, which is upright and has
 * the recipe's aspect. One that covers the frame reaches beyond it. */
void gst_dissolve_map_spec_fit (GstDissolveMapSpec *spec, guint frame_width,
    guint frame_height, gboolean covers);

gboolean gst_dissolve_map_spec_equals (
    const GstDissolveMapSpec *a, const GstDissolveMapSpec *b);

/* Takes tens of milliseconds. Scales a map down that is over `max_side`. */
GstDissolveImage *gst_dissolve_map_make (
    const GstDissolveMapSpec *spec, guint max_side, GError **error);

G_END_DECLS
