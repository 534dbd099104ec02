/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The base class of the two bins. A bin takes over its GL element's properties,
 * presets and control bindings, and posts its children's messages as its own.
 */

#pragma once

#include "bin/video/download.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_BIN (gst_dissolve_bin_get_type ())
#define GST_DISSOLVE_BIN(object) \
  G_TYPE_CHECK_INSTANCE_CAST (object, GST_TYPE_DISSOLVE_BIN, GstDissolveBin)

typedef struct
{
  GstBin parent;

  GstElement *effect;
  GstDissolveDownload *download;
} GstDissolveBin;

typedef struct
{
  GstBinClass parent_class;
} GstDissolveBinClass;

GType gst_dissolve_bin_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveBin, gst_object_unref)

/* Call this after the GL element's properties are installed on the class. */
void gst_dissolve_bin_class_set_defaults (GObjectClass *klass);

/* Adds the GL element, and links the download element after it. */
void gst_dissolve_bin_set_effect (GstDissolveBin *self, gboolean is_filter);
/* Adds a ghost pad for the video output. */
GstPad *gst_dissolve_bin_add_video_pad (
    GstDissolveBin *self, const gchar *name, GstElement *last);

G_END_DECLS
