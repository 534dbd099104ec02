/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When the output ends. An EOS that the application sends to the pipeline goes
 * to the sources, and on a waiting input it is stuck behind the first frame.
 * The input on screen then seems merely to be short, and would be held until
 * the other is due. So the signs of that EOS are looked for. */

#include "ending.h"

#define NEVER DISSOLVE_NEVER

/* A hold that is shorter than this is not worth cutting short. */
#define SHORTEST_WAIT (2 * (GstClockTimeDiff) GST_SECOND)
/* More than a decoding bin keeps in its queues. */
#define FARTHEST_LOOK (15 * (GstClockTimeDiff) GST_SECOND)

/* A source that is to send an EOS sets its pool flushing, and then waits for
 * its own thread, which is waiting for us. A pool flushes while it is inactive
 * too, hence the second look. */
static gboolean
is_source_stopping (const GstDissolveInput *input)
{
  g_autoptr (GstBufferPool) pool =
      gst_gl_dissolve_queue_get_latest_pool (gst_dissolve_input_queue (input));

  return pool && input->run.has_frame && GST_BUFFER_POOL_IS_FLUSHING (pool) &&
      gst_buffer_pool_is_active (pool) && GST_BUFFER_POOL_IS_FLUSHING (pool);
}

static gboolean
is_cut_short (const GstDissolveInput *input)
{
  const GstDissolveFootage *footage = &input->footage;
  GstClockTimeDiff least = gst_dissolve_footage_stated_end (footage);

  if (least != NEVER &&
      gst_dissolve_extent_is_doubtful (&footage->extent, footage->duration))
    least -= (GstClockTimeDiff) footage->extent.first_timestamp;
  return input->run.has_ended &&
      (input->run.is_eos_sent ||
          (least != NEVER &&
              input->run.end < least - GST_DISSOLVE_MAX_AUDIO_TAIL));
}

/* The next input that is still to come, if it can be read ahead and rewound. */
static GstDissolveInput *
find_scout (GstDissolveShow *show, const DissolveFrameInterval *slot)
{
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &show->schedule)
    if (input->run.is_waiting && !input->run.has_eos && !input->run.is_closed &&
        !input->is_live)
      return clip->start - slot->start > SHORTEST_WAIT && input->is_seekable &&
              !gst_dissolve_show_find_twin (show, input)
          ? input
          : NULL;
  return NULL;
}

/* A demuxer passes the EOS on as its own, so a file that is cut short may be
 * just that. If the next one is too, they were both told to end. */
static GstDissolveInputState
read_ahead (GstDissolveShow *show)
{
  GstDissolveInput *scout = show->scout;
  const GstClockTimeDiff first = scout->footage.first;
  const GstClockTimeDiff limit = first +
      MIN ((gst_dissolve_footage_stated_end (&scout->footage) - first) / 2,
          FARTHEST_LOOK);
  const GstClockTimeDiff found_end = scout->footage.found_end;
  const GstDissolveInputState state =
      gst_dissolve_input_catch_up (scout, limit, TRUE);

  if (state == GST_DISSOLVE_INPUT_NEEDS_DATA)
    return state;

  show->scout = NULL;
  scout->footage.found_end = found_end;
  show->is_told_to_end |= is_cut_short (scout);
  scout->landing.is_astray = !show->is_told_to_end;
  return show->is_told_to_end ? GST_DISSOLVE_INPUT_READY
                              : GST_DISSOLVE_INPUT_ASTRAY;
}

GstDissolveInputState
gst_dissolve_ending_look_out (
    GstDissolveShow *show, const DissolveFrameInterval *slot)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    if (show->is_told_to_end || show->scout)
      break;
    if (input->run.is_waiting && !input->run.is_closed) {
      show->is_told_to_end = is_source_stopping (input);
    } else if (input != show->matte.input && is_cut_short (input) &&
        !input->run.is_end_checked && !show->is_live) {
      input->run.is_end_checked = TRUE;
      if ((show->scout = find_scout (show, slot)))
        GST_INFO_OBJECT (show->scout->pad,
            "reading ahead, to see whether %s was told to end",
            GST_PAD_NAME (input->pad));
    }
  }

  const GstDissolveInputState state =
      show->scout ? read_ahead (show) : GST_DISSOLVE_INPUT_READY;
  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    if (show->is_told_to_end && input->run.is_waiting &&
        !input->run.is_closed && !input->is_live) {
      GST_INFO_OBJECT (
          input->pad, "not waited for, as the application has sent an EOS");
      input->run.is_closed = gst_gl_dissolve_queue_close (
          gst_dissolve_input_queue (input), GST_FLOW_EOS);
    }
  }
  return state;
}

gboolean
gst_dissolve_ending_has_come (
    GstDissolveShow *show, const DissolveFrameInterval *slot)
{
  const DissolveSchedule *schedule = &show->schedule;
  const DissolveScene scene = dissolve_schedule_scene (schedule, slot);
  GstDissolveInput *input;
  DissolveClip *clip;

  /* Played backwards, the output runs on before the inputs' first frames. */
  if (!gst_dissolve_playhead_is_forward (&show->playhead))
    return FALSE;
  if (dissolve_schedule_end (schedule) <= slot->instant)
    return TRUE;
  if (!schedule->is_reel && schedule->end_clip < 0 &&
      (show->is_live || !show->is_told_to_end))
    return FALSE;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, schedule) {
    const GstClockTimeDiff time =
        dissolve_schedule_clip_time (schedule, clip, slot->instant);
    const gboolean is_last =
        schedule->is_reel && clip_index == schedule->clips->len - 1;

    if (time < input->footage.first ||
        (schedule->is_reel && dissolve_scene_is_past (&scene, clip)))
      continue;
    if (input->run.is_closed ? show->is_told_to_end
                             : input->run.has_ended && input->run.end <= time &&
                (show->is_told_to_end || (is_last && input->run.is_eos_sent)))
      return TRUE;
  }
  return FALSE;
}
