/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* What the streaming thread is to do next. */
typedef enum
{
  GST_DISSOLVE_STEP_DRAW, /* the shot */
  GST_DISSOLVE_STEP_SKIP, /* this frame */
  GST_DISSOLVE_STEP_AWAIT_DATA, /* in the base class */
  GST_DISSOLVE_STEP_AWAIT_CHANGE, /* until it is woken */
  GST_DISSOLVE_STEP_MEASURE,
  GST_DISSOLVE_STEP_NEGOTIATE,
  GST_DISSOLVE_STEP_END,
  GST_DISSOLVE_STEP_FAIL, /* the error is in the outbox */
} GstDissolveStep;

/* Brings the inputs up to the next frame, and moves the playhead past it if it
 * is to be drawn or skipped. Needs the lock. */
GstDissolveStep gst_dissolve_step_choose (
    GstDissolveShow *show, gboolean is_late, GstDissolveShot *shot);

G_END_DECLS
