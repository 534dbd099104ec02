/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element before each input of a bin's GL element. It takes system memory
 * in any format, and GL memory that the renderer reads. It touches no pixels:
 * it puts each frame in an upload meta, for whoever needs them. */

#pragma once

#include "download.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_UPLOAD (gst_dissolve_upload_get_type ())
G_DECLARE_FINAL_TYPE (
    GstDissolveUpload, gst_dissolve_upload, GST, DISSOLVE_UPLOAD, GstElement)

/* In place of the number of a transition's input. */
#define GST_DISSOLVE_UPLOAD_MATTE (-1)
#define GST_DISSOLVE_UPLOAD_FILTER (-2)

GstDissolveUpload *gst_dissolve_upload_new (
    GstElement *effect, GstDissolveDownload *download, gint64 number);

/* Says that the alpha of the frames that follow was only added on the way. */
void gst_dissolve_upload_set_opaque (
    GstDissolveUpload *self, gboolean is_opaque);

G_END_DECLS
