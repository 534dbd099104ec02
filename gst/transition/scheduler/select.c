/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "select.h"

#include "announce.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug
#define NEVER DISSOLVE_NEVER

#define READY GST_DISSOLVE_SELECT_READY
#define WAIT GST_DISSOLVE_SELECT_WAIT
#define AGAIN GST_DISSOLVE_SELECT_AGAIN

/* Reading ahead starts this long before the burn, so that it is not late. */
#define READ_AHEAD_LEAD (500 * (GstClockTimeDiff) GST_MSECOND)

void
gst_dissolve_frame_job_clear (GstDissolveFrameJob *job)
{
  gst_clear_buffer (&job->a.buffer);
  gst_clear_buffer (&job->b.buffer);
  gst_clear_buffer (&job->matte.buffer);
  g_clear_pointer (&job->preset, gst_dissolve_pad_preset_unref);
  g_clear_pointer (&job->prefetch_preset, gst_dissolve_pad_preset_unref);
}

gboolean
gst_dissolve_select_is_prerolled (GstDissolvePlan *plan)
{
  gboolean is_prerolled = TRUE;
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan) {
    is_prerolled &= gst_dissolve_input_is_prerolled (input);
    if (!input->timeline.is_seeked &&
        gst_dissolve_plan_may_suspend (plan, clip))
      gst_dissolve_input_suspend (input);
  }
  return is_prerolled || plan->has_eos;
}

/* Lets upstream finish, unless it is live or feeds another input too. */
static void
close_input (GstDissolvePlan *plan, GstDissolveInput *input)
{
  gst_dissolve_input_close (input,
      input->upstream.is_live ||
              gst_dissolve_plan_find_tee_sibling (plan, input)
          ? GST_FLOW_OK
          : GST_FLOW_EOS);
}

static void
skip_clip (DissolveClip *clip)
{
  dissolve_schedule_pin (clip, NEVER);
  clip->is_skipped = TRUE;
}

/* An input that waits for its turn has its EOS queued behind its first frames,
 * and blocks the thread that sends it. */
void
gst_dissolve_select_handle_eos (GstDissolvePlan *plan)
{
  DissolveFrameInterval interval;
  GstDissolveInput *input;
  DissolveClip *clip;

  plan->has_eos = TRUE;
  gst_dissolve_plan_update (plan);
  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan) {
    const gboolean is_waiting = clip->start > interval.instant;

    gst_dissolve_input_expect_eos (input);
    if (is_waiting && plan->schedule.is_reel && clip != &plan->matte)
      skip_clip (clip);
    if ((is_waiting && !clip->is_live) || gst_dissolve_input_needs_seek (input))
      close_input (plan, input);
  }
}

/* Returns FALSE if the output cannot go on. */
static gboolean
check_input (GstDissolvePlan *plan, DissolveClip *clip)
{
  GstDissolveInput *input = clip->input;
  g_autoptr (GError) error = plan->n_frames == 0
      ? gst_gl_dissolve_pad_get_preset_error (input->pad)
      : NULL;

  if (!error && gst_dissolve_input_is_empty (input) && !plan->is_live &&
      !plan->has_eos)
    error = g_error_new (GST_STREAM_ERROR, GST_STREAM_ERROR_FORMAT,
        "The input on %s ended before its first frame",
        GST_PAD_NAME (input->pad));
  if (error)
    gst_dissolve_plan_report (plan, GST_MESSAGE_ERROR, error->domain,
        error->code, "%s", error->message);
  return !error;
}

static GstDissolveFrameRequest
request_for (GstDissolvePlan *plan, const DissolveClip *clip,
    const DissolveFrameInterval *interval)
{
  const GstSegment *segment = &plan->playhead.segment;
  const GstClockTimeDiff one =
      gst_dissolve_running_time (segment, interval->start);
  const GstClockTimeDiff other =
      gst_dissolve_running_time (segment, interval->end);

  GstClockTimeDiff from, to;

  gst_dissolve_playhead_get_remainder (&plan->playhead, &from, &to);
  return (GstDissolveFrameRequest){
    .time =
        dissolve_schedule_clip_time (&plan->schedule, clip, interval->instant),
    .until = to == NEVER
        ? NEVER
        : dissolve_schedule_clip_time (&plan->schedule, clip, to),
    .is_forward = gst_dissolve_playhead_is_forward (&plan->playhead),
    .may_replay =
        clip == &plan->matte || (plan->is_live && !plan->schedule.is_reel),
    .is_output_live = plan->is_live,
    .running_start = MIN (one, other),
    .running_instant = gst_dissolve_running_time (segment, interval->instant),
    .running_end = MAX (one, other),
  };
}

/* A burn that is timed by a doubtful end begins only once an EOS has confirmed
 * that end. Otherwise it could cut off the rest of the clip. */
static GstDissolveSelectResult
confirm_end (GstDissolvePlan *plan, const DissolveClip *clip, gboolean is_late)
{
  GstDissolveInput *input = clip->input;
  const DissolveClip *next = gst_dissolve_plan_needs_end (plan, clip)
      ? dissolve_schedule_next (&plan->schedule, clip)
      : NULL;
  const GstClockTimeDiff lookahead_end =
      gst_dissolve_plan_get_lookahead_end (plan);

  if (!next || next->pin || next->start - READ_AHEAD_LEAD > lookahead_end ||
      !gst_dissolve_timeline_is_end_doubtful (&input->timeline))
    return READY;

  gst_dissolve_input_read_ahead (input, next->overlap + READ_AHEAD_LEAD);
  if (next->start > lookahead_end)
    return READY;
  return gst_dissolve_input_give_up_reading (input, is_late) ? AGAIN : WAIT;
}

static GstDissolveSelectResult
advance_clip (GstDissolvePlan *plan, DissolveClip *clip,
    const DissolveFrameInterval *interval, gboolean is_late)
{
  GstDissolveInput *input = clip->input;
  GstDissolveFrameRequest request = request_for (plan, clip, interval);
  const GstClockTimeDiff end = input->timeline.end;

  if (gst_dissolve_plan_must_check (plan, clip, &request.time)) {
    request.until = NEVER;
    request.is_check = request.is_forward = TRUE;
  } else if (gst_dissolve_plan_is_past (plan, clip)) {
    close_input (plan, input);
    if (input->hooks.suspend)
      gst_dissolve_input_suspend (input);
    return READY;
  }
  if (!check_input (plan, clip))
    return GST_DISSOLVE_SELECT_ERROR;
  if (!request.is_check && gst_dissolve_plan_may_suspend (plan, clip)) {
    gst_dissolve_input_suspend (input);
    return READY;
  }
  if (!gst_dissolve_input_advance (input, &request))
    return WAIT;
  if (input->timeline.end != end)
    return AGAIN;

  const GstDissolveSelectResult result =
      request.is_forward ? confirm_end (plan, clip, is_late) : READY;
  return result == READY && request.is_check ? AGAIN : result;
}

static gboolean
has_run_out (const GstDissolvePlan *plan, const DissolveClip *clip)
{
  const GstDissolveInput *input = clip ? clip->input : NULL;

  /* No EOS may ever come from a live source that has not connected. */
  return !input || gst_dissolve_input_has_run_out (input) ||
      (plan->is_live && !input->queue.current.buffer);
}

/* The output ends where the schedule does or, after the application's EOS, when
 * the inputs on screen have no more frames. */
static gboolean
has_ended (const GstDissolvePlan *plan, const DissolveScene *scene,
    const DissolveFrameInterval *interval)
{
  const GstClockTimeDiff time =
      MAX (interval->instant, (GstClockTimeDiff) plan->playhead.segment.start);

  if (gst_dissolve_playhead_is_forward (&plan->playhead) &&
      dissolve_schedule_end (&plan->schedule) <= time)
    return TRUE;
  return plan->has_eos &&
      (scene->progress == 1 || has_run_out (plan, scene->a)) &&
      (scene->progress == 0 || has_run_out (plan, scene->b));
}

/* Whether a reel may play on while the next clip's decoder starts. */
static gboolean
is_resuming (const GstDissolvePlan *plan, const DissolveScene *scene,
    const DissolveClip *clip, const DissolveFrameInterval *interval)
{
  const GstDissolveInput *input = clip->input;

  return input->hooks.suspend && plan->schedule.is_reel &&
      clip != &plan->matte && input->timeline.has_first &&
      (clip->start >= interval->end || dissolve_scene_is_past (scene, clip));
}

/* A live reel goes on without a guest who has left before connecting. */
static void
skip_empty_clips (GstDissolvePlan *plan)
{
  DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    if (clip->input && !clip->pin &&
        gst_dissolve_input_is_empty (clip->input)) {
      skip_clip (clip);
      gst_dissolve_plan_update (plan);
    }
  }
}

GstDissolveSelectResult
gst_dissolve_select_inputs (
    GstDissolvePlan *plan, GstDissolveSwitcher *switcher, gboolean is_late)
{
  DissolveFrameInterval interval;
  gboolean must_wait = FALSE;
  GstDissolveInput *input;
  DissolveClip *clip;

  if (!gst_dissolve_playhead_peek (&plan->playhead, &interval))
    return GST_DISSOLVE_SELECT_END;
  if (plan->has_eos)
    gst_dissolve_select_handle_eos (plan);
  if (plan->is_live && plan->schedule.is_reel)
    skip_empty_clips (plan);

  const DissolveScene scene =
      gst_dissolve_switcher_update (switcher, plan, &interval);
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan) {
    const GstDissolveSelectResult result =
        advance_clip (plan, clip, &interval, is_late);

    if (result != READY && result != WAIT)
      return result;
    /* After an EOS, no input that is off screen can hold the output up. */
    if (result == READY || is_late ||
        (plan->has_eos && clip != scene.a && clip != scene.b))
      continue;
    /* Where the later clips start may depend on this one. */
    if (gst_dissolve_plan_get_unchecked_time (plan, clip) != NEVER)
      return WAIT;
    must_wait |= !is_resuming (plan, &scene, clip, &interval);
  }
  if (must_wait)
    return WAIT;
  return has_ended (plan, &scene, &interval) ? GST_DISSOLVE_SELECT_END : READY;
}

static GstDissolveInputFrame
frame_of (const DissolveClip *clip)
{
  return clip && clip->input ? gst_dissolve_input_get_frame (clip->input)
                             : (GstDissolveInputFrame){ 0 };
}

static GstDissolvePadPreset *
preset_of (const DissolveClip *clip)
{
  const GstDissolveInput *input = clip ? clip->input : NULL;

  return input ? gst_gl_dissolve_pad_get_preset (input->pad) : NULL;
}

static void
choose_prefetch (GstDissolvePlan *plan, GstDissolveFrameJob *job)
{
  const guint n_clips = MAX (plan->schedule.clips->len, 1);
  const DissolveClip *clip =
      gst_dissolve_plan_clip_at (plan, plan->n_frames % n_clips);
  const GstDissolveInput *input = clip->input;

  if (!input || !input->queue.current.buffer)
    return;
  job->prefetch.stream = input->queue.current.stream;
  job->prefetch.fit = gst_gl_dissolve_pad_get_settings (input->pad).fit;
  job->prefetch_preset = preset_of (clip);
}

DissolveScene
gst_dissolve_select_get_scene (
    const GstDissolvePlan *plan, const GstDissolveSwitcher *switcher)
{
  const DissolveSchedule *schedule = &plan->schedule;
  DissolveFrameInterval interval;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  return schedule->is_reel
      ? dissolve_schedule_scene (schedule, &interval)
      : (DissolveScene){ dissolve_schedule_find (schedule, switcher->a),
          dissolve_schedule_find (schedule, switcher->b), 0 };
}

void
gst_dissolve_select_frame (GstDissolvePlan *plan, GstDissolveSwitcher *switcher,
    GstDissolveFrameJob *job)
{
  GstDissolvePlayhead *playhead = &plan->playhead;
  DissolveSchedule *schedule = &plan->schedule;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);
  DissolveFrameInterval interval;

  gst_dissolve_playhead_peek (playhead, &interval);
  const DissolveScene scene = gst_dissolve_select_get_scene (plan, switcher);
  const gboolean a_comes_in = !schedule->is_reel && !plan->has_switched &&
      gst_dissolve_plan_get_incoming (plan) == 0;
  const GstClockTime end = is_forward
      ? MIN ((GstClockTime) interval.end, playhead->segment.stop)
      : (GstClockTime) interval.end;

  *job = (GstDissolveFrameJob){
    .segment = playhead->segment,
    .timestamp = interval.start,
    .duration = end - interval.start,
    .origin = schedule->origin,
    .is_live = plan->is_live,
    .is_in_reel = schedule->is_reel,
    .reel_progress = scene.progress,
    .a = frame_of (scene.a),
    .b = frame_of (scene.b),
    .matte = frame_of (&plan->matte),
    .a_number = scene.a ? scene.a->number : switcher->a,
    .b_number = scene.b ? scene.b->number : switcher->b,
    .preset = preset_of (a_comes_in ? scene.a : scene.b),
  };
  if (plan->is_live)
    choose_prefetch (plan, job);

  if (is_forward) {
    gst_dissolve_announce (plan, &interval);
    dissolve_schedule_play (schedule, &interval);
  }
  gst_dissolve_playhead_advance (playhead, &interval);
  plan->n_frames++;
}
