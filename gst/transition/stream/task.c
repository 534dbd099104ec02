/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "task.h"

#include "mixer.h"
#include "seek.h"
#include "start-time.h"
#include "transition/output/audio.h"
#include "transition/output/qos.h"
#include "upstream.h"
#include "watchdog.h"

/* While the thread waits, it looks for a stalled input this often. */
#define TICKS_PER_SECOND 4

typedef enum
{
  STOPPED,
  RUNNING,
  INTERRUPTED, /* while the playhead is moved */
  HALTED, /* at the end of the segment, or by an error, until a seek */
} State;

/* What the thread does next. */
typedef enum
{
  STEP_WAIT,
  STEP_AGAIN,
  STEP_NEGOTIATE,
  STEP_DRAIN,
  STEP_DRAW,
  STEP_END,
  STEP_FAIL,
  STEP_PAUSE,
} Step;

struct _GstDissolveTask
{
  State state;
  gboolean is_playing, needs_segment, needs_audio_segment, needs_drain;
  guint32 seqnum; /* of the segment and its EOS */
  GQueue events; /* to push before the next frame */
  GstDissolveQos qos;
  DissolveOrientation orientation; /* that the output is tagged with */
};

static void
clear_events (GQueue *events)
{
  g_queue_clear_full (events, (GDestroyNotify) gst_mini_object_unref);
}

GstDissolveTask *
gst_dissolve_task_new (void)
{
  return g_new0 (GstDissolveTask, 1);
}

void
gst_dissolve_task_free (GstDissolveTask *task)
{
  clear_events (&task->events);
  g_free (task);
}

static Step
try_step (GstDissolveStream *stream, gboolean is_late)
{
  static const Step steps[] = {
    [GST_DISSOLVE_SELECT_READY] = STEP_DRAW,
    [GST_DISSOLVE_SELECT_WAIT] = STEP_WAIT,
    [GST_DISSOLVE_SELECT_AGAIN] = STEP_AGAIN,
    [GST_DISSOLVE_SELECT_END] = STEP_END,
    [GST_DISSOLVE_SELECT_ERROR] = STEP_FAIL,
  };
  GstDissolvePlan *plan = &stream->plan;

  gst_dissolve_plan_update (plan);
  /* Which frames are due depends on the output's frame rate. */
  if (!stream->output.preferred.format) {
    if (!is_late && !gst_dissolve_select_is_prerolled (plan))
      return STEP_WAIT;
    if (gst_dissolve_output_update_preferred_caps (
            &stream->output, &plan->schedule))
      return STEP_NEGOTIATE;
  }

  const Step step =
      steps[gst_dissolve_select_inputs (plan, &stream->switcher, is_late)];
  gst_dissolve_seek_retry (stream);
  if (step == STEP_DRAW &&
      (gst_dissolve_output_update_preferred_caps (
           &stream->output, &plan->schedule) ||
          (stream->output.preferred.format &&
              gst_pad_needs_reconfigure (stream->srcpad))))
    return STEP_NEGOTIATE;
  if (step != STEP_DRAW || !stream->has_audio || is_late)
    return step;

  const DissolveScene scene =
      gst_dissolve_select_get_scene (plan, &stream->switcher);
  return gst_dissolve_mix_is_ready (&stream->mix, plan, &scene) ? STEP_DRAW
                                                                : STEP_WAIT;
}

/* Returns TRUE when the next frame of a live output is due. */
static gboolean
wait_for_deadline (GstDissolveStream *stream, GstClock *clock)
{
  const GstSegment *segment = &stream->plan.playhead.segment;

  return gst_dissolve_stream_wait_for_clock (stream, clock,
      gst_element_get_base_time (stream->element) + stream->latency +
          MAX (gst_dissolve_running_time (segment, segment->position), 0));
}

static Step
wait_for_step (GstDissolveStream *stream)
{
  GstDissolveTask *task = stream->task;
  const gint64 start = g_get_monotonic_time ();
  gboolean is_late = FALSE;

  for (guint n_ticks = 0;;) {
    if (task->state != RUNNING)
      return STEP_PAUSE;
    if (task->needs_drain)
      return STEP_DRAIN;

    const gboolean may_step = !gst_dissolve_seek_is_under_way (stream) &&
        gst_dissolve_start_time_ensure (stream);
    const Step step = may_step ? try_step (stream, is_late) : STEP_WAIT;
    if (step == STEP_AGAIN)
      continue;
    if (step != STEP_WAIT)
      return step;

    g_autoptr (GstClock) clock =
        may_step && stream->plan.is_live && task->is_playing
        ? gst_element_get_clock (stream->element)
        : NULL;
    if (clock) {
      is_late = wait_for_deadline (stream, clock);
    } else if (gst_dissolve_stream_wait (stream,
                   start +
                       (n_ticks + (gint64) 1) *
                           (G_USEC_PER_SEC / TICKS_PER_SECOND))) {
      if (++n_ticks % TICKS_PER_SECOND == 0 &&
          !gst_dissolve_watchdog_check (stream, n_ticks / TICKS_PER_SECOND))
        return STEP_FAIL;
      /* An input that has sent nothing may turn out to be live. */
      if (stream->plan.n_frames == 0) {
        gst_dissolve_stream_unlock (stream);
        gst_dissolve_upstream_query_all (stream);
        gst_dissolve_stream_lock (stream);
      }
    }
  }
}

static void
ensure_stream_start (GstDissolveStream *stream)
{
  g_autoptr (GstEvent) sent =
      gst_pad_get_sticky_event (stream->srcpad, GST_EVENT_STREAM_START, 0);

  if (!sent) {
    g_autofree gchar *id = g_strdup_printf ("dissolve-%08x", g_random_int ());
    GstEvent *event = gst_event_new_stream_start (id);

    gst_event_set_group_id (event, gst_util_group_id_next ());
    gst_pad_push_event (stream->srcpad, event);
  }
}

static GstEvent *
with_seqnum (GstEvent *event, guint32 seqnum)
{
  gst_event_set_seqnum (event, seqnum);
  return event;
}

/* The events that must go before the next frame, or before the end. */
static GQueue
take_events (GstDissolveStream *stream, const GstSegment *segment)
{
  GstDissolveTask *task = stream->task;
  const DissolveOrientation orientation =
      stream->output.preferred.first.orientation;
  GQueue events = task->events;

  g_queue_init (&task->events);
  if (orientation != task->orientation)
    g_queue_push_head (&events,
        gst_event_new_tag (gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION,
            gst_dissolve_orientation_to_tag (orientation), NULL)));
  if (task->needs_segment)
    g_queue_push_head (
        &events, with_seqnum (gst_event_new_segment (segment), task->seqnum));
  task->orientation = orientation;
  task->needs_segment = FALSE;
  return events;
}

static void
push_events (GstDissolveStream *stream, GQueue *events)
{
  for (GstEvent *event; (event = g_queue_pop_head (events));)
    gst_pad_push_event (stream->srcpad, event);
}

static GstDissolveAudioJob
take_audio_events (GstDissolveStream *stream)
{
  GstDissolveTask *task = stream->task;
  GstDissolveAudioJob job = { .info = stream->mix.info };

  if (task->needs_audio_segment)
    job.segment = with_seqnum (
        gst_event_new_segment (&stream->plan.playhead.segment), task->seqnum);
  task->needs_audio_segment = FALSE;
  return job;
}

/* The audio of the playhead's next frame. It begins when the video does, and
 * goes on when frames are dropped. */
static GstDissolveAudioJob
take_audio (GstDissolveStream *stream)
{
  GstDissolveAudioJob job = { 0 };

  if (stream->has_audio && stream->output.pool) {
    const DissolveScene scene =
        gst_dissolve_select_get_scene (&stream->plan, &stream->switcher);
    GstBuffer *buffer =
        gst_dissolve_mix_frame (&stream->mix, &stream->plan, &scene);

    job = take_audio_events (stream);
    job.buffer = buffer;
  }
  gst_dissolve_mix_skip_frame (&stream->plan);
  return job;
}

/* Takes the event. */
static void
push_to_both (GstDissolveStream *stream, GstEvent *event)
{
  if (stream->audio_srcpad)
    gst_pad_push_event (stream->audio_srcpad, gst_event_ref (event));
  gst_pad_push_event (stream->srcpad, event);
}

/* The functions of the steps are called with the lock, and release it. */

static GstFlowReturn
negotiate (GstDissolveStream *stream)
{
  const GstVideoInfo *info = &stream->output.info;

  gst_dissolve_stream_unlock (stream);
  gst_pad_check_reconfigure (stream->srcpad);
  if (!stream->output.pool)
    gst_dissolve_upstream_query_all (stream);
  ensure_stream_start (stream);
  const GstFlowReturn flow =
      gst_dissolve_output_negotiate (&stream->output, stream->srcpad);
  g_autoptr (GstCaps) audio_caps = gst_dissolve_mixer_query_downstream (stream);

  gst_dissolve_stream_lock (stream);
  gst_caps_replace (&stream->mix.downstream, audio_caps);
  gst_dissolve_playhead_set_rate (
      &stream->plan.playhead, info->fps_n, info->fps_d);
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_unlock (stream);
  return flow;
}

static GstFlowReturn
drain (GstDissolveStream *stream)
{
  g_autoptr (GstQuery) query = gst_query_new_drain ();

  gst_dissolve_stream_unlock (stream);
  gst_pad_peer_query (stream->srcpad, query);
  gst_dissolve_stream_lock (stream);
  stream->task->needs_drain = FALSE;
  gst_dissolve_stream_wake_and_unlock (stream);
  return GST_FLOW_OK;
}

static gboolean
sync_pad_values (GstElement *element, GstPad *pad, gpointer time)
{
  gst_object_sync_values (GST_OBJECT (pad), *(GstClockTime *) time);
  return TRUE;
}

/* Records what a drawn frame shows, and tells the application. Call this
 * without the lock. */
static void
report_frame (GstDissolveStream *stream, const GstDissolveFrameJob *job,
    const GstDissolveSnapshot *snapshot)
{
  GObject *owner = G_OBJECT (gst_dissolve_stream_get_owner (stream));
  const gdouble amount = snapshot->look.amount;
  const guint active = amount < 0.5 ? job->a_number : job->b_number;

  gst_dissolve_stream_lock (stream);
  const gboolean is_new = active != MAX (stream->switcher.active, 0);
  stream->switcher.active = active;
  if (snapshot->has_started)
    stream->plan.animation_start = (GstClockTimeDiff) job->timestamp;
  if (snapshot->has_finished)
    g_queue_push_tail (&stream->plan.messages,
        gst_dissolve_done_message_new (stream->element, amount, active));
  gst_dissolve_stream_unlock (stream);

  if (is_new)
    g_object_notify (owner, "active-input");
}

static GstFlowReturn
draw (GstDissolveStream *stream)
{
  GstDissolvePlan *plan = &stream->plan;
  g_autoptr (GstBuffer) buffer = NULL;
  GstDissolveFrameJob job;
  GstDissolveSnapshot snapshot;

  GstDissolveAudioJob audio = take_audio (stream);
  gst_dissolve_select_frame (plan, &stream->switcher, &job);
  GstMessage *dropped = gst_dissolve_qos_check (&stream->task->qos,
      stream->element, job.is_live, &job.segment, job.timestamp, job.duration);
  if (dropped)
    g_queue_push_tail (&plan->messages, dropped);
  /* A live output runs before any input has caps. */
  const gboolean is_drawn = !dropped && stream->output.pool;
  GQueue events =
      is_drawn ? take_events (stream, &job.segment) : (GQueue) G_QUEUE_INIT;
  gst_dissolve_stream_unlock (stream);

  gst_element_foreach_sink_pad (
      gst_dissolve_stream_get_owner (stream), sync_pad_values, &job.timestamp);
  GstFlowReturn flow =
      gst_dissolve_audio_push (stream->audio_srcpad, stream->srcpad, &audio);
  if (is_drawn && flow == GST_FLOW_OK)
    flow = gst_dissolve_output_draw (&stream->output, &job, &buffer, &snapshot);
  gst_dissolve_frame_job_clear (&job);

  if (is_drawn && flow == GST_FLOW_OK)
    report_frame (stream, &job, &snapshot);
  push_events (stream, &events);
  return is_drawn && flow == GST_FLOW_OK
      ? gst_pad_push (stream->srcpad, g_steal_pointer (&buffer))
      : flow;
}

/* Passes the flow on to the inputs, and ends the stream or the segment. */
static void
halt (GstDissolveStream *stream, GstFlowReturn flow, gboolean is_at_end)
{
  GstDissolveTask *task = stream->task;
  GstDissolvePlan *plan = &stream->plan;
  const GstSegment segment = plan->playhead.segment;
  const gboolean is_segment_done =
      is_at_end && (segment.flags & GST_SEGMENT_FLAG_SEGMENT) && !plan->has_eos;
  const guint32 seqnum = task->seqnum;
  GQueue events = G_QUEUE_INIT;
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_INFO_OBJECT (stream->element, "stopping at %" GST_TIME_FORMAT ": %s",
      GST_TIME_ARGS (segment.position), gst_flow_get_name (flow));
  task->state = HALTED;
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan)
    gst_dissolve_input_close (
        input, is_segment_done && clip->is_live ? GST_FLOW_OK : flow);
  if (stream->output.pool && flow != GST_FLOW_FLUSHING)
    events = take_events (stream, &segment);
  GstDissolveAudioJob audio = stream->has_audio && flow != GST_FLOW_FLUSHING
      ? take_audio_events (stream)
      : (GstDissolveAudioJob){ 0 };
  gst_dissolve_stream_wake_and_unlock (stream);
  gst_pad_pause_task (stream->srcpad);

  /* A source would report it, but not one that has ended, as a still has. */
  if (flow == GST_FLOW_NOT_NEGOTIATED)
    GST_ELEMENT_ERROR (stream->element, STREAM, FORMAT,
        ("What follows the transition does not take its size, rate or format"),
        ("not-negotiated"));
  ensure_stream_start (stream);
  push_events (stream, &events);
  gst_dissolve_audio_push (stream->audio_srcpad, stream->srcpad, &audio);

  if (is_segment_done) {
    const gint64 position = (gint64) segment.position;
    GstMessage *message = gst_message_new_segment_done (
        GST_OBJECT (stream->element), GST_FORMAT_TIME, position);

    push_to_both (stream,
        with_seqnum (
            gst_event_new_segment_done (GST_FORMAT_TIME, position), seqnum));
    gst_message_set_seqnum (message, seqnum);
    gst_element_post_message (stream->element, message);
  } else if (flow == GST_FLOW_EOS || flow == GST_FLOW_ERROR) {
    push_to_both (stream, with_seqnum (gst_event_new_eos (), seqnum));
  }
}

static void
loop (gpointer data)
{
  GstDissolveStream *stream = data;

  gst_dissolve_stream_lock (stream);
  const Step step = wait_for_step (stream);

  if (step == STEP_PAUSE) {
    gst_dissolve_stream_unlock (stream);
    gst_pad_pause_task (stream->srcpad);
    return;
  }
  if (step == STEP_END) {
    halt (stream, GST_FLOW_EOS, TRUE);
    return;
  }

  GstFlowReturn flow = GST_FLOW_ERROR;
  if (step == STEP_FAIL)
    gst_dissolve_stream_unlock (stream);
  else
    flow = (step == STEP_DRAW    ? draw
            : step == STEP_DRAIN ? drain
                                 : negotiate) (stream);
  if (flow == GST_FLOW_OK)
    return;

  /* The flush of a seek is no reason to halt. */
  gst_dissolve_stream_lock (stream);
  if (stream->task->state == RUNNING &&
      !gst_dissolve_seek_is_under_way (stream))
    halt (stream, flow, FALSE);
  else
    gst_dissolve_stream_unlock (stream);
}

static void
begin_segment (GstDissolveStream *stream)
{
  GstDissolveTask *task = stream->task;

  task->state = RUNNING;
  task->needs_segment = task->needs_audio_segment = TRUE;
  stream->mix.has_last = FALSE;
  gst_dissolve_qos_reset (&task->qos);
}

gboolean
gst_dissolve_task_set_active (GstDissolveStream *stream, gboolean is_active)
{
  GstDissolveTask *task = stream->task;

  gst_dissolve_stream_lock (stream);
  clear_events (&task->events);
  *task = (GstDissolveTask){ STOPPED, .seqnum = gst_util_seqnum_next () };
  if (is_active) {
    begin_segment (stream);
    gst_dissolve_upstream_update_latency (stream);
  }
  gst_dissolve_stream_wake_and_unlock (stream);

  if (is_active)
    return gst_pad_start_task (stream->srcpad, loop, stream, NULL);

  /* A step that is under way may still write to the mix. */
  const gboolean is_stopped = gst_pad_stop_task (stream->srcpad);
  gst_dissolve_stream_lock (stream);
  gst_clear_caps (&stream->mix.downstream);
  stream->mix = (GstDissolveMix){ 0 };
  gst_dissolve_stream_unlock (stream);
  return is_stopped;
}

void
gst_dissolve_task_interrupt (
    GstDissolveStream *stream, gboolean flushes, guint32 seqnum)
{
  GstDissolveTask *task = stream->task;

  gst_dissolve_stream_lock (stream);
  while (task->state == INTERRUPTED)
    g_cond_wait (&stream->changed, &stream->lock);
  if (task->state == STOPPED)
    return;
  task->state = INTERRUPTED;
  gst_dissolve_stream_wake_and_unlock (stream);

  if (flushes)
    push_to_both (stream, with_seqnum (gst_event_new_flush_start (), seqnum));
  gst_pad_pause_task (stream->srcpad);
  if (flushes) {
    push_to_both (
        stream, with_seqnum (gst_event_new_flush_stop (TRUE), seqnum));
    gst_dissolve_control_flush (gst_dissolve_control_of (stream->element));
  }

  gst_dissolve_stream_lock (stream);
  task->seqnum = seqnum;
  /* The flush may have taken the tag with it. */
  if (flushes)
    task->orientation = 0;
}

void
gst_dissolve_task_resume (GstDissolveStream *stream)
{
  if (stream->task->state != INTERRUPTED)
    return;
  begin_segment (stream);
  gst_dissolve_stream_wake (stream);
  gst_pad_start_task (stream->srcpad, loop, stream, NULL);
}

void
gst_dissolve_task_set_playing (GstDissolveStream *stream, gboolean is_playing)
{
  stream->task->is_playing = is_playing;
}

void
gst_dissolve_task_handle_qos (GstDissolveStream *stream, GstEvent *event)
{
  gst_dissolve_qos_update (&stream->task->qos, event,
      gst_dissolve_playhead_frame_duration (&stream->plan.playhead),
      stream->plan.is_live);
}

void
gst_dissolve_task_forward_event (GstDissolveStream *stream, GstEvent *event)
{
  if (stream->task->state == RUNNING)
    g_queue_push_tail (&stream->task->events, event);
  else
    gst_event_unref (event);
}

void
gst_dissolve_task_drain (
    GstDissolveStream *stream, const GstDissolveInput *input)
{
  GstDissolveTask *task = stream->task;

  task->needs_drain = TRUE;
  gst_dissolve_stream_wake (stream);
  while (task->needs_drain && task->state == RUNNING &&
      !gst_dissolve_input_is_flushing (input))
    g_cond_wait (&stream->changed, &stream->lock);
}
