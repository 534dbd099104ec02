/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Converts GStreamer's description of video to the core's. */

#pragma once

#include <gst/video/video.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* The result has no format if the core does not draw the video's. */
DissolveFrame gst_dissolve_describe_video (const GstVideoInfo *info);

G_END_DECLS
