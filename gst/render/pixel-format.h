/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* What GL must have, to hold a format. */
typedef enum
{
  GST_DISSOLVE_NEEDS_NOTHING,
  GST_DISSOLVE_NEEDS_GL_3, /* or ES 3 */
  GST_DISSOLVE_NEEDS_16_BITS, /* desktop GL 3 */
} GstDissolveNeed;

/* The rank of formats that nothing should be converted to on our account.
 * videoconvert makes A420 from I420 half transparent, and anything from RGB10A2
 * 75% opaque. */
#define GST_DISSOLVE_LAST_RESORT 3

/* What GstVideoFormatInfo does not say of a format. */
typedef struct
{
  GstVideoFormat format;
  guint8 rank; /* a source that has the choice takes the lowest */
  guint8 packing, order; /* PACKED_ and ORDER_ of constants.h */
  guint8 shift; /* unused bits below a sample */
  GstDissolveNeed need;
} GstDissolvePixelFormat;

/* Every format that is drawn, best first. It ends at an unknown format. */
extern const GstDissolvePixelFormat gst_dissolve_pixel_formats[];

/* The format must be one of those. */
const GstDissolvePixelFormat *gst_dissolve_pixel_format_get (
    GstVideoFormat format);

static inline const GstDissolvePixelFormat *
gst_dissolve_pixel_format_of (const GstVideoInfo *info)
{
  return gst_dissolve_pixel_format_get (GST_VIDEO_INFO_FORMAT (info));
}

/* A texture gives a sample's code over this. */
gdouble gst_dissolve_pixel_format_levels (const GstDissolvePixelFormat *format);

guint gst_dissolve_n_planes (guint8 packing);
/* How a stand-in is packed: pairs are dealt out to planes. */
guint8 gst_dissolve_unpacked (guint8 packing);

/* A plane of an image that is so packed: one of HOLDS_ of constants.h. */
guint8 gst_dissolve_plane_holds (guint8 packing, guint plane);
guint gst_dissolve_plane_that_holds (guint8 holds);

static inline gboolean
gst_dissolve_is_deep (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_DEPTH (format, 0) > 8;
}

/* RGB10A2's two bits do not count. */
static inline gboolean
gst_dissolve_has_full_alpha (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_HAS_ALPHA (format) &&
      GST_VIDEO_FORMAT_INFO_DEPTH (format, GST_VIDEO_COMP_A) >= 8;
}

G_END_DECLS
