/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "burn.h"

#include "branch.h"
#include "burner.h"
#include "gstdissolve-ges.h"
#include "keyframes.h"
#include "log.h"
#include "settings.h"

/* What GES's wipes call `invert` is set aside while the burn's stands in. */
typedef struct
{
  GObject *child;
  GParamSpec *pspec;
} SetAside;

/* Belongs to a video transition, from the first time that it burns. */
typedef struct
{
  GstDissolveGESBranch *branch;
  GstElement *dissolve;
  SetAside own_invert, clip_invert;
  GstClockTime length; /* that the keyframes span */
  gboolean is_on;
  gboolean is_syncing;
} Burn;

static G_DEFINE_QUARK (gst_dissolve_ges_burn, burn);
static G_DEFINE_QUARK (gst_dissolve_ges_watched, watched);

static Burn *
burn_of (gpointer transition)
{
  return g_object_get_qdata (transition, burn_quark ());
}

GESTrackElement *
gst_dissolve_ges_video_transition_of (GESTransitionClip *clip)
{
  for (GList *child = GES_CONTAINER_CHILDREN (clip); child; child = child->next)
    if (GES_IS_VIDEO_TRANSITION (child->data))
      return child->data;
  return NULL;
}

static gboolean
is_crossfade (gpointer transition)
{
  return ges_video_transition_get_transition_type (transition) ==
      GES_VIDEO_STANDARD_TRANSITION_TYPE_CROSSFADE;
}

static const gchar *
stored_in (gpointer container)
{
  return ges_meta_container_get_string (container, GST_DISSOLVE_GES_META);
}

/* GES gives no notice before it saves, so each change is stored at once. */
static void
store (GESTrackElement *transition)
{
  Burn *burn = burn_of (transition);
  gpointer clip = GES_TIMELINE_ELEMENT_PARENT (transition);

  if (!burn->is_on || burn->is_syncing || !clip)
    return;

  g_autofree gchar *text = gst_dissolve_ges_settings_write (burn->dissolve);
  if (g_strcmp0 (text, stored_in (clip)) == 0)
    return;
  burn->is_syncing = TRUE;
  ges_meta_container_set_string (clip, GST_DISSOLVE_GES_META, text);
  burn->is_syncing = FALSE;
}

/* Keyframes change their property, and so the look, on the streaming thread. */
static void
on_property (
    GstObject *dissolve, GParamSpec *pspec, GESTrackElement *transition)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (dissolve, pspec->name);

  if (!binding && !g_str_equal (pspec->name, "look"))
    store (transition);
}

static void
on_keyframes_added (GESTrackElement *transition, GstControlBinding *binding)
{
  static const gchar *const changes[] = { "value-added", "value-changed",
    "value-removed", "notify::mode" };
  GstTimedValueControlSource *source = gst_dissolve_ges_keyframes_of (binding);

  if (source)
    for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
      g_signal_connect_object (source, changes[i], G_CALLBACK (store),
          transition, G_CONNECT_SWAPPED);
  store (transition);
}

static void
on_duration (GESTrackElement *transition)
{
  Burn *burn = burn_of (transition);
  const GstClockTime length = GES_TIMELINE_ELEMENT_DURATION (transition);

  if (length == 0)
    return;
  if (burn->length > 0)
    gst_dissolve_ges_stretch_keyframes (transition, burn->length, length);
  burn->length = length;
}

static void
on_type (GESTrackElement *transition)
{
  gpointer clip = GES_TIMELINE_ELEMENT_PARENT (transition);

  if (clip && burn_of (transition)->is_on && !is_crossfade (transition))
    ges_meta_container_set_string (
        clip, GST_DISSOLVE_GES_META, GST_DISSOLVE_GES_NO_BURN);
}

static Burn *
ensure_burn (GESTrackElement *transition, GError **error)
{
  if (burn_of (transition))
    return burn_of (transition);

  GstBin *burner = gst_dissolve_ges_burner_new (transition, error);
  if (!burner)
    return NULL;

  Burn *burn = g_new0 (Burn, 1);
  burn->branch = gst_dissolve_ges_branch_add (transition, burner);
  burn->dissolve = gst_dissolve_ges_burner_get_dissolve (burner);
  burn->length = GES_TIMELINE_ELEMENT_DURATION (transition);
  g_object_set_qdata_full (G_OBJECT (transition), burn_quark (), burn, g_free);

  /* GES would cut keyframes off, or draw their line on out of range. */
  ges_track_element_set_auto_clamp_control_sources (transition, FALSE);
  g_signal_connect (
      transition, "notify::duration", G_CALLBACK (on_duration), NULL);
  g_signal_connect_object (
      burn->dissolve, "notify", G_CALLBACK (on_property), transition, 0);
  g_signal_connect (transition, "control-binding-added",
      G_CALLBACK (on_keyframes_added), NULL);
  g_signal_connect (
      transition, "control-binding-removed", G_CALLBACK (store), NULL);
  g_signal_connect (
      transition, "notify::transition-type", G_CALLBACK (on_type), NULL);
  return burn;
}

/* The child outlives its holder's use of it, so neither needs a reference. */
static SetAside
set_invert_aside (GESTimelineElement *holder)
{
  g_autoptr (GObject) child = NULL;
  g_autoptr (GParamSpec) pspec = NULL;

  ges_timeline_element_lookup_child (holder, "invert", &child, &pspec);
  ges_timeline_element_remove_child_property (holder, pspec);
  return (SetAside){ child, pspec };
}

static void
turn_on (Burn *burn, GESTimelineElement *transition)
{
  g_autoptr (GPtrArray) pspecs =
      gst_dissolve_ges_list_properties (burn->dissolve);

  GST_INFO_OBJECT (transition, "is now a burn");
  burn->own_invert = set_invert_aside (transition);
  burn->clip_invert =
      set_invert_aside (GES_TIMELINE_ELEMENT_PARENT (transition));
  for (guint i = 0; i < pspecs->len; i++)
    ges_timeline_element_add_child_property (
        transition, pspecs->pdata[i], G_OBJECT (burn->dissolve));
  gst_dissolve_ges_branch_set_wanted (burn->branch, TRUE);
  burn->is_on = TRUE;
}

static void
turn_off (Burn *burn, GESTimelineElement *transition)
{
  g_autoptr (GPtrArray) pspecs =
      gst_dissolve_ges_list_properties (burn->dissolve);

  GST_INFO_OBJECT (transition, "is no longer a burn");
  burn->is_on = FALSE;
  gst_dissolve_ges_branch_set_wanted (burn->branch, FALSE);
  gst_dissolve_ges_remove_keyframes (GES_TRACK_ELEMENT (transition));
  for (guint i = 0; i < pspecs->len; i++)
    ges_timeline_element_remove_child_property (transition, pspecs->pdata[i]);
  ges_timeline_element_add_child_property (
      transition, burn->own_invert.pspec, burn->own_invert.child);
  ges_timeline_element_add_child_property (
      transition->parent, burn->clip_invert.pspec, burn->clip_invert.child);
}

static gboolean
restore (GESTrackElement *transition, const gchar *text, GError **error)
{
  g_autoptr (GVariant) settings = gst_dissolve_ges_settings_parse (text, error);
  Burn *burn = settings ? ensure_burn (transition, error) : NULL;

  if (!burn)
    return FALSE;
  burn->is_syncing = TRUE;
  if (!burn->is_on)
    turn_on (burn, GES_TIMELINE_ELEMENT (transition));
  gst_dissolve_ges_settings_apply (settings, burn->dissolve, transition);
  burn->is_syncing = FALSE;
  return TRUE;
}

/* A wipe beats the metadata: it was chosen where the library was absent. */
static void
follow_metadata (GESTransitionClip *clip)
{
  GESTrackElement *transition = gst_dissolve_ges_video_transition_of (clip);
  Burn *burn = transition ? burn_of (transition) : NULL;
  const gchar *text = stored_in (clip);
  g_autoptr (GError) error = NULL;

  if (!transition || (burn && burn->is_syncing))
    return;
  if (text && *text && is_crossfade (transition) &&
      restore (transition, text, &error))
    return;
  if (error)
    g_warning ("The burn at %" GST_TIME_FORMAT " is shown as a crossfade. %s",
        GST_TIME_ARGS (GES_TIMELINE_ELEMENT_START (clip)), error->message);
  if (burn && burn->is_on)
    turn_off (burn, GES_TIMELINE_ELEMENT (transition));
}

static void
on_metadata (GESTransitionClip *clip, const gchar *name)
{
  if (g_str_equal (name, GST_DISSOLVE_GES_META))
    follow_metadata (clip);
}

static void
on_child_added (GESTransitionClip *clip, GESTimelineElement *child)
{
  GESTimeline *timeline = GES_TIMELINE_ELEMENT_TIMELINE (clip);

  if (!GES_IS_VIDEO_TRANSITION (child))
    return;
  if (!stored_in (clip) && is_crossfade (child) && timeline &&
      stored_in (timeline))
    ges_meta_container_set_string (
        GES_META_CONTAINER (clip), GST_DISSOLVE_GES_META, stored_in (timeline));
  else
    follow_metadata (clip);
}

void
gst_dissolve_ges_watch_transition (GESTransitionClip *clip)
{
  if (g_object_get_qdata (G_OBJECT (clip), watched_quark ()))
    return;
  g_object_set_qdata (G_OBJECT (clip), watched_quark (), clip);
  g_signal_connect (clip, "notify-meta", G_CALLBACK (on_metadata), NULL);
  g_signal_connect (clip, "child-added", G_CALLBACK (on_child_added), NULL);
  follow_metadata (clip);
}

gboolean
gst_dissolve_ges_is_burning (GESTransitionClip *clip)
{
  GESTrackElement *transition = gst_dissolve_ges_video_transition_of (clip);
  const Burn *burn = transition ? burn_of (transition) : NULL;

  return burn && burn->is_on;
}
