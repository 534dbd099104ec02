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
dissolve_plane_kind (guint8 packing, guint plane)
{
  static const guint8 kinds[][DISSOLVE_MAX_PLANES] = {
    [PACKED_RGB] = { PLANE_RGB },
    [PACKED_SEMI_PLANAR] = { PLANE_Y, PLANE_UV },
    [PACKED_PLANAR] = { PLANE_Y, PLANE_U, PLANE_V },
    [PACKED_WITH_ALPHA] = { PLANE_Y, PLANE_U, PLANE_V, PLANE_ALPHA },
    [PACKED_IN_PAIRS] = { PLANE_PAIRS },
  };

  return kinds[packing][plane];
}

guint
dissolve_plane_of_kind (guint8 kind)
{
  static const guint8 planes[PLANE_RGB + 1] = {
    [PLANE_U] = 1, [PLANE_V] = 2, [PLANE_ALPHA] = 3, [PLANE_UV] = 1
  };

  return planes[kind];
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
