/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "editor.h"

#include <math.h>

static gboolean
is_operation (GstObject *element)
{
  GstElementFactory *factory = gst_element_get_factory (GST_ELEMENT (element));

  return factory && g_str_equal (GST_OBJECT_NAME (factory), "nleoperation");
}

static GstObject *
find_operation (GstObject *element)
{
  GstObject *ancestor = gst_object_get_parent (element);

  while (ancestor && !is_operation (ancestor)) {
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

static void
multiply_by_rate (const GValue *videorate, gpointer product)
{
  gdouble rate = 1;

  g_object_get (g_value_get_object (videorate), "rate", &rate, NULL);
  *(gdouble *) product *= rate;
}

static GstObject *
operation_after (GstObject *operation)
{
  g_autoptr (GstPad) src =
      gst_element_get_static_pad (GST_ELEMENT (operation), "src");
  g_autoptr (GstPad) peer = src ? gst_pad_get_peer (src) : NULL;
  g_autoptr (GstObject) next = peer ? gst_pad_get_parent (peer) : NULL;

  return GST_IS_ELEMENT (next) && is_operation (next) ? g_steal_pointer (&next)
                                                      : NULL;
}

/* The combined rate of the effects that run after this one. Pitivi changes a
 * clip's speed last. */
static gdouble
speed_after (GstObject *operation)
{
  gdouble speed = 1;

  for (GstObject *next = operation_after (operation); next;) {
    g_autoptr (GstObject) effect = next;
    g_autoptr (GstIterator) changes =
        gst_bin_iterate_all_by_element_factory_name (
            GST_BIN (effect), "videorate");

    gst_iterator_foreach (changes, multiply_by_rate, &speed);
    next = operation_after (effect);
  }
  return speed;
}

/* A duration query knows neither that rate nor the effect's own in-point. */
gboolean
gst_dissolve_editor_get_end (
    gpointer element, GstClockTime frame_duration, GstClockTimeDiff *end)
{
  g_autoptr (GstObject) operation = find_operation (element);
  guint64 in_point = 0;
  gint64 duration = 0;

  if (!operation)
    return FALSE;
  g_object_get (operation, "inpoint", &in_point, "duration", &duration, NULL);

  /* The end is the time of the last frame that is shown, plus one frame. */
  const gdouble last = (gdouble) duration - (gdouble) frame_duration;
  *end = (GstClockTimeDiff) (in_point + frame_duration) +
      llround (last * speed_after (operation));
  return TRUE;
}
