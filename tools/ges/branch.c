/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "branch.h"

#include "log.h"

/* The pads of a GES transition's bin. */
static const gchar *const doors[] = { "sinka", "sinkb", "src" };

struct _GstDissolveGESBranch
{
  GstBin parent;

  GstElement *content;
  GstPad *stock_targets[G_N_ELEMENTS (doors)];
  gint is_wanted, is_in_use; /* atomic */
};

G_DEFINE_TYPE (GstDissolveGESBranch, gst_dissolve_ges_branch, GST_TYPE_BIN)

static GstGhostPad *
door_of (gpointer bin, guint i)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (bin, doors[i]);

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
  gst_element_set_locked_state (self->content,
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

GstDissolveGESBranch *
gst_dissolve_ges_branch_add (GESTrackElement *transition, GstBin *content)
{
  GstElement *stock = ges_track_element_get_element (transition);
  GstDissolveGESBranch *self =
      g_object_new (GST_TYPE_DISSOLVE_GES_BRANCH, NULL);
  g_autoptr (GstPad) src = gst_element_get_static_pad (stock, "src");

  self->content = GST_ELEMENT (content);
  gst_bin_add (GST_BIN (self), self->content);
  for (guint i = 0; i < G_N_ELEMENTS (doors); i++) {
    gst_element_add_pad (GST_ELEMENT (self),
        gst_ghost_pad_new (doors[i], GST_PAD (door_of (content, i))));
    self->stock_targets[i] = gst_ghost_pad_get_target (door_of (stock, i));
  }

  gst_bin_add (GST_BIN (stock), GST_ELEMENT (self));
  gst_pad_add_probe (
      src, GST_PAD_PROBE_TYPE_QUERY_UPSTREAM, answer_composition, self, NULL);
  return self;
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
}
