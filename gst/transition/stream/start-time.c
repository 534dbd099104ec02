/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "start-time.h"

#include <gst/base/gstaggregator.h>

/* The running time at which the output begins, or NONE if it is not known. */
static GstClockTime
choose_start_time (GstDissolveStream *stream)
{
  const GstDissolveMixerSettings *settings = &stream->settings;
  GstClockTime first = GST_CLOCK_TIME_NONE;
  GstDissolveInput *input;
  DissolveClip *clip;

  switch (settings->start_time_selection) {
    case GST_AGGREGATOR_START_TIME_SELECTION_ZERO:
      return 0;
    case GST_AGGREGATOR_START_TIME_SELECTION_SET:
      return settings->start_time < DISSOLVE_NEVER ? settings->start_time : 0;
    case GST_AGGREGATOR_START_TIME_SELECTION_FIRST:
      if (gst_dissolve_select_is_prerolled (&stream->plan))
        first = 0;
      else if (!stream->plan.is_live)
        return first;
      break;
    default:
      return gst_element_get_current_running_time (stream->element);
  }

  GstClockTime earliest = GST_CLOCK_TIME_NONE;
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &stream->plan)
    if (input->timeline.has_first)
      earliest = MIN (earliest, (GstClockTime) input->timeline.first);
  return GST_CLOCK_TIME_IS_VALID (earliest) ? earliest : first;
}

gboolean
gst_dissolve_start_time_ensure (GstDissolveStream *stream)
{
  GstDissolvePlan *plan = &stream->plan;

  if (plan->n_frames == 0 && !plan->has_eos &&
      gst_dissolve_plan_find_missing_pad (plan))
    return FALSE;
  if (plan->playhead.has_origin)
    return TRUE;

  const GstClockTime start = choose_start_time (stream);
  if (!GST_CLOCK_TIME_IS_VALID (start))
    return FALSE;
  gst_dissolve_playhead_init (&plan->playhead, (GstClockTimeDiff) start);
  plan->playhead.has_origin = TRUE;
  return TRUE;
}
