/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matte.h"

#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

#define NEVER DISSOLVE_NEVER

void
gst_dissolve_matte_replace (
    GstDissolveMatte *matte, GstDissolveInput *input, GstClockTimeDiff now)
{
  gst_clear_buffer (&matte->first_frame.buffer);
  *matte = (GstDissolveMatte){
    .input = input,
    .joined = now,
    .departure = NEVER,
    .elapsed = NEVER,
  };
}

void
gst_dissolve_matte_reset (GstDissolveMatte *matte)
{
  gst_dissolve_matte_replace (matte, matte->input, 0);
}

void
gst_dissolve_matte_restart (GstDissolveMatte *matte)
{
  matte->elapsed = NEVER;
  matte->spent = 0;
  matte->is_rewinding = FALSE;
}

/* Returns FALSE if nothing starts it, so that it plays beside the inputs. */
static gboolean
find_start (const GstDissolveMatte *matte, const DissolveSchedule *schedule,
    const GstDissolvePlayhead *playhead, const GstDissolveOrders *orders,
    GstClockTimeDiff *start)
{
  const gboolean has_timing = schedule->is_reel || orders->is_timed;
  DissolveFrameInterval slot;

  gst_dissolve_playhead_peek (playhead, &slot);
  if (matte->departure != NEVER && (orders->is_animated || !has_timing))
    *start = matte->departure;
  else if (schedule->is_reel)
    *start = dissolve_schedule_burn_start (
        schedule, &slot, gst_dissolve_playhead_is_forward (playhead));
  else if (orders->is_timed)
    *start = orders->burn_start +
        (orders->counts_from_first_frame ? schedule->origin : 0);
  else if (matte->joined > 0 || orders->counts_from_first_frame)
    *start = MAX (matte->joined, schedule->origin);
  else
    return FALSE;
  return TRUE;
}

DissolveClip
gst_dissolve_matte_place (const GstDissolveMatte *matte,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead,
    const GstDissolveOrders *orders, const GstDissolveInput *twin)
{
  GstDissolveInput *input = matte->input;
  /* It is sought with no stop, as a later burn may need more of it. */
  DissolveClip place = {
    .input = input,
    .is_live = input->is_live,
    .is_open_ended = TRUE,
  };
  const DissolveClip *clip;

  /* At any other time, one of the two would block the other. */
  DISSOLVE_FOR_EACH_CLIP (clip, schedule) {
    if (twin && clip->input == twin) {
      place.start = clip->start;
      place.first = clip->first;
      return place;
    }
  }

  if (find_start (matte, schedule, playhead, orders, &place.start))
    place.first = input->footage.first + matte->spent;
  return place;
}

static void
keep_first_frame (GstDissolveMatte *matte)
{
  GstDissolveInput *input = matte->input;

  if (input->run.has_frame || input->footage.is_sought ||
      !input->footage.has_first)
    return;

  gst_dissolve_input_catch_up (input, input->footage.first, TRUE);
  gst_clear_buffer (&matte->first_frame.buffer);
  matte->first_frame = gst_dissolve_input_show (input, input->footage.first);
}

void
gst_dissolve_matte_cue (GstDissolveMatte *matte, GstClockTimeDiff elapsed,
    gboolean is_forward, gboolean is_output_live)
{
  GstDissolveInput *input = matte->input;
  const GstClockTimeDiff before = matte->elapsed;

  if (is_output_live)
    keep_first_frame (matte);

  matte->elapsed = MAX (elapsed, 0);
  if (before == NEVER || gst_dissolve_input_is_still (input) ||
      (is_forward ? matte->elapsed >= before : matte->elapsed <= before))
    return;

  GST_INFO_OBJECT (input->pad, "to be played again, from %" GST_STIME_FORMAT,
      GST_STIME_ARGS (matte->elapsed));
  input->landing.is_astray = matte->is_rewinding = TRUE;
}

gboolean
gst_dissolve_matte_bear_refusal (GstDissolveMatte *matte)
{
  GstDissolveInput *input = matte->input;
  const gboolean is_first_time = matte->spent == 0;

  if (!matte->is_rewinding || !input->landing.is_refused)
    return FALSE;

  input->landing.is_refused = matte->is_rewinding = FALSE;
  matte->spent = MAX (input->run.end - input->footage.first, 0);
  return is_first_time && input->run.n_frames > 1;
}

GstDissolveShownFrame
gst_dissolve_matte_show (GstDissolveMatte *matte)
{
  GstDissolveInput *input = matte->input;

  if (!input)
    return (GstDissolveShownFrame){ 0 };

  matte->is_rewinding &= input->landing.is_astray ||
      input->landing.is_refused ||
      !(input->run.has_frame || input->run.has_ended);
  if (!matte->is_rewinding || !matte->first_frame.buffer)
    return gst_dissolve_input_show (input, matte->own_time);

  gst_buffer_ref (matte->first_frame.buffer);
  return matte->first_frame;
}
