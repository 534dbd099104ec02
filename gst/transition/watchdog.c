/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "watchdog.h"

#define TICK GST_SECOND
/* An application may link the inputs as its sources come up. */
#define TICKS_TO_LINK 2
#define TICKS_TO_STALL 3

typedef struct
{
  GWeakRef element;
  guint n_ticks, n_stalled_ticks;
  guint64 n_frames_made;
} Watchdog;

static guint
queued_frames (const GstDissolveInput *input)
{
  return gst_gl_dissolve_queue_get_length (gst_dissolve_input_queue (input));
}

static void
explain_stall (GstDissolveShow *show)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    if (queued_frames (input) > 0 || input->run.has_eos)
      continue;

    const GstDissolveInput *twin = gst_dissolve_show_find_twin (show, input);
    GST_WARNING_OBJECT (
        input->pad, "the output is waiting for a frame from here");
    if (twin && queued_frames (twin) >= GST_DISSOLVE_QUEUE_MOST_FRAMES) {
      gst_dissolve_show_report (show, GST_MESSAGE_ERROR, GST_CORE_ERROR,
          GST_CORE_ERROR_PAD,
          "%s and %s come from one source, as through a tee, but play at different times, so the one that waits blocks the other. "
          "Open the source twice, or set delay-b=false to play them side by side",
          GST_PAD_NAME (input->pad), GST_PAD_NAME (twin->pad));
      return;
    }
    if (!gst_pad_is_linked (GST_PAD (input->pad)))
      gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_CORE_ERROR,
          GST_CORE_ERROR_PAD,
          "The output is waiting, because nothing is linked to %s: link it or release it",
          GST_PAD_NAME (input->pad));
  }
}

static gboolean
tick (GstClock *clock, GstClockTime time, GstClockID id, gpointer data)
{
  Watchdog *watchdog = data;
  g_autoptr (GstElement) element = g_weak_ref_get (&watchdog->element);

  if (!element)
    return TRUE;

  GstDissolveShow *show = gst_dissolve_show_of (element);
  const gchar *missing = ++watchdog->n_ticks == TICKS_TO_LINK
      ? gst_dissolve_show_find_missing_input (show)
      : NULL;

  g_mutex_lock (&show->lock);
  const gboolean is_stalled = show->n_frames_made == watchdog->n_frames_made &&
      show->halted_by == GST_FLOW_OK && !show->is_seeking;
  watchdog->n_stalled_ticks = is_stalled ? watchdog->n_stalled_ticks + 1 : 0;
  watchdog->n_frames_made = show->n_frames_made;

  if (show->is_running && missing && !show->has_inputs)
    gst_dissolve_show_report (show, GST_MESSAGE_ERROR, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "A transition needs two inputs, A on sink_0 and B on sink_1, but nothing is linked to %s",
        missing);
  else if (show->is_running && watchdog->n_stalled_ticks == TICKS_TO_STALL)
    explain_stall (show);
  gst_dissolve_show_unlock (show);
  return TRUE;
}

static void
watchdog_free (gpointer data)
{
  Watchdog *watchdog = data;

  g_weak_ref_clear (&watchdog->element);
  g_free (watchdog);
}

GstClockID
gst_dissolve_watchdog_start (GstElement *element)
{
  g_autoptr (GstClock) clock = gst_system_clock_obtain ();
  GstClockID id = gst_clock_new_periodic_id (
      clock, gst_clock_get_time (clock) + TICK, TICK);
  Watchdog *watchdog = g_new0 (Watchdog, 1);

  g_weak_ref_init (&watchdog->element, element);
  gst_clock_id_wait_async (id, tick, watchdog, watchdog_free);
  return id;
}

void
gst_dissolve_watchdog_stop (GstClockID watchdog)
{
  gst_clock_id_unschedule (watchdog);
  gst_clock_id_unref (watchdog);
}
