/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Clips and looks change between two frames, on the transition's own thread. A
 * pipeline that does not keep to the clock would outrun any other. */

#include "reel.h"

#include <gst/gl/gl.h>

#include "chain.h"
#include "feed.h"
#include "heap.h"

#define NO_TINT 0xffffffff

typedef enum
{
  PHASE_NONE,
  PHASE_IN,
  PHASE_BETWEEN,
  PHASE_OUT,
} Phase;

struct _Reel
{
  const Plan *plan;
  const Target *target;
  const Looks *looks;
  const Matte *matte; /* or NULL */
  const gchar *fit;
  GstElement *transition, *filter;
  GstElement *transition_matte, *filter_matte; /* feeds, or NULL */

  GQueue feeds; /* of the shots from `first` on */
  guint first;
  guint coming; /* the shot whose look the transition has */
  Phase phase;
  gssize n_drawn; /* atomic */
};

/* The burns take turns: the one that brings the first shot in, if there is one,
 * then each that brings another, and then the one at the end. */
static void
apply_look (const Reel *reel, guint shot, GstElement *element)
{
  looks_apply (reel->looks, shot - (reel->plan->shots->head == 0), element);
}

/* By the times of its ends, so that rounding does not add up along the reel. */
static gdouble
seconds_of (const Plan *plan, gint64 start, gint64 length)
{
  return plan_seconds (plan, start + length) - plan_seconds (plan, start);
}

static void
open_shot (Reel *reel, guint index)
{
  const Shot *shot = &reel->plan->shots[index];
  GstElement *feed = feed_new (shot->clip, &reel->target->drawn);
  g_autoptr (GstPad) input =
      gst_element_request_pad_simple (reel->transition, "sink_%u");

  g_object_set (input, "duration",
      seconds_of (reel->plan, shot->start, shot->length), "overlap",
      seconds_of (reel->plan, shot->start, shot->head), NULL);
  if (reel->fit)
    gst_util_set_object_arg (G_OBJECT (input), "fit", reel->fit);
  feed_plug (feed, input);
  g_queue_push_tail (&reel->feeds, feed);
}

static void
close_first_shot (Reel *reel)
{
  feed_unplug (g_queue_pop_head (&reel->feeds));
  reel->first++;
  heap_give_back ();
}

/* It is opened anew for each burn, as not every file can be sought. */
static void
replace_matte (
    const Reel *reel, GstElement *element, GstElement **feed, gint64 n_frames)
{
  g_clear_pointer (feed, feed_unplug);
  if (reel->matte && n_frames > 0)
    *feed = matte_plug (reel->matte, element, &reel->target->drawn,
        plan_seconds (reel->plan, n_frames));
}

static void
prepare_transition (Reel *reel, gint64 frame)
{
  const Shot *shots = reel->plan->shots;
  const guint n_shots = reel->plan->n_shots;
  guint next = reel->first + reel->feeds.length;

  /* One more than is on screen. */
  for (; next < n_shots && (next == 0 || shots[next - 1].start <= frame);
       next++)
    open_shot (reel, next);
  while (shots[reel->first].start + shots[reel->first].length < frame)
    close_first_shot (reel);

  guint coming = MAX (reel->coming, 1);
  while (coming < n_shots && shots[coming].start + shots[coming].head <= frame)
    coming++;
  if (coming == reel->coming)
    return;
  if (coming < n_shots)
    apply_look (reel, coming, reel->transition);
  replace_matte (reel, reel->transition, &reel->transition_matte,
      coming < n_shots ? shots[coming].head : 0);
  reel->coming = coming;
}

/* The picture is A even as it comes in, when it needs the matte's white. */
static void
turn_matte_round (GstElement *element)
{
  gboolean inverts = FALSE;

  g_object_get (element, "invert", &inverts, NULL);
  g_object_set (element, "invert", !inverts, NULL);
}

static void
prepare_filter (Reel *reel, gint64 frame)
{
  const Plan *plan = reel->plan;
  const gint64 in = plan->shots->head;
  const gint64 out = plan->shots[plan->n_shots - 1].tail;
  const gint64 out_start = plan->length - 1 - out;
  const Phase phase = frame < in ? PHASE_IN
      : frame > out_start        ? PHASE_OUT
                                 : PHASE_BETWEEN;

  if (phase == reel->phase)
    return;

  const gboolean was_between = reel->phase == PHASE_BETWEEN;
  reel->phase = phase;

  const gboolean is_in = phase == PHASE_IN;
  if (phase != PHASE_BETWEEN)
    apply_look (reel, is_in ? 0 : plan->n_shots, reel->filter);
  else
    g_object_set (reel->filter, "tint", NO_TINT, NULL);
  g_object_set (reel->filter, "dissolve-reverse", is_in, "dissolve-start",
      is_in ? 0 : plan_seconds (plan, out_start), "dissolve-duration",
      is_in ? plan_seconds (plan, in) : seconds_of (plan, out_start, out),
      NULL);

  if (is_in && reel->matte && reel->matte->tracks)
    turn_matte_round (reel->filter);
  /* Between the two, the last burn's matte waits for its turn. */
  if (phase != PHASE_OUT || !was_between)
    replace_matte (reel, reel->filter, &reel->filter_matte, is_in ? in : out);
}

static GstPadProbeReturn
on_filtered_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Reel *reel = data;
  const gint64 frame = plan_frame_at (reel->plan, GST_BUFFER_PTS (probe->data));

  if (frame + 1 < reel->plan->length)
    prepare_filter (reel, frame + 1);
  return GST_PAD_PROBE_OK;
}

/* Only a transition takes a matte. With no B, it burns as the filter does. */
static void
add_filter (Reel *reel, GstElement *pipeline, GstElement *after)
{
  reel->filter = chain_add (pipeline, after,
      reel->matte ? "gldissolvetransition" : "gldissolve", "background-color",
      reel->target->background, NULL);
  if (reel->matte)
    g_object_set (reel->filter, "delay-b", FALSE, NULL);
  prepare_filter (reel, 0);
  chain_probe_output (reel->filter, on_filtered_frame, reel);
}

static GstPadProbeReturn
on_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Reel *reel = data;
  const gint64 frame = plan_frame_at (reel->plan, GST_BUFFER_PTS (probe->data));

  if (frame + 1 < reel->plan->length)
    prepare_transition (reel, frame + 1);
  g_atomic_pointer_add (&reel->n_drawn, 1);
  return GST_PAD_PROBE_OK;
}

Reel *
reel_add (GstElement *pipeline, GstElement *sink, const Plan *plan,
    const Target *target, const Looks *looks, const Matte *matte,
    const gchar *fit)
{
  Reel *reel = g_new (Reel, 1);
  g_autoptr (GstCaps) caps = target_get_caps (
      target, GST_VIDEO_INFO_NAME (&target->drawn), &target->drawn.colorimetry);

  *reel = (Reel){ plan, target, looks, matte, .fit = fit };
  /* Any overlap makes it a reel, and each pad has its own. */
  reel->transition = chain_add (pipeline, NULL, "gldissolvetransition",
      "dissolve-out", 1.0, "background-color", target->background, NULL);
  gst_caps_set_features (caps, 0,
      gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
  GstElement *last =
      chain_add (pipeline, reel->transition, "capsfilter", "caps", caps, NULL);

  if (plan->shots->head > 0 || plan->shots[plan->n_shots - 1].tail > 0) {
    add_filter (reel, pipeline, last);
    last = reel->filter;
  }
  chain_link (last, sink);

  prepare_transition (reel, 0);
  chain_probe_output (reel->transition, on_frame, reel);
  return reel;
}

void
reel_free (Reel *reel)
{
  g_queue_clear (&reel->feeds);
  g_free (reel);
}

gdouble
reel_get_progress (Reel *reel)
{
  return (gdouble) (gssize) g_atomic_pointer_get (&reel->n_drawn) /
      (gdouble) reel->plan->length;
}
