/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/image.h"
#include "pattern.h"

G_BEGIN_DECLS

/* All that a map depends on, so that it can be made on any thread, and only
 * when it differs from the last. */
typedef struct
{
  DissolveImage *file; /* a reference, or NULL for the pattern */
  DissolveChannel channel; /* of the file */
  gboolean equalize; /* the file */
  guint width, height; /* to render the file at if it is a drawing, or else 0 */
  DissolvePatternParams pattern;
} DissolveMapSpec;

/* `spec` must be all zeros or hold another. */
void dissolve_map_spec_set (DissolveMapSpec *spec, const DissolveMapSpec *from);
void dissolve_map_spec_clear (DissolveMapSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveMapSpec, dissolve_map_spec_clear)

/* Gives a drawing one pixel for each of the frame's, which is upright and has
 * the recipe's aspect. One that covers the frame reaches beyond it. */
void dissolve_map_spec_fit (DissolveMapSpec *spec, guint frame_width,
    guint frame_height, gboolean covers);

gboolean dissolve_map_spec_equals (
    const DissolveMapSpec *a, const DissolveMapSpec *b);

/* Takes tens of milliseconds. Scales a map down that is over `max_side`. */
DissolveGrayImage *dissolve_map_make (
    const DissolveMapSpec *spec, guint max_side, GError **error);

G_END_DECLS
