/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstaggregator.h>
#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* An aggregator that shares a GL context with its neighbours and draws
 * into a GL pool. */
#define GST_TYPE_GL_DISSOLVE_AGGREGATOR (gst_gl_dissolve_aggregator_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGLDissolveAggregator, gst_gl_dissolve_aggregator,
    GST, GL_DISSOLVE_AGGREGATOR, GstAggregator)

struct _GstGLDissolveAggregatorClass
{
  GstAggregatorClass parent_class;
};

/* Finds or makes the context, and returns a reference. Returns NULL in the NULL
 * state, or after posting an error. Hold no lock. */
GstGLContext *gst_gl_dissolve_aggregator_get_context (
    GstGLDissolveAggregator *self);

G_END_DECLS
