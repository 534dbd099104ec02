/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "editor.h"

static gboolean
is_made_by (GstObject *element, const gchar *factory_name)
{
  GstElementFactory *factory = gst_element_get_factory (GST_ELEMENT (element));

  return factory && g_str_equal (GST_OBJECT_NAME (factory), factory_name);
}

static GstObject *
find_operation (GstObject *element)
{
  GstObject *ancestor = gst_object_get_parent (element);

  while (ancestor && !is_made_by (ancestor, "nleoperation")) {
    g_autoptr (GstObject) child = ancestor;

    ancestor = gst_object_get_parent (child);
  }
  return ancestor;
}

gboolean
gst_dissolve_is_in_editor (gpointer element)
{
  g_autoptr (GstObject) operation = find_operation (element);

  return operation != NULL;
}

/* A duration query would leave out the effect's own in-point. */
gboolean
gst_dissolve_editor_get_end (gpointer element, GstClockTimeDiff *end)
{
  g_autoptr (GstObject) operation = find_operation (element);
  guint64 in_point = 0;
  gint64 duration = 0;

  if (!operation)
    return FALSE;
  g_object_get (operation, "inpoint", &in_point, "duration", &duration, NULL);
  *end = (GstClockTimeDiff) in_point + duration;
  return TRUE;
}
