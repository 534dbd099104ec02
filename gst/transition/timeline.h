/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "aggregator.h"
#include "pad.h"
#include "wish.h"

G_BEGIN_DECLS

/* Plays any number of inputs as a schedule says: their pads, events, queries
 * and seeks. The subclass has the properties, chooses the caps and draws. */
#define GST_TYPE_GL_DISSOLVE_TIMELINE (gst_gl_dissolve_timeline_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGLDissolveTimeline, gst_gl_dissolve_timeline, GST,
    GL_DISSOLVE_TIMELINE, GstGLDissolveAggregator)

#define GST_DISSOLVE_MATTE_PAD "matte"

/* What the element's properties ask of the timeline. */
typedef struct
{
  GstClockTimeDiff overlap; /* above 0 for a reel */
  gboolean counts_from_first_frame;
  gboolean turns_inputs;
  gboolean is_timed;
  GstClockTimeDiff burn_start, burn_end; /* if it is timed */
  guint
      incoming; /* of a pair: the input that is revealed and ends the output */
  GstClockTimeDiff delay; /* of that input */

  /* For a take to begin from. */
  gdouble amount;
  gboolean is_animating;
  gboolean is_animated; /* an animation holds the amount, moving or not */
} GstDissolveOrders;

/* An input that may come in next. */
typedef struct
{
  GstDissolveShownFrame
      frame; /* with no buffer, and all zeros if there is none */
  GstDissolvePadPreset *look; /* or NULL */
} GstDissolveProspect;

/* All that the timeline knows of one output frame. */
typedef struct
{
  GstSegment segment;
  GstClockTime timestamp, duration;
  GstClockTimeDiff origin;
  GstVideoInfo info;
  DissolveOrientation orientation; /* that the viewer has yet to make */

  GstDissolveShownFrame a, b, matte;
  guint a_number, b_number;
  GstDissolvePadPreset *look; /* B's, or NULL */

  gboolean is_live;
  GstDissolveProspect prospect; /* in a live show, each input in turn */

  gboolean is_in_reel;
  gdouble reel_progress;
  gboolean begins_take;
  gdouble take_seconds;
} GstDissolveShot;

struct _GstGLDissolveTimelineClass
{
  GstGLDissolveAggregatorClass parent_class;

  /* Called from any thread. It may take the object lock, and no other. */
  GstDissolveOrders (*get_orders) (GstGLDissolveTimeline *self);
  /* Is given a blank buffer, and may replace it. */
  GstFlowReturn (*draw) (GstGLDissolveTimeline *self,
      const GstDissolveShot *shot, GstBuffer **buffer);
  /* The next frame will not follow on from the last. */
  void (*jump) (GstGLDissolveTimeline *self);
};

/* For update_src_caps. Its lead has a width of 0 while no input has caps. */
GstDissolveWish gst_gl_dissolve_timeline_get_wish (GstGLDissolveTimeline *self);

/* The "take" action. */
void gst_gl_dissolve_timeline_take (
    GstGLDissolveTimeline *self, guint input, gdouble seconds);

/* For draw: a take or an animation leaves an end with this shot, so the matte
 * plays again from its time. */
void gst_gl_dissolve_timeline_depart (
    GstGLDissolveTimeline *self, const GstDissolveShot *shot);

G_END_DECLS
