/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element after a bin's GL element. It chooses the output's format and
 * memory, and tells the GL element which format to draw in. A frame that was
 * not drawn leaves it as it came into the bin. */

#pragma once

#include <gst/video/video.h>

#include "control/control.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_DOWNLOAD (gst_dissolve_download_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolveDownload, gst_dissolve_download, GST,
    DISSOLVE_DOWNLOAD, GstElement)

/* An input of the bin. */
typedef struct
{
  guint number;
  GstVideoInfo info;
  gboolean is_gl, has_alpha;
} GstDissolveSource;

GstDissolveDownload *gst_dissolve_download_new (
    GstElement *effect, gboolean is_filter);

/* Call this before the input's caps reach the GL element. The output keeps the
 * format of the first input that is not a still. `drawable` is what the GL
 * context can draw. */
void gst_dissolve_download_add_source (GstDissolveDownload *self,
    const GstDissolveSource *source, GstCaps *drawable);

/* What the elements after the bin take, in their order of preference. */
GstCaps *gst_dissolve_download_query_downstream (GstDissolveDownload *self);
/* The number of buffers that they hold. */
guint gst_dissolve_download_get_n_held (GstDissolveDownload *self);

G_END_DECLS
