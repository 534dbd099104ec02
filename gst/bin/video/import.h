/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A bin that takes raw video in any memory. For dmabufs, and for textures that
 * the renderer cannot read, it puts glupload and glcolorconvert before the
 * upload element. Its pads are "sink" and "src". */

#pragma once

#include "upload.h"

G_BEGIN_DECLS

GstElement *gst_dissolve_import_new (GstDissolveUpload *upload);

/* What its sink pad can take. */
GstCaps *gst_dissolve_import_get_caps (void);

G_END_DECLS
