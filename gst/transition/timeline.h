/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "aggregator.h"
#include "pad.h"

G_BEGIN_DECLS

/* The two inputs on one timeline: their pads, the delay of the incoming one,
 * when the output ends, and seeks. The subclass draws, and has the control. */
#define GST_TYPE_GL_DISSOLVE_TIMELINE (gst_gl_dissolve_timeline_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGLDissolveTimeline, gst_gl_dissolve_timeline, GST,
    GL_DISSOLVE_TIMELINE, GstGLDissolveAggregator)

#define GST_DISSOLVE_N_INPUTS 2

typedef struct
{
  gboolean is_timed;
  guint incoming; /* the input that is revealed, and that ends the output */
  GstClockTime delay; /* of that input */
} GstDissolveSchedule;

struct _GstGLDissolveTimelineClass
{
  GstGLDissolveAggregatorClass parent_class;

  GstDissolveSchedule (*get_schedule) (GstGLDissolveTimeline *self);
};

/* Returns a reference, or NULL if there is no such pad. */
GstGLDissolvePad *gst_gl_dissolve_timeline_get_pad (
    GstGLDissolveTimeline *self, guint input);

G_END_DECLS
