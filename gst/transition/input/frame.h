/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "caps/frame.h"

G_BEGIN_DECLS

/* What an input's caps and tags say. */
typedef struct
{
  GstVideoInfo video; /* its width is 0 until there are caps */
  DissolveOrientation orientation;
  /* All zeros if they are not stated. */
  GstVideoMasteringDisplayInfo mastering_display;
  GstVideoContentLightLevel light_level;
} GstDissolveStreamInfo;

/* A buffer, with all that is needed to draw it. So no event has to wait in a
 * queue behind it. All zeros stand for no frame. */
typedef struct
{
  GstBuffer *buffer;
  GstDissolveStreamInfo stream;
  GstClockTimeDiff start, end; /* in input time; see timeline.h */
  guint32 serial;
  DissolveFrameFit fit;
  gboolean is_repeat; /* it has been shown before */
  gboolean is_held; /* it is shown after its end */
} GstDissolveInputFrame;

G_END_DECLS
