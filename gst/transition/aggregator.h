/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>
#include <gst/video/gstvideoaggregator.h>

G_BEGIN_DECLS

/* A video aggregator that shares a GL context with its neighbours and draws
 * into a GL pool. GstGLMixer would do, but is private before GStreamer 1.24. */
#define GST_TYPE_GL_DISSOLVE_AGGREGATOR (gst_gl_dissolve_aggregator_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGLDissolveAggregator, gst_gl_dissolve_aggregator,
    GST, GL_DISSOLVE_AGGREGATOR, GstVideoAggregator)

struct _GstGLDissolveAggregatorClass
{
  GstVideoAggregatorClass parent_class;
};

/* Finds or makes the context, and returns a reference. Returns NULL in the NULL
 * state, or after posting an error. Hold no lock. */
GstGLContext *gst_gl_dissolve_aggregator_get_context (
    GstGLDissolveAggregator *self);

G_END_DECLS
