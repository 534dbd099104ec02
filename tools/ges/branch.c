/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "branch.h"

#include "log.h"

/* A clip's size, place and opacity travel in a meta that only GES's own mixer
 * reads. So each input is first laid on a transparent frame of its own. */
#define PLACED_INPUT(n) \
  "videoconvert name=in" n " ! video/x-raw,format=RGBA ! " \
  "gescompositor name=placer" n " ! capsfilter name=frame" n " ! " \
  "glupload ! dissolve.sink_" n " "

#define DESCRIPTION \
  "gldissolvetransition name=dissolve delay-b=false ! gldownload ! " \
  "video/x-raw,format=RGBA ! framepositioner name=out " PLACED_INPUT ("0") \
      PLACED_INPUT ("1")

/* The pads of a GES transition's bin, and where they lead in the branch. */
static const struct
{
  const gchar *name, *element, *pad;
} doors[] = {
  { "sinka", "in0", "sink" },
  { "sinkb", "in1", "sink" },
  { "src", "out", "src" },
};

struct _GstDissolveGESBranch
{
  GstBin parent;

  GstElement *works;
  GSignalGroup *track_signals;
  GstPad *stock_targets[G_N_ELEMENTS (doors)];
  gint is_wanted, is_in_use; /* atomic */
};

G_DEFINE_TYPE (GstDissolveGESBranch, gst_dissolve_ges_branch, GST_TYPE_BIN)

static GstElement *
part (GstDissolveGESBranch *self, const gchar *name)
{
  g_autoptr (GstElement) element =
      gst_bin_get_by_name (GST_BIN (self->works), name);

  return element;
}

static GstGhostPad *
door_of (gpointer bin, guint i)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (bin, doors[i].name);

  return GST_GHOST_PAD (pad);
}

static void
route (GstDissolveGESBranch *self)
{
  const gboolean is_wanted = g_atomic_int_get (&self->is_wanted);

  if (is_wanted == g_atomic_int_get (&self->is_in_use))
    return;
  GST_DEBUG_OBJECT (self, "the picture goes %s", is_wanted ? "here" : "by");
  for (guint i = 0; i < G_N_ELEMENTS (doors); i++)
    gst_ghost_pad_set_target (door_of (GST_OBJECT_PARENT (self), i),
        is_wanted ? GST_PAD (door_of (self, i)) : self->stock_targets[i]);
  g_atomic_int_set (&self->is_in_use, is_wanted);
}

/* Nothing flows while the transition starts, so pads can then be relinked. */
static GstStateChangeReturn
gst_dissolve_ges_branch_change_state (
    GstElement *element, GstStateChange change)
{
  GstDissolveGESBranch *self = GST_DISSOLVE_GES_BRANCH (element);

  if (change == GST_STATE_CHANGE_READY_TO_PAUSED &&
      GST_STATE (GST_OBJECT_PARENT (self)) <= GST_STATE_READY)
    route (self);
  gst_element_set_locked_state (self->works,
      GST_STATE_TRANSITION_NEXT (change) > GST_STATE_READY &&
          !g_atomic_int_get (&self->is_in_use));
  return GST_ELEMENT_CLASS (gst_dissolve_ges_branch_parent_class)
      ->change_state (element, change);
}

/* On a commit, a composition asks whether what is on screen must start anew. */
static GstPadProbeReturn
answer_composition (GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstDissolveGESBranch *self = data;
  GstQuery *query = GST_PAD_PROBE_INFO_QUERY (info);

  if (GST_QUERY_TYPE (query) != GST_QUERY_CUSTOM ||
      !gst_structure_has_name (gst_query_get_structure (query),
          "NleCompositionQueryNeedsTearDown") ||
      g_atomic_int_get (&self->is_wanted) ==
          g_atomic_int_get (&self->is_in_use))
    return GST_PAD_PROBE_OK;

  gst_structure_set (gst_query_writable_structure (query), "result",
      G_TYPE_BOOLEAN, TRUE, NULL);
  return GST_PAD_PROBE_HANDLED;
}

static void
clear_background (const GValue *item, gpointer unused)
{
  GObject *element = g_value_get_object (item);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "background"))
    gst_util_set_object_arg (element, "background", "transparent");
}

static void
follow_frame (GESTrack *track, GParamSpec *pspec, GstDissolveGESBranch *self)
{
  static const gchar *const shape[] = { "width", "height", "framerate",
    "pixel-aspect-ratio" };
  g_autoptr (GstCaps) restriction = ges_track_get_restriction_caps (track);
  g_autoptr (GstCaps) caps = gst_caps_from_string ("video/x-raw,format=RGBA");
  const GstStructure *fields = restriction && gst_caps_get_size (restriction)
      ? gst_caps_get_structure (restriction, 0)
      : NULL;

  for (guint i = 0; fields && i < G_N_ELEMENTS (shape); i++)
    if (gst_structure_has_field (fields, shape[i]))
      gst_caps_set_value (
          caps, shape[i], gst_structure_get_value (fields, shape[i]));
  g_object_set (part (self, "frame0"), "caps", caps, NULL);
  g_object_set (part (self, "frame1"), "caps", caps, NULL);
}

static void
follow_track (
    GESTrackElement *transition, GParamSpec *pspec, GstDissolveGESBranch *self)
{
  GESTrack *track = ges_track_element_get_track (transition);

  g_signal_group_set_target (self->track_signals, track);
  if (track)
    follow_frame (track, NULL, self);
}

/* The track's mixer stacks the layers by this. */
static void
follow_priority (GESTimelineElement *transition, GParamSpec *pspec,
    GstDissolveGESBranch *self)
{
  g_object_set (part (self, "out"), "zorder",
      G_MAXUINT - ges_timeline_element_get_priority (transition), NULL);
}

static void
follow_duration (GESTimelineElement *transition, GParamSpec *pspec,
    GstDissolveGESBranch *self)
{
  GstElement *dissolve = part (self, "dissolve");
  const GParamSpecDouble *range =
      G_PARAM_SPEC_DOUBLE (g_object_class_find_property (
          G_OBJECT_GET_CLASS (dissolve), "dissolve-duration"));
  const gdouble seconds =
      (gdouble) ges_timeline_element_get_duration (transition) / GST_SECOND;

  g_object_set (
      dissolve, "dissolve-duration", MIN (seconds, range->maximum), NULL);
}

static void
follow (GstDissolveGESBranch *self, GESTrackElement *transition)
{
  GESTimelineElement *element = GES_TIMELINE_ELEMENT (transition);

  g_signal_connect_object (
      transition, "notify::track", G_CALLBACK (follow_track), self, 0);
  g_signal_connect_object (
      transition, "notify::priority", G_CALLBACK (follow_priority), self, 0);
  g_signal_connect_object (
      transition, "notify::duration", G_CALLBACK (follow_duration), self, 0);
  follow_track (transition, NULL, self);
  follow_priority (element, NULL, self);
  follow_duration (element, NULL, self);
}

static void
add_door (GstDissolveGESBranch *self, GstElement *stock, guint i)
{
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (part (self, doors[i].element), doors[i].pad);
  GstPad *inner = gst_ghost_pad_new (doors[i].name, pad);

  gst_element_add_pad (self->works, inner);
  gst_element_add_pad (
      GST_ELEMENT (self), gst_ghost_pad_new (doors[i].name, inner));
  self->stock_targets[i] = gst_ghost_pad_get_target (door_of (stock, i));
}

GstDissolveGESBranch *
gst_dissolve_ges_branch_add (GESTrackElement *transition, GError **error)
{
  GstElement *stock = ges_track_element_get_element (transition);
  GstElement *works = gst_parse_bin_from_description_full (
      DESCRIPTION, FALSE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!works)
    return NULL;

  GstDissolveGESBranch *self =
      g_object_new (GST_TYPE_DISSOLVE_GES_BRANCH, NULL);
  g_autoptr (GstIterator) parts = gst_bin_iterate_recurse (GST_BIN (works));
  g_autoptr (GstPad) src = gst_element_get_static_pad (stock, "src");

  self->works = works;
  gst_bin_add (GST_BIN (self), works);
  gst_iterator_foreach (parts, clear_background, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (doors); i++)
    add_door (self, stock, i);
  follow (self, transition);

  gst_bin_add (GST_BIN (stock), GST_ELEMENT (self));
  gst_pad_add_probe (
      src, GST_PAD_PROBE_TYPE_QUERY_UPSTREAM, answer_composition, self, NULL);
  return self;
}

GstElement *
gst_dissolve_ges_branch_get_dissolve (GstDissolveGESBranch *self)
{
  return part (self, "dissolve");
}

void
gst_dissolve_ges_branch_set_wanted (
    GstDissolveGESBranch *self, gboolean is_wanted)
{
  g_atomic_int_set (&self->is_wanted, is_wanted);
}

static void
gst_dissolve_ges_branch_finalize (GObject *object)
{
  GstDissolveGESBranch *self = GST_DISSOLVE_GES_BRANCH (object);

  for (guint i = 0; i < G_N_ELEMENTS (doors); i++)
    gst_clear_object (&self->stock_targets[i]);
  g_object_unref (self->track_signals);
  G_OBJECT_CLASS (gst_dissolve_ges_branch_parent_class)->finalize (object);
}

static void
gst_dissolve_ges_branch_class_init (GstDissolveGESBranchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_ges_branch_finalize;
  GST_ELEMENT_CLASS (klass)->change_state =
      gst_dissolve_ges_branch_change_state;
}

static void
gst_dissolve_ges_branch_init (GstDissolveGESBranch *self)
{
  self->track_signals = g_signal_group_new (GES_TYPE_TRACK);
  g_signal_group_connect (self->track_signals, "notify::restriction-caps",
      G_CALLBACK (follow_frame), self);
}
