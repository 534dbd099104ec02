/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scans a frame's alpha on the CPU, to find tiles that need no shading. That
 * pays only on a software renderer. */

#pragma once

#include "mask.h"
#include "video/frame.h"

G_BEGIN_DECLS

/* What a tile of an RGBA frame holds. One with none of these is all zeros. */
enum
{
  DISSOLVE_HAS_COLOR = 1 << 0,
  DISSOLVE_HAS_VISIBLE = 1 << 1, /* some alpha is above 0 */
  DISSOLVE_HAS_TRANSLUCENT = 1 << 2, /* some alpha is below 255 */
};

/* Returns the flags above for each tile, or NULL unless the frame is 8-bit
 * RGBA. */
DissolveMask *dissolve_alpha_scan (const DissolveFrame *frame, guint tile_side);

/* Always FALSE unless the format has at least 8 bits of alpha. */
gboolean dissolve_alpha_is_opaque (const DissolveFrame *frame);

G_END_DECLS
