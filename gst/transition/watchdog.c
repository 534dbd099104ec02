/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "watchdog.h"

#define GRACE_PERIOD (2 * GST_SECOND)

const gchar *
gst_dissolve_find_missing_input (GstElement *element)
{
  static const gchar *const names[] = { "sink_0", "sink_1" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GstPad) pad = gst_element_get_static_pad (element, names[i]);
    if (!pad || !gst_pad_is_linked (pad))
      return names[i];
  }
  return NULL;
}

static gboolean
check_inputs (
    GstClock *clock, GstClockTime time, GstClockID id, gpointer reference)
{
  g_autoptr (GstElement) element = g_weak_ref_get (reference);
  const gchar *missing =
      element ? gst_dissolve_find_missing_input (element) : NULL;

  if (missing)
    GST_ELEMENT_ERROR (element, CORE, PAD,
        ("A transition needs two inputs, A on sink_0 and B on sink_1, but nothing is linked to %s",
            missing),
        (NULL));
  return TRUE;
}

static void
free_reference (gpointer reference)
{
  g_weak_ref_clear (reference);
  g_free (reference);
}

GstClockID
gst_dissolve_watchdog_start (GstElement *element)
{
  g_autoptr (GstClock) clock = gst_system_clock_obtain ();
  GstClockID watchdog = gst_clock_new_single_shot_id (
      clock, gst_clock_get_time (clock) + GRACE_PERIOD);
  GWeakRef *reference = g_new0 (GWeakRef, 1);

  g_weak_ref_init (reference, element);
  gst_clock_id_wait_async (watchdog, check_inputs, reference, free_reference);
  return watchdog;
}

void
gst_dissolve_watchdog_stop (GstClockID watchdog)
{
  gst_clock_id_unschedule (watchdog);
  gst_clock_id_unref (watchdog);
}
