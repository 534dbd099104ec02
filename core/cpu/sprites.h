/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Blends the flakes' sprites in memory. A software renderer spends far longer
 * on setting up each point than on shading it. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Takes the sprites as the launch pass stores them. Fills a layer of
 * premultiplied RGBA, whose rows have no padding. */
void dissolve_blend_sprites (gconstpointer sprites, guint n_sprites,
    guint32 *layer, guint width, guint height);

G_END_DECLS
