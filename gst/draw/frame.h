/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "caps/frame.h"

G_BEGIN_DECLS

/* A buffer, and what the core needs to know of it. */
typedef struct
{
  DissolveFrame desc; /* with no format for an input that is missing */
  GstBuffer *buffer; /* NULL if its pixels are not needed */
  const GstVideoInfo *info;
} GstDissolveFrame;

/* Describes a frame from `info` and from the buffer's flags, metas and
 * textures. `buffer` may be NULL. */
GstDissolveFrame gst_dissolve_frame_of (
    GstBuffer *buffer, const GstVideoInfo *info);

G_END_DECLS
