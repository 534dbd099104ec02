/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:gstdissolve-ges
 * @title: Burns in GStreamer Editing Services
 *
 * Turns the crossfade where two clips overlap into a burn. As with the rest of
 * GES, call these from one thread, and commit the timeline afterwards.
 */

#include "gstdissolve-ges.h"

#include "burn.h"
#include "log.h"
#include "settings.h"
#include "split.h"

GST_DEBUG_CATEGORY (gst_dissolve_ges_debug);

static void
watch (GESClip *clip)
{
  if (GES_IS_TRANSITION_CLIP (clip))
    gst_dissolve_ges_watch_transition (GES_TRANSITION_CLIP (clip));
  else
    gst_dissolve_ges_watch_for_split (clip);
}

static gboolean
on_clip_added (GSignalInvocationHint *hint, guint n_values,
    const GValue *values, gpointer unused)
{
  GESClip *clip = g_value_get_object (&values[1]);

  gst_dissolve_ges_mend_split (g_value_get_object (&values[0]), clip);
  watch (clip);
  return TRUE;
}

static gpointer
hook_into_layers (gpointer unused)
{
  gpointer layer_class = g_type_class_ref (GES_TYPE_LAYER);

  GST_DEBUG_CATEGORY_INIT (
      gst_dissolve_ges_debug, "dissolveges", 0, "burns in GES");
  g_signal_add_emission_hook (g_signal_lookup ("clip-added", GES_TYPE_LAYER), 0,
      on_clip_added, NULL, NULL);
  return layer_class;
}

static gboolean
has_plugin (void)
{
  return gst_registry_check_feature_version (
      gst_registry_get (), "gldissolvetransition", 1, 0, 0);
}

/**
 * gst_dissolve_ges_init:
 *
 * Initializes GStreamer, GES and this library. Call it before the other
 * functions, and before loading a project. From then on saved burns are
 * restored, and splitting a clip that has a `gldissolve` effect leaves its
 * burns where they were.
 *
 * Returns: %FALSE if GES cannot start or the `dissolve` plugin is not found.
 */
gboolean
gst_dissolve_ges_init (void)
{
  static GOnce once = G_ONCE_INIT;

  gst_init (NULL, NULL);
  if (!ges_init ())
    return FALSE;
  g_once (&once, hook_into_layers, NULL);
  return has_plugin ();
}

static GList *
list_clips (GESTimeline *timeline)
{
  GList *clips = NULL;

  for (const GList *layer = timeline->layers; layer; layer = layer->next)
    clips = g_list_concat (clips, ges_layer_get_clips (layer->data));
  return clips;
}

/**
 * gst_dissolve_ges_adopt:
 * @timeline: a timeline from before gst_dissolve_ges_init() was called
 *
 * Treats it as one that was loaded afterwards: its saved burns are restored.
 * This is for an editor's plugin, which can be turned on with a project open.
 */
void
gst_dissolve_ges_adopt (GESTimeline *timeline)
{
  g_return_if_fail (GES_IS_TIMELINE (timeline));

  g_autolist (GESClip) clips = list_clips (timeline);
  for (const GList *clip = clips; clip; clip = clip->next)
    watch (clip->data);
}

static gboolean
has_picture (gpointer clip)
{
  return GES_IS_TRANSITION_CLIP (clip) &&
      gst_dissolve_ges_video_transition_of (clip);
}

/* Auto-transition gives an overlap one clip for its picture and one for its
 * sound. Either stands for the overlap. */
static GESTransitionClip *
picture_of (GESTransitionClip *transition)
{
  if (has_picture (transition))
    return transition;

  const GstClockTime start = GES_TIMELINE_ELEMENT_START (transition);
  g_autoptr (GESLayer) layer = ges_clip_get_layer (GES_CLIP (transition));
  g_autolist (GESClip) clips = layer ? ges_layer_get_clips (layer) : NULL;

  for (const GList *item = clips; item; item = item->next)
    if (has_picture (item->data) &&
        GES_TIMELINE_ELEMENT_START (item->data) == start)
      return item->data;
  return NULL;
}

static void
warn_of_refusal (const GError *error)
{
  g_warning ("Cannot make a burn. %s", error->message);
}

static gboolean
check_plugin (void)
{
  if (has_plugin ())
    return TRUE;
  g_warning (
      "Cannot make a burn. GStreamer has no gldissolvetransition element");
  return FALSE;
}

/**
 * gst_dissolve_ges_get_settings:
 * @transition: an overlap's transition clip
 *
 * Gives a burn's look and keyframes as text, to copy it or to undo a change.
 *
 * Returns: (transfer full) (nullable): the text, or %NULL if it is not a burn.
 */
gchar *
gst_dissolve_ges_get_settings (GESTransitionClip *transition)
{
  g_return_val_if_fail (GES_IS_TRANSITION_CLIP (transition), NULL);

  GESTransitionClip *clip = picture_of (transition);

  if (!clip || !gst_dissolve_ges_is_burning (clip))
    return NULL;
  return g_strdup (ges_meta_container_get_string (
      GES_META_CONTAINER (clip), GST_DISSOLVE_GES_META));
}

/**
 * gst_dissolve_ges_set_settings:
 * @transition: an overlap's transition clip
 * @settings: (nullable): what gst_dissolve_ges_get_settings() gave
 *
 * Makes the overlap that burn, or no burn for %NULL. Malformed text is a
 * warning, and changes nothing.
 *
 * Returns: (transfer none) (nullable): the overlap's video transition clip, or
 * %NULL if it has none or the text is refused.
 */
GESClip *
gst_dissolve_ges_set_settings (
    GESTransitionClip *transition, const gchar *settings)
{
  g_return_val_if_fail (GES_IS_TRANSITION_CLIP (transition), NULL);

  GESTransitionClip *clip = picture_of (transition);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) parsed =
      settings ? gst_dissolve_ges_settings_parse (settings, &error) : NULL;

  if (settings && !parsed) {
    warn_of_refusal (error);
    return NULL;
  }
  if (!clip || (settings && !check_plugin ()))
    return NULL;

  if (settings)
    g_object_set (
        clip, "vtype", GES_VIDEO_STANDARD_TRANSITION_TYPE_CROSSFADE, NULL);
  gst_dissolve_ges_watch_transition (clip);
  ges_meta_container_set_string (GES_META_CONTAINER (clip),
      GST_DISSOLVE_GES_META, settings ? settings : GST_DISSOLVE_GES_NO_BURN);
  return !settings || gst_dissolve_ges_is_burning (clip) ? GES_CLIP (clip)
                                                         : NULL;
}

static gchar *
settings_of_look (const gchar *look)
{
  g_autoptr (GError) error = NULL;
  gchar *settings = gst_dissolve_ges_settings_of_look (look, &error);

  if (!settings)
    warn_of_refusal (error);
  return settings;
}

/**
 * gst_dissolve_ges_burn:
 * @transition: an overlap's transition clip, in a timeline
 * @look: (nullable): a look's name, the path of a look file or a shader file,
 * or %NULL for the default
 *
 * Turns the overlap's crossfade, wipe or earlier burn into a burn of that look.
 * The sound keeps its crossfade. The look's properties become child properties
 * of the clip, and of its #GESVideoTransition, which can keyframe them.
 * An unknown look is a warning that lists the known ones, and changes nothing.
 *
 * Returns: (transfer none) (nullable): the clip that burns, or %NULL if the
 * overlap has no picture or the look is refused.
 */
GESClip *
gst_dissolve_ges_burn (GESTransitionClip *transition, const gchar *look)
{
  g_return_val_if_fail (GES_IS_TRANSITION_CLIP (transition), NULL);

  g_autofree gchar *settings = settings_of_look (look);

  return settings ? gst_dissolve_ges_set_settings (transition, settings) : NULL;
}

/**
 * gst_dissolve_ges_unburn:
 * @transition: an overlap's transition clip
 *
 * Turns a burn back into a crossfade.
 *
 * Returns: (transfer none) (nullable): the overlap's video transition clip, or
 * %NULL if it has none.
 */
GESClip *
gst_dissolve_ges_unburn (GESTransitionClip *transition)
{
  return gst_dissolve_ges_set_settings (transition, NULL);
}

static void
set_all (GESTimeline *timeline, const gchar *settings)
{
  g_autolist (GESClip) clips = list_clips (timeline);

  for (const GList *clip = clips; clip; clip = clip->next)
    if (has_picture (clip->data))
      gst_dissolve_ges_set_settings (clip->data, settings);
}

/**
 * gst_dissolve_ges_burn_all:
 * @timeline: a timeline
 * @look: (nullable): as for gst_dissolve_ges_burn()
 *
 * Turns #GESTimeline:auto-transition on, and makes every overlap a burn of that
 * look, those that are made later too. The project keeps the rule. Each burn
 * can still be changed or turned back on its own.
 *
 * Returns: %FALSE if the look is refused.
 */
gboolean
gst_dissolve_ges_burn_all (GESTimeline *timeline, const gchar *look)
{
  g_return_val_if_fail (GES_IS_TIMELINE (timeline), FALSE);

  g_autofree gchar *settings = settings_of_look (look);

  if (!settings || !check_plugin ())
    return FALSE;
  ges_timeline_set_auto_transition (timeline, TRUE);
  ges_meta_container_set_string (
      GES_META_CONTAINER (timeline), GST_DISSOLVE_GES_META, settings);
  set_all (timeline, settings);
  return TRUE;
}

/**
 * gst_dissolve_ges_unburn_all:
 * @timeline: a timeline
 *
 * Turns every burn back into a crossfade, as later overlaps will be.
 */
void
gst_dissolve_ges_unburn_all (GESTimeline *timeline)
{
  g_return_if_fail (GES_IS_TIMELINE (timeline));

  ges_meta_container_set_meta (
      GES_META_CONTAINER (timeline), GST_DISSOLVE_GES_META, NULL);
  set_all (timeline, NULL);
}
