/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "announce.h"

#include "control/control.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* A pipeline's seek that reaches a demuxer through its audio first also looks
 * like an in-point, until it reaches the output. */
static gboolean
has_in_point (const DissolveClip *clip)
{
  const GstDissolveInput *input = clip ? clip->input : NULL;

  return input && input->restart_seqnum != GST_SEQNUM_INVALID;
}

static void
announce_start (
    GstDissolvePlan *plan, const DissolveClip *clip, const DissolveClip *before)
{
  GstDissolveInput *input = clip->input;

  GST_INFO_OBJECT (input->pad,
      "starts at %" GST_STIME_FORMAT " from its own %" GST_STIME_FORMAT
      ", with an overlap of %" GST_STIME_FORMAT,
      GST_STIME_ARGS (clip->start), GST_STIME_ARGS (clip->first),
      GST_STIME_ARGS (clip->overlap));
  if (clip->overlap >= clip->wanted_overlap - (GstClockTimeDiff) GST_MSECOND ||
      input->has_warned || has_in_point (clip) || has_in_point (before))
    return;

  input->has_warned = TRUE;
  gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_STREAM_ERROR,
      GST_STREAM_ERROR_FAILED,
      "The overlap of %s is shortened from %.2f s to %.2f s, as a clip is too short for it",
      GST_PAD_NAME (input->pad), (gdouble) clip->wanted_overlap / GST_SECOND,
      (gdouble) clip->overlap / GST_SECOND);
}

static gboolean
has_burnt_in (const DissolveScene *scene, const DissolveClip *clip)
{
  return clip < scene->b || (clip == scene->b && scene->progress == 1);
}

static void
announce_clips (GstDissolvePlan *plan, const DissolveFrameInterval *interval)
{
  const DissolveSchedule *schedule = &plan->schedule;
  const DissolveScene scene = dissolve_schedule_scene (schedule, interval);
  const DissolveScene last =
      dissolve_schedule_scene (schedule, &schedule->played);
  const DissolveClip *before = NULL, *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, schedule) {
    if (clip->is_skipped)
      continue;
    if (clip->input && !clip->pin && clip->start <= interval->instant &&
        !dissolve_scene_is_past (&scene, clip))
      announce_start (plan, clip, before);

    /* A seek may go past a burn, but is not the end of that burn. */
    const gboolean is_new = schedule->has_played
        ? !has_burnt_in (&last, clip)
        : clip->start >= interval->start;
    if (clip->input && (before || clip->pin == DISSOLVE_PIN_PERMANENT) &&
        has_burnt_in (&scene, clip) && is_new)
      g_queue_push_tail (&plan->messages,
          gst_dissolve_done_message_new (plan->element, 1, clip->number));
    before = clip;
  }
}

void
gst_dissolve_announce (
    GstDissolvePlan *plan, const DissolveFrameInterval *interval)
{
  GstDissolveInput *matte = plan->matte.input;

  if (matte && matte->replay_offset > 0 && !matte->has_warned) {
    matte->has_warned = TRUE;
    gst_dissolve_plan_report (plan, GST_MESSAGE_WARNING, GST_RESOURCE_ERROR,
        GST_RESOURCE_ERROR_SEEK,
        "The matte's source cannot seek, so it goes on from where it is and does not start again with each burn");
  }
  if (!plan->schedule.is_reel)
    return;

  const GstClockTimeDiff duration =
      dissolve_schedule_duration (&plan->schedule);
  announce_clips (plan, interval);
  if (duration != plan->announced_duration && plan->n_frames > 0)
    g_queue_push_tail (&plan->messages,
        gst_message_new_duration_changed (GST_OBJECT (plan->element)));
  plan->announced_duration = duration;
}
