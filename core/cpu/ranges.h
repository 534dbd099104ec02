/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Does the work of the field's ranges pass in memory. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Finds the lowest and the highest f within EDGE_MARGIN of each tile. `field`
 * has the texture's texels, with no padding. */
void dissolve_find_ranges (const guint32 *field, guint width, guint height,
    guint tile_side, guint16 (*ranges)[2]);

G_END_DECLS
