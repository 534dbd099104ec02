/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "frame.h"

G_BEGIN_DECLS

/* Lets the core map a buffer. It waits on an input's GL sync meta, and sets an
 * output's. */
typedef struct
{
  const GstDissolveFrame *frame;
  GstGLContext *context;
  GstBuffer *pixels; /* that are mapped */
  GstVideoFrame mapped;
} GstDissolveMapping;

/* Returns the frame to put in a job. `mapping` and `frame` must outlive it. */
DissolveFrame gst_dissolve_mapping_init (GstDissolveMapping *mapping,
    const GstDissolveFrame *frame, GstGLContext *context);

/* Whether the context can draw with the frame. A missing frame passes. */
gboolean gst_dissolve_mapping_check (
    const GstDissolveFrame *frame, GstGLContext *context, GError **error);

G_END_DECLS
