/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a format's samples lie in textures. */

#pragma once

#include "constants.h"
#include "pixel-format.h"

G_BEGIN_DECLS

guint dissolve_n_planes (guint8 packing);

/* The packing of an intermediate texture: YUY2's pairs become three planes. */
guint8 dissolve_unpacked (guint8 packing);

/* These map a plane to what it holds (PLANE_ in shaders/constants.h), and
 * back. */
guint8 dissolve_plane_kind (guint8 packing, guint plane);
guint dissolve_plane_of_kind (guint8 kind);

/* Sampling a texture returns the code value divided by this number. */
gdouble dissolve_pixel_format_levels (const DissolvePixelFormat *format);

/* A format as one byte, for a program's key. 0 stands for NULL. */
guint8 dissolve_pixel_format_to_id (const DissolvePixelFormat *format);
const DissolvePixelFormat *dissolve_pixel_format_from_id (guint8 id);

G_END_DECLS
