/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Which matrix and range an 8-bit YUV format has, or 0 for RGB. Programs are
 * compiled for it: as uniforms, the matrices would take a quarter of llvmpipe's
 * time. */
typedef guint8 GstDissolveCoding;

GstDissolveCoding gst_dissolve_coding_of (const GstVideoInfo *info);

/* Three rows, for a colour with a 1 after it. Levels are as a texture gives
 * them: 0..1. */
typedef struct
{
  gdouble rows[3][4];
} GstDissolveMatrix;

GstDissolveMatrix gst_dissolve_coding_to_rgb (GstDissolveCoding coding);
GstDissolveMatrix gst_dissolve_coding_from_rgb (GstDissolveCoding coding);

G_END_DECLS
