/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns frames upright on the CPU. */

#pragma once

#include <gst/video/video.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* For a format that the renderer reads. */
gboolean gst_dissolve_can_rotate (const GstVideoInfo *info);
/* `to` has the format of `from`, and the size that the orientation gives. */
void gst_dissolve_rotate (GstVideoFrame *to, const GstVideoFrame *from,
    DissolveOrientation orientation);

G_END_DECLS
