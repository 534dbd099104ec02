/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "light.h"
#include "pixel-format.h"

G_BEGIN_DECLS

/* How a picture's bits stand for colours. Programs are compiled for it: as
 * uniforms, the matrices would take a quarter of llvmpipe's time. */
typedef struct
{
  guint8 format; /* a GstVideoFormat */
  guint8 matrix, is_full_range; /* 0 for RGB */
  GstDissolveLight light;
} GstDissolveCoding;

GstDissolveCoding gst_dissolve_coding_of (const GstVideoInfo *info);

/* Whether the same bits mean the same colour in both. */
gboolean gst_dissolve_is_coded_alike (
    const GstVideoInfo *input, const GstVideoInfo *output);

/* Three rows, for a colour with a 1 after it. YUV is as a texture gives it. */
typedef struct
{
  gdouble rows[3][4];
} GstDissolveYuvMatrix;

GstDissolveYuvMatrix gst_dissolve_coding_to_rgb (GstDissolveCoding coding);
GstDissolveYuvMatrix gst_dissolve_coding_from_rgb (GstDissolveCoding coding);

/* The highest code, as a texture gives it. */
gdouble gst_dissolve_coding_get_top (GstDissolveCoding coding);

/* Gives Y, U, V and alpha, or else the channels in the order of the texture. */
void gst_dissolve_coding_encode (
    GstDissolveCoding coding, const gdouble rgba[4], gfloat texel[4]);

G_END_DECLS
