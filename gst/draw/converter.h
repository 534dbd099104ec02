/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GstVideoConverter, set up to change only a frame's format. */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

GstVideoConverter *gst_dissolve_converter_new (
    const GstVideoInfo *from, const GstVideoInfo *to);
void gst_dissolve_converter_run (
    GstVideoConverter *converter, GstVideoFrame from, GstVideoFrame to);

G_END_DECLS
