/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "watchdog.h"

/* An application may link the inputs as its sources come up. */
#define SECONDS_TO_LINK 2
#define SECONDS_TO_STALL 3

static gboolean
explain_stall (GstDissolvePlan *plan)
{
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan) {
    if (input->queue.frames.length > 0 || input->queue.end_event ||
        gst_dissolve_plan_is_past (plan, clip))
      continue;

    const GstDissolveInput *sibling =
        gst_dissolve_plan_find_tee_sibling (plan, input);
    GST_WARNING_OBJECT (input->pad, "the output may be waiting for this input");
    if (sibling && sibling->queue.frames.length > 0 && !plan->is_live &&
        !gst_dissolve_input_is_playing (sibling)) {
      gst_dissolve_plan_report (plan, GST_MESSAGE_ERROR, GST_CORE_ERROR,
          GST_CORE_ERROR_PAD,
          "%s and %s come from one source, as through a tee, but play at different times, so the one that waits blocks the other. "
          "Open the source twice, or set delay-b=false to play them side by side",
          GST_PAD_NAME (input->pad), GST_PAD_NAME (sibling->pad));
      return FALSE;
    }
    if (!gst_pad_is_linked (GST_PAD (input->pad)))
      gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_CORE_ERROR,
          GST_CORE_ERROR_PAD,
          "The output is waiting, because nothing is linked to %s: link it or release it",
          GST_PAD_NAME (input->pad));
  }
  return TRUE;
}

gboolean
gst_dissolve_watchdog_check (GstDissolveStream *stream, guint seconds)
{
  GstDissolvePlan *plan = &stream->plan;
  const gchar *missing =
      plan->n_frames == 0 ? gst_dissolve_plan_find_missing_pad (plan) : NULL;

  if (missing && seconds == SECONDS_TO_LINK) {
    gst_dissolve_plan_report (plan, GST_MESSAGE_ERROR, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "A transition needs two inputs, A on sink_0 and B on sink_1, but nothing is linked to %s",
        missing);
    return FALSE;
  }
  return seconds != SECONDS_TO_STALL || explain_stall (plan);
}
