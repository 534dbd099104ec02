/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Chooses the raw video format that a frame loses least in. */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

typedef enum
{
  GST_DISSOLVE_NEAREST_WITH_ALPHA = 1 << 0,
  /* If it must convert, it chooses 4:2:0 YUV, which every player takes. YUV of
   * more than 8 bits is for editing, and keeps its chroma. */
  GST_DISSOLVE_NEAREST_PLAYABLE = 1 << 1,
} GstDissolveNearestFlags;

/* Returns NULL if the caps name no format. Alpha is only preferred. */
const GstVideoFormatInfo *gst_dissolve_caps_find_nearest_format (
    const GstCaps *caps, const GstVideoFormatInfo *format,
    GstDissolveNearestFlags flags);

/* Whether the format's alpha has at least 8 bits. */
gboolean gst_dissolve_format_has_alpha (const GstVideoFormatInfo *format);

G_END_DECLS
