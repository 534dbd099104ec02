/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "packing.h"

guint
dissolve_n_planes (guint8 packing)
{
  return packing == PACKED_IN_PAIRS ? 1 : packing;
}

guint8
dissolve_unpacked (guint8 packing)
{
  return packing == PACKED_IN_PAIRS ? PACKED_PLANAR : packing;
}

guint8
dissolve_plane_content (guint8 packing, guint plane)
{
  static const guint8 content[][DISSOLVE_MAX_PLANES] = {
    [PACKED_RGB] = { CONTENT_RGB },
    [PACKED_SEMI_PLANAR] = { CONTENT_Y, CONTENT_UV },
    [PACKED_PLANAR] = { CONTENT_Y, CONTENT_U, CONTENT_V },
    [PACKED_WITH_ALPHA] = { CONTENT_Y, CONTENT_U, CONTENT_V, CONTENT_ALPHA },
    [PACKED_IN_PAIRS] = { CONTENT_PAIRS },
  };

  return content[packing][plane];
}

guint
dissolve_plane_with_content (guint8 content)
{
  static const guint8 planes[CONTENT_RGB + 1] = {
    [CONTENT_U] = 1, [CONTENT_V] = 2, [CONTENT_ALPHA] = 3, [CONTENT_UV] = 1
  };

  return planes[content];
}

gdouble
dissolve_pixel_format_levels (const DissolvePixelFormat *format)
{
  return dissolve_is_high_depth (format)
      ? (gdouble) G_MAXUINT16 / (1 << format->shift)
      : G_MAXUINT8;
}

guint8
dissolve_pixel_format_to_id (const DissolvePixelFormat *format)
{
  return format ? format - dissolve_pixel_formats + 1 : 0;
}

const DissolvePixelFormat *
dissolve_pixel_format_from_id (guint8 id)
{
  return id ? &dissolve_pixel_formats[id - 1] : NULL;
}
