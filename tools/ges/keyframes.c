/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "keyframes.h"

GstTimedValueControlSource *
gst_dissolve_ges_keyframes_of (GstControlBinding *binding)
{
  g_autoptr (GstControlSource) source = NULL;

  if (GST_IS_DIRECT_CONTROL_BINDING (binding))
    g_object_get (binding, "control-source", &source, NULL);
  return GST_IS_INTERPOLATION_CONTROL_SOURCE (source)
      ? GST_TIMED_VALUE_CONTROL_SOURCE (source)
      : NULL;
}

void
gst_dissolve_ges_remove_keyframes (GESTrackElement *transition)
{
  g_autoptr (GList) names = g_hash_table_get_keys (
      ges_track_element_get_all_control_bindings (transition));

  for (const GList *name = names; name; name = name->next)
    ges_track_element_remove_control_binding (transition, name->data);
}

static void
stretch (GstTimedValueControlSource *source, GstClockTime from, GstClockTime to)
{
  g_autoptr (GList) points = gst_timed_value_control_source_get_all (source);
  GSList *moved = NULL;

  for (const GList *item = points; item; item = item->next) {
    GstTimedValue *point = g_memdup2 (item->data, sizeof (GstTimedValue));

    point->timestamp = gst_util_uint64_scale_round (point->timestamp, to, from);
    moved = g_slist_prepend (moved, point);
  }
  gst_timed_value_control_source_unset_all (source);
  gst_timed_value_control_source_set_from_list (source, moved);
  g_slist_free_full (moved, g_free);
}

void
gst_dissolve_ges_stretch_keyframes (
    GESTrackElement *transition, GstClockTime from, GstClockTime to)
{
  g_autoptr (GList) bindings = g_hash_table_get_values (
      ges_track_element_get_all_control_bindings (transition));

  for (const GList *binding = bindings; binding; binding = binding->next) {
    GstTimedValueControlSource *source =
        gst_dissolve_ges_keyframes_of (binding->data);

    if (source)
      stretch (source, from, to);
  }
}
