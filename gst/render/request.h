/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

#include "control/params.h"
#include "noise/loader.h"

G_BEGIN_DECLS

typedef struct
{
  GstBuffer *buffer; /* GL memory; NULL for an input that is missing */
  const GstVideoInfo *info;
  GstDissolveFraming framing;
} GstDissolvePicture;

/* All that a frame depends on. It owns none of it. */
typedef struct
{
  const GstDissolveParams *params;
  gdouble time; /* stream time, in seconds */
  GstDissolveMapLoader *map_loader; /* NULL for the element's own */
  GstDissolveImage *map;
  gboolean map_is_file;
  gboolean is_transition; /* B replaces A, rather than a background behind it */
  GstDissolvePicture a, b, out;
} GstDissolveRequest;

/* Where an input lies in the output, in whole pixels. It may overhang. */
GstVideoRectangle gst_dissolve_fit (
    const GstDissolvePicture *input, const GstVideoInfo *output);
gboolean gst_dissolve_needs_fitting (
    const GstDissolvePicture *input, const GstVideoInfo *output);

/* Width over height, as displayed. */
gdouble gst_dissolve_display_aspect (const GstVideoInfo *info);

/* RGB10A2's two bits do not count. */
static inline gboolean
gst_dissolve_has_full_alpha (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_HAS_ALPHA (format) &&
      GST_VIDEO_FORMAT_INFO_DEPTH (format, GST_VIDEO_COMP_A) >= 8;
}

G_END_DECLS
