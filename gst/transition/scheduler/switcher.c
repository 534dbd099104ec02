/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "switcher.h"

#include "control/control.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

static DissolveScene
find_scene (GstDissolveSwitcher *switcher, GstDissolvePlan *plan,
    const DissolveFrameInterval *interval)
{
  GstDissolveControl *control = gst_dissolve_control_of (plan->element);
  const DissolveSchedule *schedule = &plan->schedule;

  if (!schedule->is_reel) {
    /* Setting the amount ends a take too. */
    switcher->is_burning &= gst_dissolve_control_is_animating (control);
    return (DissolveScene){ dissolve_schedule_find (schedule, switcher->a),
      dissolve_schedule_find (schedule, switcher->b),
      gst_dissolve_control_get_look (control).amount };
  }

  const DissolveScene scene = dissolve_schedule_scene (schedule, interval);
  switcher->is_burning = scene.b && scene.b->start <= interval->instant &&
      (scene.progress < 1 ||
          (scene.b->pin == DISSOLVE_PIN_TAKEN &&
              scene.b->take_time == interval->start));
  return scene;
}

/* The number of the input that shows most, or -1. */
static gint64
find_on_screen (const GstDissolveSwitcher *switcher,
    const GstDissolvePlan *plan, const DissolveScene *scene)
{
  const DissolveClip *clip = scene->progress < 0.5 ? scene->a : scene->b;

  if (!plan->schedule.is_reel)
    return scene->progress < 0.5 ? switcher->a : switcher->b;
  return clip ? (gint64) clip->number : -1;
}

/* Returns the clip to burn to, or NULL after a message that says why not. */
static DissolveClip *
find_target (
    GstDissolvePlan *plan, guint input, gint64 on_screen, gdouble amount)
{
  DissolveClip *clip = dissolve_schedule_find (&plan->schedule, input);

  if (!clip)
    gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD, "There is no sink_%u to take", input);
  else if (input == on_screen)
    g_queue_push_tail (&plan->messages,
        gst_dissolve_done_message_new (plan->element, amount, input));
  else
    return clip;
  return NULL;
}

void
gst_dissolve_switcher_take (GstDissolveSwitcher *switcher,
    GstDissolvePlan *plan, guint input, gdouble seconds)
{
  DissolveFrameInterval interval = plan->schedule.played;

  GST_INFO_OBJECT (plan->element, "take (%u, %f)", input, seconds);
  gst_dissolve_plan_update (plan);
  if (!plan->schedule.has_played)
    gst_dissolve_playhead_peek (&plan->playhead, &interval);

  const DissolveScene scene = find_scene (switcher, plan, &interval);
  const gboolean is_idle = !switcher->is_burning &&
      !switcher->starting.is_pending && !switcher->waiting.is_pending;
  if (find_target (plan, input,
          is_idle ? find_on_screen (switcher, plan, &scene) : -1,
          scene.progress))
    *(is_idle ? &switcher->starting : &switcher->waiting) =
        (GstDissolveTake){ TRUE, input, seconds, FALSE };
}

void
gst_dissolve_switcher_reset (
    GstDissolveSwitcher *switcher, GstDissolvePlan *plan)
{
  const GstDissolveTake unused = switcher->starting;
  const guint taken = switcher->b;

  *switcher = GST_DISSOLVE_SWITCHER_INIT;
  if (plan->has_switched) {
    gst_dissolve_control_jump (gst_dissolve_control_of (plan->element), 1);
    switcher->starting = (GstDissolveTake){ TRUE, taken, .is_initial = TRUE };
  } else if (unused.is_pending && unused.is_initial) {
    switcher->starting = unused;
  }
}

void
gst_dissolve_switcher_set_active (
    GstDissolveSwitcher *switcher, GstDissolvePlan *plan, guint input)
{
  if (plan->n_frames > 0)
    gst_dissolve_switcher_take (switcher, plan, input,
        gst_dissolve_control_get_duration (
            gst_dissolve_control_of (plan->element)));
  else
    switcher->starting = (GstDissolveTake){ TRUE, input, .is_initial = TRUE };
}

guint
gst_dissolve_switcher_get_active (
    const GstDissolveSwitcher *switcher, const GstDissolvePlan *plan)
{
  if (switcher->active >= 0)
    return (guint) switcher->active;
  if (switcher->starting.is_initial)
    return switcher->starting.input;

  const DissolveLook look =
      gst_dissolve_control_get_look (gst_dissolve_control_of (plan->element));
  return look.amount < 0.5 ? switcher->a : switcher->b;
}

static void
skip_ahead (GstDissolvePlan *plan, DissolveClip *clip, gint64 on_screen,
    const DissolveFrameInterval *interval, gdouble seconds)
{
  if (clip->number < on_screen || clip->is_skipped ||
      !gst_dissolve_playhead_is_forward (&plan->playhead))
    gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "A reel can only skip ahead, so sink_%u is not taken: seek instead",
        clip->number);
  else
    dissolve_schedule_take (&plan->schedule, clip, interval,
        (GstClockTimeDiff) (seconds * GST_SECOND + 0.5));
}

/* In a live output, an input that is not live plays only while it is on air.
 * That does not change when the last live input is released. */
static gboolean
is_cueable (GstDissolvePlan *plan, const DissolveClip *clip)
{
  return (plan->is_live || clip->pin == DISSOLVE_PIN_TAKEN) && !clip->is_live &&
      !gst_dissolve_plan_find_tee_sibling (plan, clip->input);
}

static void
begin_take (GstDissolveSwitcher *switcher, GstDissolvePlan *plan,
    const DissolveScene *scene, const DissolveFrameInterval *interval)
{
  GstDissolveTake *take =
      switcher->starting.is_pending ? &switcher->starting : &switcher->waiting;
  const gint64 on_screen = find_on_screen (switcher, plan, scene);
  GstDissolveControl *control = gst_dissolve_control_of (plan->element);
  DissolveClip *clip = take->is_initial && take->input == on_screen
      ? NULL
      : find_target (plan, take->input, on_screen, scene->progress);

  take->is_pending = FALSE;
  if (!clip)
    return;

  GST_INFO_OBJECT (plan->element, "taking sink_%u at %" GST_STIME_FORMAT,
      take->input, GST_STIME_ARGS (interval->start));
  if (plan->schedule.is_reel) {
    skip_ahead (plan, clip, on_screen, interval, take->seconds);
    return;
  }
  switcher->a = (guint) on_screen;
  switcher->b = clip->number;
  switcher->is_burning = plan->has_switched = TRUE;
  if (take->is_initial)
    gst_dissolve_control_jump (control, 1);
  else
    gst_dissolve_control_burn (control, take->seconds);
  if (is_cueable (plan, clip))
    dissolve_schedule_pin (clip, interval->start);
}

/* Before the first take, A and B are a pair and play together. But a B that
 * could not be rewound for a take waits until it shows. */
static gboolean
is_on_air (const GstDissolvePlan *plan, const DissolveScene *scene,
    const DissolveClip *clip)
{
  const GstDissolveInput *input = clip->input;

  if (clip == scene->a)
    return scene->progress < 1 || !plan->has_switched;
  return clip == scene->b &&
      (scene->progress > 0 || plan->has_switched ||
          input->upstream.is_seekable || plan->schedule.end_clip >= 0);
}

static void
cue_inputs (GstDissolvePlan *plan, const DissolveScene *scene,
    const DissolveFrameInterval *interval)
{
  DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    if (!is_cueable (plan, clip) && clip->pin == DISSOLVE_PIN_TAKEN)
      clip->pin = DISSOLVE_PIN_NONE;
    else if (is_cueable (plan, clip) && !is_on_air (plan, scene, clip))
      dissolve_schedule_pin (clip, DISSOLVE_NEVER);
    else if (clip->start == DISSOLVE_NEVER)
      dissolve_schedule_pin (clip, interval->start);
  }
}

DissolveScene
gst_dissolve_switcher_update (GstDissolveSwitcher *switcher,
    GstDissolvePlan *plan, const DissolveFrameInterval *interval)
{
  DissolveScene scene = find_scene (switcher, plan, interval);

  while (!switcher->is_burning &&
      (switcher->starting.is_pending || switcher->waiting.is_pending)) {
    begin_take (switcher, plan, &scene, interval);
    gst_dissolve_plan_update (plan);
    scene = find_scene (switcher, plan, interval);
  }
  if (!plan->schedule.is_reel) {
    cue_inputs (plan, &scene, interval);
    gst_dissolve_plan_update (plan);
  }
  return scene;
}
