/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pixel formats that the core reads and writes. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_MAX_PLANES 4
#define DISSOLVE_ALPHA_PLANE 3 /* of a YUV format that has alpha */

/* What GL must have to hold a format. Each value includes the ones before
 * it. */
typedef enum
{
  DISSOLVE_NEEDS_NOTHING,
  DISSOLVE_NEEDS_GL_3, /* or ES 3 */
  DISSOLVE_NEEDS_16_BITS, /* desktop GL 3 */
} DissolveGlRequirement;

typedef struct
{
  const gchar *name; /* as in GStreamer */
  gboolean is_yuv;
  guint8 packing, order; /* PACKED_ and ORDER_ of shaders/constants.h */
  guint8 depth, alpha_depth; /* in bits; 0 for no alpha */
  guint8 shift; /* unused bits below a sample */
  guint8 chroma_shift[2]; /* log2 of the subsampling, in x and y */
  DissolveGlRequirement need;
} DissolvePixelFormat;

/* Every format that can be drawn, best first. A NULL name ends the array. */
extern const DissolvePixelFormat dissolve_pixel_formats[];

/* Returns NULL for an unknown name. */
const DissolvePixelFormat *dissolve_pixel_format_find (const gchar *name);

guint dissolve_pixel_format_n_planes (const DissolvePixelFormat *format);

/* Converts a length in pixels to texels of a plane. Axis 0 is x, and 1 is y. */
gint dissolve_pixel_format_scale (
    const DissolvePixelFormat *format, guint plane, guint axis, gint pixels);

static inline gboolean
dissolve_is_high_depth (const DissolvePixelFormat *format)
{
  return format->depth > 8;
}

/* RGB10A2's two bits of alpha do not count. */
static inline gboolean
dissolve_has_full_alpha (const DissolvePixelFormat *format)
{
  return format->alpha_depth >= 8;
}

G_END_DECLS
