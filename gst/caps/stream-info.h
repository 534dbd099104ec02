/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a stream's caps and tags say about its frames. */

#pragma once

#include "frame.h"

G_BEGIN_DECLS

/* Start from all zeros. */
typedef struct
{
  GstVideoInfo video; /* its width is 0 until there are caps */
  DissolveOrientation orientation;
  /* All zeros if they are not stated. */
  GstVideoMasteringDisplayInfo mastering_display;
  GstVideoContentLightLevel light_level;
  guint id_hash;
} GstDissolveStreamInfo;

/* Reads a stream-start, caps or tag event, and ignores any other. Returns TRUE
 * if the event starts another stream. */
gboolean gst_dissolve_stream_info_update (
    GstDissolveStreamInfo *info, GstEvent *event);

/* The image-orientation tag's value for an orientation. */
const gchar *gst_dissolve_orientation_to_tag (DissolveOrientation orientation);

G_END_DECLS
