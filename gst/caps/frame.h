/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* From GStreamer's description of video to the core's. */

#pragma once

#include <gst/video/video.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* A buffer, and what the core needs to know of it. */
typedef struct
{
  DissolveFrame desc; /* with no format for an input that is missing */
  GstBuffer *buffer; /* GL memory, or NULL if its pixels are not needed */
  const GstVideoInfo *info;
} GstDissolveFrame;

/* The format must be one that the core draws. */
DissolveFrame gst_dissolve_describe_video (const GstVideoInfo *info);

/* Adds what the buffer's flags, metas and textures say. It may be NULL. */
GstDissolveFrame gst_dissolve_frame_of (
    GstBuffer *buffer, const GstVideoInfo *info);

/* Leaves `orientation` as it is if the tag event says nothing of it. */
void gst_dissolve_orientation_from_tags (
    DissolveOrientation *orientation, GstEvent *event);

/* The value of its image-orientation tag. */
const gchar *gst_dissolve_orientation_to_tag (DissolveOrientation orientation);

G_END_DECLS
