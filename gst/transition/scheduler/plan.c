/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "plan.h"

#include <math.h>

#include "control/control.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug
#define NEVER DISSOLVE_NEVER

/* The next clip's decoder starts when a burn ends, or this long before the clip
 * does. */
#define RESUME_LEAD ((GstClockTimeDiff) GST_SECOND)

static GstClockTimeDiff
from_seconds (gdouble seconds)
{
  return llround (seconds * GST_SECOND);
}

static DissolveLook
look_of (const GstDissolvePlan *plan)
{
  return gst_dissolve_control_get_look (
      gst_dissolve_control_of (plan->element));
}

void
gst_dissolve_plan_reset (GstDissolvePlan *plan)
{
  dissolve_schedule_reset (&plan->schedule);
  gst_dissolve_playhead_init (&plan->playhead, 0);
  plan->n_frames = 0;
  plan->matte_added = 0;
  plan->animation_start = NEVER;
  plan->is_live = plan->has_switched = plan->has_eos = FALSE;
}

void
gst_dissolve_plan_report (GstDissolvePlan *plan, GstMessageType type,
    GQuark domain, gint code, const gchar *format, ...)
{
  GstObject *element = GST_OBJECT (plan->element);
  va_list arguments;

  va_start (arguments, format);
  g_autoptr (GError) error =
      g_error_new_valist (domain, code, format, arguments);
  va_end (arguments);

  GST_WARNING_OBJECT (element, "%s", error->message);
  g_queue_push_tail (&plan->messages,
      type == GST_MESSAGE_ERROR
          ? gst_message_new_error (element, error, NULL)
          : gst_message_new_warning (element, error, NULL));
}

void
gst_dissolve_plan_add_input (
    GstDissolvePlan *plan, gint64 number, GstDissolveInput *input)
{
  if (number < 0) {
    plan->matte.input = input;
    plan->matte_added = plan->n_frames > 0
        ? (GstClockTimeDiff) plan->playhead.segment.position
        : 0;
    plan->animation_start = NEVER;
  } else if (dissolve_schedule_add (&plan->schedule, (guint) number, input)
                 ->is_skipped) {
    gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "%s is skipped, as the reel is past it: give a new input a higher number",
        GST_PAD_NAME (input->pad));
  }
}

void
gst_dissolve_plan_remove_input (GstDissolvePlan *plan, GstDissolveInput *input)
{
  DissolveClip *clip;

  gst_dissolve_input_set_track (input, NULL);
  if (input == plan->matte.input)
    plan->matte.input = NULL;
  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    if (clip->input == input) {
      dissolve_schedule_remove (&plan->schedule, clip);
      break;
    }
  }
}

/* A reel that is playing grows at its end. */
guint
gst_dissolve_plan_find_free_number (const GstDissolvePlan *plan)
{
  const DissolveSchedule *schedule = &plan->schedule;
  const GArray *clips = schedule->clips;
  guint number = 0;

  if (schedule->is_reel && schedule->played.instant > 0 && clips->len > 0)
    return g_array_index (clips, DissolveClip, clips->len - 1).number + 1;
  while (dissolve_schedule_find (schedule, number))
    number++;
  return number;
}

const gchar *
gst_dissolve_plan_find_missing_pad (GstDissolvePlan *plan)
{
  static const gchar *const pair[] = { "sink_0", "sink_1" };

  if (look_of (plan).dissolve_out > 0)
    return plan->schedule.clips->len > 0 ? NULL : pair[0];

  for (guint i = 0; i < G_N_ELEMENTS (pair); i++) {
    const DissolveClip *clip = dissolve_schedule_find (&plan->schedule, i);
    const GstDissolveInput *input = clip ? clip->input : NULL;
    const gboolean is_optional = i > 0 && plan->matte.input;

    if (input ? !gst_pad_is_linked (GST_PAD (input->pad)) : !is_optional)
      return pair[i];
  }
  return NULL;
}

GstDissolveInput *
gst_dissolve_plan_find_tee_sibling (
    GstDissolvePlan *plan, const GstDissolveInput *input)
{
  GstDissolveInput *other;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (other, clip, plan)
    if (other != input && other->stream_seqnum != GST_SEQNUM_INVALID &&
        other->stream_seqnum == input->stream_seqnum)
      return other;
  return NULL;
}

/* In reverse it is A that burns in over B. */
static guint
incoming_of (const DissolveLook *look)
{
  return look->dissolve_duration > 0 && look->dissolve_reverse ? 0 : 1;
}

guint
gst_dissolve_plan_get_incoming (const GstDissolvePlan *plan)
{
  const DissolveLook look = look_of (plan);

  return incoming_of (&look);
}

static GstClockTimeDiff
length_until (const DissolveSchedule *schedule, const DissolveClip *clip,
    GstClockTimeDiff end)
{
  /* A live input's time runs whether the clip has started or not. */
  const GstClockTimeDiff start = clip->is_live
      ? dissolve_schedule_clip_time (schedule, clip, clip->start)
      : clip->first;

  return end == NEVER ? NEVER : MAX (end - start, 0);
}

/* The length that the input has whatever its frames say, or 0. */
static GstClockTimeDiff
fixed_length (const GstDissolveInput *input)
{
  const gdouble duration =
      gst_gl_dissolve_pad_get_settings (input->pad).duration;

  if (duration > 0)
    return from_seconds (duration);
  return input->was_still ? input->hooks.still_length : 0;
}

static void
describe_in_reel (const DissolveSchedule *schedule, DissolveClip *clip,
    const DissolveLook *look)
{
  const GstDissolveInput *input = clip->input;
  const GstDissolveTimeline *timeline = &input->timeline;
  const GstDissolvePadSettings settings =
      gst_gl_dissolve_pad_get_settings (input->pad);

  clip->first = timeline->first;
  clip->min_length = 0;
  if (!clip->pin)
    clip->wanted_overlap = from_seconds (
        settings.overlap < 0 ? look->dissolve_out : settings.overlap);

  if (fixed_length (input) > 0) {
    clip->length = clip->actual_length = fixed_length (input);
    return;
  }
  clip->actual_length = MAX (
      length_until (schedule, clip, timeline->end), schedule->frame_duration);
  if (timeline->is_estimate)
    clip->min_length = length_until (schedule, clip,
        timeline->end != NEVER ? timeline->end : timeline->lasts_until);
  clip->length = clip->is_live
      ? NEVER
      : length_until (
            schedule, clip, gst_dissolve_timeline_expected_end (timeline));
}

/* Where dissolve-start counts from. */
static GstClockTimeDiff
timing_origin (const GstDissolvePlan *plan, const DissolveLook *look)
{
  return look->dissolve_origin == DISSOLVE_ORIGIN_FIRST_FRAME
      ? plan->playhead.origin
      : 0;
}

static void
describe_side_by_side (
    const GstDissolvePlan *plan, DissolveClip *clip, const DissolveLook *look)
{
  const GstDissolveInput *input = clip->input;
  const GstDissolveTimeline *timeline = &input->timeline;
  const gboolean is_cued = clip->pin == DISSOLVE_PIN_TAKEN;

  clip->first = is_cued || look->dissolve_origin == DISSOLVE_ORIGIN_FIRST_FRAME
      ? timeline->first + input->replay_offset
      : 0;
  clip->delay = timing_origin (plan, look);
  if (clip->number == incoming_of (look) && look->dissolve_duration > 0 &&
      plan->delay_b && !clip->is_live)
    clip->delay += from_seconds (look->dissolve_start);
  clip->length = length_until (
      &plan->schedule, clip, gst_dissolve_timeline_stated_end (timeline));
  clip->actual_length = length_until (&plan->schedule, clip, timeline->end);
  if (input->was_still && input->hooks.still_length > 0)
    clip->length = clip->actual_length = fixed_length (input);
}

/* With a matte, A may burn into the background. */
static gboolean
has_no_b (const GstDissolvePlan *plan)
{
  return plan->matte.input && plan->schedule.clips->len == 1;
}

/* Holds the clip that ends a pair until the frame that completes the burn. */
static void
hold_through_burn (
    const GstDissolvePlan *plan, DissolveClip *clip, const DissolveLook *look)
{
  const GstClockTimeDiff frame = plan->schedule.frame_duration;
  const GstClockTimeDiff start = timing_origin (plan, look) +
      from_seconds (look->dissolve_start) - clip->delay;
  const GstClockTimeDiff end = start + from_seconds (look->dissolve_duration);
  /* A video that ends before the burn begins has nothing to show in it. */
  const GstClockTimeDiff least =
      has_no_b (plan) || gst_dissolve_input_is_still (clip->input) ? 0 : start;

  if (clip->length >= least && clip->length < end - frame / 2)
    clip->length = end + frame;
  if (clip->actual_length >= least && clip->actual_length < end - frame / 2)
    clip->actual_length = end + frame;
}

/* A pair ends with its incoming video. All else goes on while any input does.
 */
static void
choose_end_clip (GstDissolvePlan *plan, const DissolveLook *look)
{
  DissolveSchedule *schedule = &plan->schedule;
  const gboolean is_timed = look->dissolve_duration > 0;
  DissolveClip *clip = dissolve_schedule_find (
      schedule, has_no_b (plan) ? 0 : incoming_of (look));

  schedule->end_clip = -1;
  if (!clip || plan->has_switched || schedule->clips->len > 2 ||
      gst_dissolve_input_is_empty (clip->input) ||
      (!is_timed &&
          (plan->is_live || gst_dissolve_input_is_still (clip->input))))
    return;

  schedule->end_clip = clip->number;
  if (is_timed && !clip->is_live)
    hold_through_burn (plan, clip, look);
}

/* DISSOLVE_NEVER is a start too, so this returns FALSE if nothing starts it. */
static gboolean
find_matte_start (
    GstDissolvePlan *plan, const DissolveLook *look, GstClockTimeDiff *start)
{
  const DissolveSchedule *schedule = &plan->schedule;
  const gboolean is_timed = look->dissolve_duration > 0;
  DissolveFrameInterval interval;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  if (plan->animation_start != NEVER &&
      (!(schedule->is_reel || is_timed) ||
          gst_dissolve_control_is_animated (
              gst_dissolve_control_of (plan->element))))
    *start = plan->animation_start;
  else if (schedule->is_reel)
    *start = dissolve_schedule_burn_start (schedule, &interval,
        gst_dissolve_playhead_is_forward (&plan->playhead));
  else if (is_timed)
    *start = timing_origin (plan, look) + from_seconds (look->dissolve_start);
  else if (plan->matte_added > 0 ||
      look->dissolve_origin == DISSOLVE_ORIGIN_FIRST_FRAME)
    *start = MAX (plan->matte_added, schedule->origin);
  else
    return FALSE;
  return TRUE;
}

static void
place_matte (GstDissolvePlan *plan, const DissolveLook *look)
{
  DissolveClip *matte = &plan->matte;
  GstDissolveInput *input = matte->input;
  const GstDissolveInput *sibling =
      gst_dissolve_plan_find_tee_sibling (plan, input);
  const DissolveClip *clip;

  *matte = (DissolveClip){ .input = input, .is_live = input->upstream.is_live };
  /* At any other time, one of the two would block the other. */
  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    if (sibling && clip->input == sibling) {
      matte->start = clip->start;
      matte->first = clip->first;
      return;
    }
  }
  if (find_matte_start (plan, look, &matte->start))
    matte->first = input->timeline.first + input->replay_offset;
}

void
gst_dissolve_plan_update (GstDissolvePlan *plan)
{
  const GstDissolvePlayhead *playhead = &plan->playhead;
  const DissolveLook look = look_of (plan);
  DissolveSchedule *schedule = &plan->schedule;
  DissolveClip *clip;

  if (!playhead->has_moved)
    schedule->is_reel = look.dissolve_out > 0;
  schedule->origin = playhead->origin;
  schedule->frame_duration = gst_dissolve_playhead_frame_duration (playhead);
  schedule->running_origin = -gst_dissolve_running_time (&playhead->segment, 0);

  DISSOLVE_FOR_EACH_CLIP (clip, schedule) {
    const GstDissolveInput *input = clip->input;

    if (!input)
      continue;
    clip->is_live = input->upstream.is_live;
    if (schedule->is_reel)
      describe_in_reel (schedule, clip, &look);
    else
      describe_side_by_side (plan, clip, &look);
  }
  if (!schedule->is_reel)
    choose_end_clip (plan, &look);
  dissolve_schedule_lay_out (schedule);
  if (plan->matte.input)
    place_matte (plan, &look);
}

gboolean
gst_dissolve_plan_is_past (GstDissolvePlan *plan, const DissolveClip *clip)
{
  DissolveFrameInterval interval;

  if (clip == &plan->matte || clip->is_skipped)
    return clip->is_skipped;
  if (!plan->schedule.is_reel ||
      !gst_dissolve_playhead_is_forward (&plan->playhead))
    return FALSE;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  const DissolveScene scene =
      dissolve_schedule_scene (&plan->schedule, &interval);
  return dissolve_scene_is_past (&scene, clip);
}

gboolean
gst_dissolve_plan_may_suspend (GstDissolvePlan *plan, const DissolveClip *clip)
{
  const GstDissolveInput *input = clip->input;
  DissolveFrameInterval interval;

  if (!input->hooks.suspend || !plan->schedule.is_reel || clip == &plan->matte)
    return FALSE;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  const DissolveScene scene =
      dissolve_schedule_scene (&plan->schedule, &interval);

  if (!gst_dissolve_playhead_is_forward (&plan->playhead))
    return clip != scene.a && clip != scene.b;
  if (dissolve_scene_is_past (&scene, clip))
    return TRUE;
  if (clip == scene.a || clip == scene.b || clip->start < interval.end)
    return FALSE;
  return clip != dissolve_schedule_next (&plan->schedule, scene.b) ||
      (scene.progress < 1 && clip->start > interval.instant + RESUME_LEAD);
}

gboolean
gst_dissolve_plan_needs_end (GstDissolvePlan *plan, const DissolveClip *clip)
{
  return plan->schedule.is_reel && clip != &plan->matte && !clip->is_skipped &&
      !clip->is_live && clip->actual_length == NEVER;
}

GstClockTimeDiff
gst_dissolve_plan_get_lookahead_end (const GstDissolvePlan *plan)
{
  DissolveFrameInterval interval;
  GstClockTimeDiff from, to;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  gst_dissolve_playhead_get_remainder (&plan->playhead, &from, &to);
  return to != NEVER && gst_dissolve_playhead_is_forward (&plan->playhead)
      ? to
      : interval.instant;
}

GstClockTimeDiff
gst_dissolve_plan_get_unchecked_time (
    GstDissolvePlan *plan, const DissolveClip *clip)
{
  if (!gst_dissolve_plan_needs_end (plan, clip) || plan->has_eos)
    return NEVER;

  const GstDissolveTimeline *timeline =
      &((GstDissolveInput *) clip->input)->timeline;
  const DissolveClip *next = dissolve_schedule_next (&plan->schedule, clip);
  const GstClockTimeDiff burn = next ? next->start : NEVER;
  const GstClockTimeDiff lookahead_end =
      gst_dissolve_plan_get_lookahead_end (plan);
  const GstClockTimeDiff time = dissolve_schedule_clip_time (
      &plan->schedule, clip, MIN (burn - 1, lookahead_end));

  if (clip->start > lookahead_end || (next && next->pin))
    return NEVER;
  return time >= timeline->lasts_until ||
          (burn <= lookahead_end &&
              gst_dissolve_timeline_is_end_doubtful (timeline))
      ? time
      : NEVER;
}

gboolean
gst_dissolve_plan_must_check (
    GstDissolvePlan *plan, const DissolveClip *clip, GstClockTimeDiff *time)
{
  const GstSegment *segment = &plan->playhead.segment;
  const GstClockTimeDiff unchecked =
      gst_dissolve_plan_get_unchecked_time (plan, clip);
  const gboolean must_check = unchecked != NEVER &&
      (segment->rate < 0 || GST_CLOCK_TIME_IS_VALID (segment->stop) ||
          gst_dissolve_plan_is_past (plan, clip));

  if (must_check)
    *time = unchecked;
  return must_check;
}
