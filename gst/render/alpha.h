/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "mask.h"

G_BEGIN_DECLS

/* What a tile of an RGBA frame holds. One with none of these is all zeros. */
enum
{
  GST_DISSOLVE_HOLDS_COLOR = 1 << 0,
  GST_DISSOLVE_HOLDS_VISIBLE = 1 << 1, /* some alpha is above 0 */
  GST_DISSOLVE_HOLDS_TRANSLUCENT = 1 << 2, /* some alpha is below 255 */
};

/* These read the frame on the CPU, which pays only where the CPU also shades.
 */

/* NULL unless the frame is 8-bit RGBA. */
GstDissolveMask *gst_dissolve_alpha_survey (
    GstBuffer *buffer, const GstVideoInfo *info, guint tile_side);

/* FALSE unless the frame is 8-bit RGBA. */
gboolean gst_dissolve_alpha_is_opaque (
    GstBuffer *buffer, const GstVideoInfo *info);

G_END_DECLS
