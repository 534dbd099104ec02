/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "split.h"

#include "log.h"

#define PROPERTY(name) "GstGLDissolve::" name

/* The least hold that does not mean "until the end". */
#define SHORTEST_HOLD 1e-6

typedef struct
{
  gdouble start, duration, in, hold, out;
} Timing;

static gdouble
seconds (GstClockTime time)
{
  return (gdouble) time / GST_SECOND;
}

/* FALSE for any other effect. */
static gboolean
read_timing (GESTimelineElement *effect, Timing *timing)
{
  if (!ges_timeline_element_lookup_child (
          effect, PROPERTY ("dissolve-in"), NULL, NULL))
    return FALSE;
  ges_timeline_element_get_child_properties (effect,
      PROPERTY ("dissolve-start"), &timing->start,
      PROPERTY ("dissolve-duration"), &timing->duration,
      PROPERTY ("dissolve-in"), &timing->in, PROPERTY ("dissolve-hold"),
      &timing->hold, PROPERTY ("dissolve-out"), &timing->out, NULL);
  return TRUE;
}

static gboolean
are_equal (const Timing *a, const Timing *b)
{
  return a->start == b->start && a->duration == b->duration && a->in == b->in &&
      a->hold == b->hold && a->out == b->out;
}

/* With no burn left, what the burns overrode would take over. */
static void
drop_burn (GESTimelineElement *effect, const gchar *name, gboolean is_last)
{
  ges_timeline_element_set_child_properties (effect, name, 0.0, NULL);
  if (is_last)
    ges_timeline_element_set_child_properties (effect,
        PROPERTY ("dissolve-duration"), 0.0, PROPERTY ("amount"), 0.0, NULL);
}

/* A change of speed makes the effect's time differ from the timeline's. */
static GstClockTime
effect_time (GESTimelineElement *effect, GstClockTime timeline_time)
{
  return ges_clip_get_internal_time_from_timeline_time (
      GES_CLIP (effect->parent), GES_TRACK_ELEMENT (effect), timeline_time,
      NULL);
}

static void
mend (
    GESTimelineElement *first, GESTimelineElement *second, const Timing *timing)
{
  const GstClockTime cut = effect_time (first, second->start);
  const GstClockTime last_frame = effect_time (first,
      GES_TIMELINE_ELEMENT_END (second) -
          ges_timeline_get_frame_time (first->timeline, 1));

  /* An effect that is switched off has no time. */
  if (!GST_CLOCK_TIME_IS_VALID (cut) || !GST_CLOCK_TIME_IS_VALID (last_frame))
    return;

  const gdouble burnt_in = timing->start + timing->in;
  const gdouble burning_out = seconds (last_frame) - timing->out;
  const gboolean ends_with_clip = timing->out > 0 && timing->hold == 0;
  const gboolean cuts_burn_in = timing->in > 0 && seconds (cut) < burnt_in;
  const gboolean cuts_burn_out = ends_with_clip && seconds (cut) > burning_out;
  const gboolean has_fixed_times = timing->hold > 0 ||
      (timing->duration > 0 && timing->in == 0 && timing->out == 0);

  GST_INFO_OBJECT (first, "is split at %" GST_TIME_FORMAT, GST_TIME_ARGS (cut));
  if (cuts_burn_out)
    ges_timeline_element_set_child_properties (first,
        PROPERTY ("dissolve-hold"), MAX (burning_out - burnt_in, SHORTEST_HOLD),
        NULL);
  else if (ends_with_clip)
    drop_burn (first, PROPERTY ("dissolve-out"), timing->in == 0);

  /* With an in-point, the second piece's time goes on from the first's. */
  if (cuts_burn_in || cuts_burn_out || has_fixed_times) {
    ges_track_element_set_has_internal_source (
        GES_TRACK_ELEMENT (second), TRUE);
    ges_timeline_element_set_inpoint (second, cut);
  } else if (timing->in > 0) {
    drop_burn (second, PROPERTY ("dissolve-in"), timing->out == 0);
  }
}

/* GES has no signal for a split. It shortens the clip, and then adds a copy
 * that fills the room that was freed. */
typedef struct
{
  GstClockTime now, before;
} Lengths;

static G_DEFINE_QUARK (gst_dissolve_ges_lengths, lengths);

static void
on_duration (GESTimelineElement *clip, GParamSpec *pspec, Lengths *lengths)
{
  if (clip->duration != lengths->now)
    *lengths = (Lengths){ clip->duration, lengths->now };
}

/* A pasted copy starts its footage again. A still has none to go by. */
static gboolean
continues (GESTimelineElement *first, GESTimelineElement *second)
{
  for (GList *child = GES_CONTAINER_CHILDREN (first); child;
       child = child->next)
    if (ges_track_element_is_core (child->data) &&
        ges_track_element_has_internal_source (child->data))
      return second->inpoint > first->inpoint;
  return TRUE;
}

static gboolean
was_split_into (GESTimelineElement *first, GESTimelineElement *second)
{
  const Lengths *lengths =
      g_object_get_qdata (G_OBJECT (first), lengths_quark ());

  return lengths && GES_TIMELINE_ELEMENT_END (first) == second->start &&
      lengths->before == first->duration + second->duration &&
      ges_extractable_get_asset (GES_EXTRACTABLE (first)) ==
      ges_extractable_get_asset (GES_EXTRACTABLE (second)) &&
      continues (first, second);
}

static void
mend_effects (GESClip *first, const GList *copies)
{
  g_autolist (GESTrackElement) originals = ges_clip_get_top_effects (first);

  for (const GList *a = originals, *b = copies; a && b;
       a = a->next, b = b->next) {
    Timing timing, copy;

    if (read_timing (a->data, &timing) && read_timing (b->data, &copy) &&
        are_equal (&timing, &copy))
      mend (a->data, b->data, &timing);
  }
}

void
gst_dissolve_ges_watch_for_split (GESClip *clip)
{
  if (g_object_get_qdata (G_OBJECT (clip), lengths_quark ()))
    return;

  Lengths *lengths = g_new0 (Lengths, 1);

  lengths->now = GES_TIMELINE_ELEMENT_DURATION (clip);
  g_object_set_qdata_full (G_OBJECT (clip), lengths_quark (), lengths, g_free);
  g_signal_connect (
      clip, "notify::duration", G_CALLBACK (on_duration), lengths);
}

void
gst_dissolve_ges_mend_split (GESLayer *layer, GESClip *clip)
{
  g_autolist (GESTrackElement) effects = ges_clip_get_top_effects (clip);
  const gboolean was_in_a_layer =
      g_object_get_qdata (G_OBJECT (clip), lengths_quark ()) != NULL;

  if (!effects || !layer->timeline || was_in_a_layer)
    return;

  g_autolist (GESClip) clips = ges_layer_get_clips (layer);
  for (const GList *other = clips; other; other = other->next)
    if (was_split_into (other->data, GES_TIMELINE_ELEMENT (clip)))
      mend_effects (other->data, effects);
}
