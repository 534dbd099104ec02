/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

#include "control/params.h"
#include "noise/map.h"

G_BEGIN_DECLS

typedef struct
{
  GstBuffer *buffer; /* GL memory; a rehearsal needs none */
  const GstVideoInfo *info; /* NULL for an input that is missing */
  GstDissolveFraming framing;
} GstDissolvePicture;

/* All that a frame depends on. It owns none of it. */
typedef struct
{
  const GstDissolveParams *params;
  gdouble time; /* stream time, in seconds */
  GstDissolveMapSpec map;
  gboolean is_transition; /* B replaces A, rather than a background behind it */
  GstDissolvePicture a, b, out;
} GstDissolveRequest;

/* Where an input lies in the output, in whole pixels. It may overhang. */
GstVideoRectangle gst_dissolve_fit (
    const GstDissolvePicture *input, const GstVideoInfo *output);
gboolean gst_dissolve_needs_fitting (
    const GstDissolvePicture *input, const GstVideoInfo *output);

/* Whether the same bits mean the same colour in both. */
gboolean gst_dissolve_is_coded_alike (
    const GstVideoInfo *input, const GstVideoInfo *output);
gboolean gst_dissolve_is_sited_alike (
    const GstVideoInfo *input, const GstVideoInfo *output);
/* Whether drawing the input into the output would only copy it. */
gboolean gst_dissolve_is_copy (
    const GstDissolvePicture *input, const GstVideoInfo *output);

/* Before and after a burn. */
static inline gboolean
gst_dissolve_request_is_idle (const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;

  return params->view == GST_DISSOLVE_VIEW_RESULT &&
      (params->amount == 0 || params->amount == 1);
}

/* Whether the background would show wherever A is translucent. */
static inline gboolean
gst_dissolve_background_shows (const GstDissolveRequest *request)
{
  return !request->is_transition &&
      GST_VIDEO_INFO_HAS_ALPHA (request->a.info) &&
      gst_dissolve_params_background_alpha (request->params) > 0;
}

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
