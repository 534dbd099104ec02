/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "step.h"

#include "control/control.h"
#include "ending.h"
#include "seek.h"
#include "take.h"

#define FOR_EACH_INPUT(input, clip) \
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &show->schedule)

static void
plan (GstDissolveShow *show)
{
  gst_dissolve_show_plan (
      show, &show->schedule, &show->playhead, !show->has_chosen_mode);
}

/* Returns FALSE while a length has yet to be asked for. */
static gboolean
find_first_frames (GstDissolveShow *show)
{
  const GstDissolveOrders orders = gst_dissolve_show_get_orders (show);
  const gboolean skips_gaps =
      orders.overlap > 0 || orders.counts_from_first_frame;
  gboolean is_measured = TRUE;
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    gst_dissolve_input_find_first (input, skips_gaps && !input->is_live);
    is_measured &= input->is_measured;
  }
  return is_measured;
}

/* A reel keeps the size and rate that it began with. */
static gboolean
update_wish (GstDissolveShow *show)
{
  const gboolean turns_inputs =
      gst_dissolve_show_get_orders (show).turns_inputs;
  GstDissolveWish wish = { 0 };
  GstDissolveInput *input;
  DissolveClip *clip;

  if (show->schedule.is_reel && show->wish.format)
    return FALSE;

  FOR_EACH_INPUT (input, clip) {
    const GstDissolveStreamInfo *stream =
        input->frame.buffer ? &input->frame.stream : &input->stream;

    if (stream->video.width > 0)
      gst_dissolve_wish_add (&wish, stream, turns_inputs);
  }
  if (!wish.format || gst_dissolve_wish_equals (&wish, &show->wish))
    return FALSE;
  show->wish = wish;
  return TRUE;
}

/* Lets its upstream finish. A source that others share has to run on. */
static void
dismiss (GstDissolveShow *show, GstDissolveInput *input)
{
  if (input->run.is_closed || input->is_flushing)
    return;

  const gboolean is_shared =
      input->is_live || gst_dissolve_show_find_twin (show, input);
  GST_INFO_OBJECT (input->pad, "over");
  input->run.is_closed = gst_gl_dissolve_queue_close (
      gst_dissolve_input_queue (input), is_shared ? GST_FLOW_OK : GST_FLOW_EOS);
  input->landing.is_astray = FALSE;
}

static GstDissolveInputState
catch_up (GstDissolveShow *show, DissolveClip *clip,
    const DissolveFrameInterval *slot)
{
  const DissolveSchedule *schedule = &show->schedule;
  const GstSegment *segment = &show->playhead.segment;
  GstDissolveInput *input = clip->input;

  if (input->is_live) {
    const GstClockTimeDiff one =
                               gst_dissolve_running_time (segment, slot->start),
                           other =
                               gst_dissolve_running_time (segment, slot->end);
    return gst_dissolve_input_keep_up (
        input, MIN (one, other), MAX (one, other));
  }

  const GstClockTimeDiff time =
      dissolve_schedule_clip_time (schedule, clip, slot->instant);
  const GstDissolveInputState state = gst_dissolve_input_catch_up (
      input, time, gst_dissolve_playhead_is_forward (&show->playhead));
  if (!input->run.is_waiting)
    input->run.running_lag =
        gst_dissolve_running_time (segment, slot->instant) -
        gst_dissolve_footage_running_time (&input->footage, time);
  return state;
}

static gboolean
report_fault (
    GstDissolveShow *show, GstDissolveInput *input, GstDissolveInputState state)
{
  g_autoptr (GError) error = show->n_frames_made == 0
      ? gst_gl_dissolve_pad_get_look_error (input->pad)
      : NULL;

  if (error)
    gst_dissolve_show_report (show, GST_MESSAGE_ERROR, error->domain,
        error->code, "%s", error->message);
  else if (state == GST_DISSOLVE_INPUT_EMPTY && !show->is_told_to_end)
    gst_dissolve_show_report (show, GST_MESSAGE_ERROR, GST_STREAM_ERROR,
        GST_STREAM_ERROR_FORMAT, "The input on %s ended before its first frame",
        GST_PAD_NAME (input->pad));
  else if (state == GST_DISSOLVE_INPUT_UNTIMED)
    gst_dissolve_show_report (show, GST_MESSAGE_ERROR, GST_STREAM_ERROR,
        GST_STREAM_ERROR_FORMAT,
        "The input on %s has a frame with no timestamp, and no frame rate to count by",
        GST_PAD_NAME (input->pad));
  else
    return FALSE;
  return TRUE;
}

static GstDissolveStep
step_for (GstDissolveShow *show, GstDissolveInputState state, gboolean is_late)
{
  if (state == GST_DISSOLVE_INPUT_ASTRAY)
    gst_dissolve_seek_repair (show);
  if (state == GST_DISSOLVE_INPUT_NEEDS_DATA)
    return is_late ? GST_DISSOLVE_STEP_DRAW : GST_DISSOLVE_STEP_AWAIT_DATA;
  /* A live output waits for nothing but its clock. */
  if ((state == GST_DISSOLVE_INPUT_ASTRAY ||
          state == GST_DISSOLVE_INPUT_FLUSHING) &&
      !show->is_live)
    return GST_DISSOLVE_STEP_AWAIT_CHANGE;
  return GST_DISSOLVE_STEP_DRAW;
}

static GstDissolveStep
catch_matte_up (
    GstDissolveShow *show, const DissolveFrameInterval *slot, gboolean is_late)
{
  GstDissolveMatte *matte = &show->matte;
  GstDissolveInput *input = matte->input;

  if (!input || input->run.is_closed)
    return GST_DISSOLVE_STEP_DRAW;
  if (gst_dissolve_matte_bear_refusal (matte))
    gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_RESOURCE_ERROR,
        GST_RESOURCE_ERROR_SEEK,
        "The matte's source cannot seek, so it goes on from where it is and does not start again with each burn");

  DissolveClip clip =
      gst_dissolve_show_place_matte (show, &show->schedule, &show->playhead);
  if (!input->is_live && !gst_dissolve_show_find_twin (show, input))
    gst_dissolve_matte_cue (matte, slot->instant - clip.start,
        gst_dissolve_playhead_is_forward (&show->playhead), show->is_live);

  const GstDissolveInputState state = catch_up (show, &clip, slot);
  matte->own_time =
      dissolve_schedule_clip_time (&show->schedule, &clip, slot->instant);
  return report_fault (show, input, state) ? GST_DISSOLVE_STEP_FAIL
                                           : step_for (show, state, is_late);
}

static GstDissolveStep
catch_all_up (
    GstDissolveShow *show, const DissolveFrameInterval *slot, gboolean is_late)
{
  const gboolean dismisses = show->schedule.is_reel &&
      gst_dissolve_playhead_is_forward (&show->playhead);
  DissolveScene scene = dissolve_schedule_scene (&show->schedule, slot);
  GstDissolveStep step = GST_DISSOLVE_STEP_DRAW;
  GstDissolveInput *input;
  DissolveClip *clip;

  FOR_EACH_INPUT (input, clip) {
    if (clip->is_skipped ||
        (dismisses && dissolve_scene_is_past (&scene, clip)))
      dismiss (show, input);
    if (input->run.is_closed || input == show->scout || clip->is_skipped)
      continue;

    const gboolean had_ended = input->run.has_ended;
    const GstDissolveInputState state = catch_up (show, clip, slot);
    if (report_fault (show, input, state))
      return GST_DISSOLVE_STEP_FAIL;
    step = MAX (step, step_for (show, state, is_late));

    /* Those that follow may have been waiting to know when. */
    if (input->run.has_ended != had_ended) {
      plan (show);
      scene = dissolve_schedule_scene (&show->schedule, slot);
    }
  }
  const GstDissolveStep matte_step = catch_matte_up (show, slot, is_late);
  step = MAX (step, matte_step);
  if (step == GST_DISSOLVE_STEP_DRAW &&
      gst_dissolve_playhead_is_forward (&show->playhead))
    step = step_for (show, gst_dissolve_ending_look_out (show, slot), is_late);
  return step;
}

/* A pipeline's seek that reaches a demuxer along its sound first looks like one
 * too, until it reaches the output. */
static gboolean
has_in_point (const DissolveClip *clip)
{
  const GstDissolveInput *input = clip ? clip->input : NULL;

  return input && input->foreign_seqnum != GST_SEQNUM_INVALID;
}

static void
announce_start (
    GstDissolveShow *show, const DissolveClip *clip, const DissolveClip *before)
{
  GstDissolveInput *input = clip->input;

  GST_INFO_OBJECT (input->pad,
      "starts at %" GST_STIME_FORMAT " from its own %" GST_STIME_FORMAT
      ", overlap %" GST_STIME_FORMAT ", length %" GST_TIME_FORMAT,
      GST_STIME_ARGS (clip->start), GST_STIME_ARGS (clip->first),
      GST_STIME_ARGS (clip->overlap),
      GST_TIME_ARGS (clip->length == DISSOLVE_NEVER
              ? GST_CLOCK_TIME_NONE
              : (GstClockTime) clip->length));
  if (clip->overlap < clip->wanted_overlap - (GstClockTimeDiff) GST_MSECOND &&
      !input->has_warned_of_overlap && !has_in_point (clip) &&
      !has_in_point (before)) {
    input->has_warned_of_overlap = TRUE;
    gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_STREAM_ERROR,
        GST_STREAM_ERROR_FAILED,
        "The overlap of %s is shortened from %.2f s to %.2f s, as a clip is too short for it",
        GST_PAD_NAME (input->pad), (gdouble) clip->wanted_overlap / GST_SECOND,
        (gdouble) clip->overlap / GST_SECOND);
  }
}

/* Tells the application what begins and ends with this frame. */
static void
announce (GstDissolveShow *show, const DissolveFrameInterval *slot)
{
  const DissolveSchedule *schedule = &show->schedule;
  const DissolveScene scene = dissolve_schedule_scene (schedule, slot);
  const GstClockTimeDiff duration = dissolve_schedule_duration (schedule);
  const DissolveClip *before = NULL;
  GstDissolveInput *input;
  DissolveClip *clip;

  FOR_EACH_INPUT (input, clip) {
    const gboolean has_begun =
        !clip->is_skipped && clip->start <= slot->instant;
    const gboolean is_whole = schedule->is_reel && has_begun &&
        (clip_index > 0 || clip->pin == DISSOLVE_PIN_PERMANENT) &&
        (clip != scene.b || scene.progress == 1);

    if (has_begun && !clip->pin && !input->run.is_closed)
      announce_start (show, clip, before);
    /* A seek may land past a burn, but is not that burn's end. */
    if (is_whole && !input->is_announced &&
        (schedule->has_played || clip->start >= slot->start))
      gst_dissolve_show_post (
          show, gst_dissolve_done_message_new (show->element, 1, clip->number));
    input->is_announced = is_whole;
    if (!clip->is_skipped)
      before = clip;
  }

  if (schedule->is_reel && duration != show->told_duration &&
      show->n_frames_made > 0)
    gst_dissolve_show_post (
        show, gst_message_new_duration_changed (GST_OBJECT (show->element)));
  show->told_duration = duration;
}

static GstDissolveShownFrame
show_clip (GstDissolveShow *show, const DissolveClip *clip,
    const DissolveFrameInterval *slot)
{
  if (!clip || !clip->input)
    return (GstDissolveShownFrame){ 0 };
  return gst_dissolve_input_show (clip->input,
      dissolve_schedule_clip_time (&show->schedule, clip, slot->instant));
}

static GstDissolveProspect
find_prospect (GstDissolveShow *show)
{
  const GArray *clips = show->schedule.clips;
  const GstDissolveInput *input = clips->len > 0
      ? g_array_index (clips, DissolveClip, show->n_frames_made % clips->len)
            .input
      : NULL;

  if (!input || !input->frame.buffer)
    return (GstDissolveProspect){ 0 };
  return (GstDissolveProspect){
    { .stream = input->frame.stream,
        .fit = gst_gl_dissolve_pad_get_settings (input->pad).fit },
    gst_gl_dissolve_pad_get_look (input->pad)
  };
}

static void
fill_shot (GstDissolveShow *show, const DissolveFrameInterval *slot,
    GstDissolveShot *shot)
{
  const DissolveSchedule *schedule = &show->schedule;
  DissolveScene scene = { 0 };

  if (schedule->is_reel) {
    scene = dissolve_schedule_scene (schedule, slot);
    shot->a_number = scene.a ? scene.a->number : 0;
    shot->b_number = scene.b ? scene.b->number : 0;
  } else {
    gst_dissolve_take_switch (show, shot);
    scene.a =
        dissolve_schedule_find (schedule, shot->a_number = show->switcher.a);
    scene.b =
        dissolve_schedule_find (schedule, shot->b_number = show->switcher.b);
  }

  shot->is_live = show->is_live;
  if (show->is_live)
    shot->prospect = find_prospect (show);
  shot->is_in_reel = schedule->is_reel;
  shot->reel_progress = scene.progress;
  shot->origin = schedule->origin;
  shot->a = show_clip (show, scene.a, slot);
  shot->b = show_clip (show, scene.b, slot);
  shot->matte = gst_dissolve_matte_show (&show->matte);

  /* In a pair that is timed in reverse, it is A that comes in. */
  const gboolean a_comes_in = !schedule->is_reel &&
      !show->switcher.has_switched &&
      gst_dissolve_show_get_orders (show).incoming == 0;
  const DissolveClip *incoming = a_comes_in ? scene.a : scene.b;
  if (incoming && incoming->input)
    shot->look = gst_gl_dissolve_pad_get_look (
        ((GstDissolveInput *) incoming->input)->pad);
}

static GstDissolveStep
make_shot (GstDissolveShow *show, const DissolveFrameInterval *slot,
    GstDissolveShot *shot)
{
  GstDissolvePlayhead *playhead = &show->playhead;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);

  shot->segment = playhead->segment;
  shot->timestamp = slot->start;
  shot->duration =
      (is_forward ? MIN ((GstClockTime) slot->end, playhead->segment.stop)
                  : (GstClockTime) slot->end) -
      slot->start;
  shot->info = show->info;
  shot->orientation = show->wish.lead.orientation;

  if (is_forward) {
    announce (show, slot);
    dissolve_schedule_play (&show->schedule, slot);
  }
  gst_dissolve_playhead_advance (playhead, slot);
  show->has_chosen_mode = TRUE;
  show->n_frames_made++;

  GstMessage *complaint = gst_dissolve_qos_judge (&show->qos, show->element,
      show->is_live, &shot->segment, shot->timestamp, shot->duration);
  if (complaint) {
    GST_DEBUG_OBJECT (show->element,
        "dropping the frame at %" GST_TIME_FORMAT ", which would be late",
        GST_TIME_ARGS (shot->timestamp));
    gst_dissolve_show_post (show, complaint);
    return GST_DISSOLVE_STEP_SKIP;
  }
  fill_shot (show, slot, shot);
  return GST_DISSOLVE_STEP_DRAW;
}

GstDissolveStep
gst_dissolve_step_choose (
    GstDissolveShow *show, gboolean is_late, GstDissolveShot *shot)
{
  DissolveFrameInterval slot;

  if (show->is_seeking || !show->has_inputs || show->halted_by != GST_FLOW_OK)
    return GST_DISSOLVE_STEP_AWAIT_CHANGE;
  if (!find_first_frames (show))
    return GST_DISSOLVE_STEP_MEASURE;

  plan (show);
  /* Which frames are due depends on the rate. */
  if (!show->wish.format && update_wish (show))
    return GST_DISSOLVE_STEP_NEGOTIATE;
  if (!gst_dissolve_playhead_peek (&show->playhead, &slot))
    return GST_DISSOLVE_STEP_END;
  if (show->schedule.is_reel)
    gst_dissolve_take_skip_ahead (show, &slot);

  const GstDissolveStep step = catch_all_up (show, &slot, is_late);
  if (step != GST_DISSOLVE_STEP_DRAW)
    return step;
  if (gst_dissolve_ending_has_come (show, &slot))
    return GST_DISSOLVE_STEP_END;
  if (update_wish (show) || (show->needs_caps && show->wish.format))
    return GST_DISSOLVE_STEP_NEGOTIATE;

  if (show->info.width == 0) {
    GST_LOG_OBJECT (show->element, "no input has caps yet");
    gst_dissolve_playhead_advance (&show->playhead, &slot);
    return GST_DISSOLVE_STEP_SKIP;
  }
  return make_shot (show, &slot, shot);
}
