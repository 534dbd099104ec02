/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "seek.h"

#include "pipeline.h"
#include "upstream.h"

#define NEVER DISSOLVE_NEVER

/* The inputs have no key frame in common to snap to. */
#define SNAP_FLAGS (GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST)

typedef enum
{
  INACTIVE,
  IDLE,
  SEEKING, /* the output and its inputs */
  RETRY_QUEUED, /* for another thread */
  RETRYING, /* some inputs, while the output goes on */
} State;

struct _GstDissolveSeeker
{
  State state;
  /* Of the output's last seek. */
  guint32 seqnum;
  GstSeekFlags flags;
  GstClockTimeDiff duration;
};

#define BIT(state) (1U << (state))
#define BUSY (BIT (SEEKING) | BIT (RETRYING))

/* The states from which each one can be entered. */
static const guint predecessors[] = {
  [INACTIVE] = BIT (IDLE) | BIT (RETRY_QUEUED),
  [IDLE] = BIT (INACTIVE) | BUSY,
  [SEEKING] = BIT (IDLE) | BIT (RETRY_QUEUED),
  [RETRY_QUEUED] = BIT (IDLE),
  [RETRYING] = BIT (RETRY_QUEUED),
};

/* Returns FALSE if that is not allowed. A new seek, or a stop, first waits for
 * the seek that is being sent. */
static gboolean
set_state (GstDissolveStream *stream, State state)
{
  GstDissolveSeeker *seeker = stream->seeker;

  while (
      (state == SEEKING || state == INACTIVE) && (BIT (seeker->state) & BUSY))
    g_cond_wait (&stream->changed, &stream->lock);
  if (!(BIT (seeker->state) & predecessors[state]))
    return FALSE;
  seeker->state = state;
  gst_dissolve_stream_wake (stream);
  return TRUE;
}

GstDissolveSeeker *
gst_dissolve_seeker_new (void)
{
  return g_new0 (GstDissolveSeeker, 1);
}

void
gst_dissolve_seek_set_active (GstDissolveStream *stream, gboolean is_active)
{
  if (set_state (stream, is_active ? IDLE : INACTIVE))
    *stream->seeker = (GstDissolveSeeker){ .state = stream->seeker->state };
}

gboolean
gst_dissolve_seek_is_under_way (const GstDissolveStream *stream)
{
  return stream->seeker->state == SEEKING;
}

guint32
gst_dissolve_seek_get_seqnum (const GstDissolveStream *stream)
{
  return stream->seeker->seqnum;
}

/* Nothing has come from it, or one frame that may be all that it has. */
static gboolean
may_stay (const GstDissolveInput *input)
{
  return input->stream.video.width == 0 ||
      (input->stream.video.fps_n == 0 && input->queue.n_pushed <= 1 &&
          !input->timeline.is_seeked && input->timeline.duration <= 0);
}

gboolean
gst_dissolve_seek_is_possible (GstDissolveStream *stream)
{
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &stream->plan)
    if (!input->upstream.is_seekable && !may_stay (input) &&
        !gst_dissolve_input_is_still (input))
      return FALSE;
  return TRUE;
}

/* One seek that is to be sent. */
typedef struct
{
  GstPad *pad;
  GstDissolveInputSeek seek;
  gboolean may_refuse;
} UpstreamSeek;

static void
upstream_seek_clear (gpointer data)
{
  gst_object_unref (((UpstreamSeek *) data)->pad);
}

static GArray *
upstream_seeks_new (void)
{
  GArray *seeks = g_array_new (FALSE, FALSE, sizeof (UpstreamSeek));

  g_array_set_clear_func (seeks, upstream_seek_clear);
  return seeks;
}

/* Asks for the part of the clip that the rest of the plan's segment needs. */
static void
add_upstream_seek (GArray *seeks, GstDissolvePlan *plan,
    const DissolveClip *clip, GstSeekFlags flags, guint32 seqnum)
{
  const GstDissolveInput *input = clip->input;
  const gboolean is_forward =
      gst_dissolve_playhead_is_forward (&plan->playhead);
  const gboolean is_past = gst_dissolve_plan_is_past (plan, clip);
  GstDissolveInputSeek seek = { plan->playhead.segment.rate,
    (flags & ~SNAP_FLAGS) | GST_SEEK_FLAG_ACCURATE, .seqnum = seqnum };

  gst_dissolve_playhead_get_remainder (&plan->playhead, &seek.from, &seek.to);
  seek.from = dissolve_schedule_clip_time (&plan->schedule, clip, seek.from);
  /* A stop would cut a tee's other branch short, and a later burn may need more
   * of a matte. */
  if (is_forward &&
      (clip->start == NEVER || clip->is_live || clip == &plan->matte ||
          gst_dissolve_plan_find_tee_sibling (plan, input)))
    seek.to = NEVER;
  if (seek.to != NEVER)
    seek.to = dissolve_schedule_clip_time (&plan->schedule, clip, seek.to);

  if (gst_dissolve_plan_must_check (plan, clip, &seek.from)) {
    seek.is_check = TRUE;
    seek.rate = 1;
    seek.to = NEVER;
  } else if (gst_dissolve_plan_may_suspend (plan, clip) ||
      (is_past && seqnum != GST_SEQNUM_INVALID &&
          (flags & GST_SEEK_FLAG_FLUSH))) {
    return;
  }
  seek.from = MAX (seek.from, input->timeline.first);
  if (seek.is_check || is_past)
    seek.flags |= GST_SEEK_FLAG_TRICKMODE_NO_AUDIO;
  /* An audio branch passes the output's times on to the demuxer. Where those
   * are wrong for the clip, only a flush undoes what they have started. */
  if (seek.is_check || is_past ||
      ABS (clip->first - clip->start + input->timeline.origin) >
          plan->schedule.frame_duration / 2)
    seek.flags |= GST_SEEK_FLAG_FLUSH;

  const UpstreamSeek upstream = { gst_object_ref (GST_PAD (input->pad)), seek,
    may_stay (input) || (is_past && !seek.is_check) };
  /* One that says it cannot seek may yet do so. If not, best know it first. */
  g_array_insert_val (
      seeks, input->upstream.is_seekable ? seeks->len : 0, upstream);
}

/* Moves the input's audio too, if that has a source of its own. Releases the
 * lock meanwhile. `n_flushes` is the track's from before the video's seek. */
static void
seek_audio (GstDissolveStream *stream, const GstDissolveInput *input,
    const GstDissolveInputSeek *seek, GstEvent *video_seek, guint n_flushes)
{
  const GstDissolveTrack *track = input->track;

  if (!track || track->upstream.is_live || track->n_flushes != n_flushes ||
      gst_dissolve_input_shares_source_with_audio (input))
    return;

  g_autoptr (GstPad) pad = gst_object_ref (track->pad);
  GstEvent *event =
      gst_dissolve_track_make_seek (track, video_seek, seek->from, seek->to);

  gst_dissolve_stream_unlock (stream);
  const gboolean is_accepted = gst_pad_push_event (pad, event);
  GST_INFO_OBJECT (
      pad, "%s the seek", is_accepted ? "sent" : "upstream refused");
  gst_dissolve_stream_lock (stream);
}

/* Releases the lock while upstream handles the event. */
static gboolean
send_seek (GstDissolveStream *stream, GstPad *pad, GstDissolveInputSeek seek,
    gboolean keeps_running_time)
{
  GstDissolveInput *input = gst_dissolve_input_of (pad);
  const gboolean is_live = stream->plan.is_live;
  g_autoptr (GstEvent) event = gst_dissolve_input_prepare_seek (input, &seek);
  const gboolean flushes = (seek.flags & GST_SEEK_FLAG_FLUSH) != 0;

  if (!event)
    return TRUE;

  /* Whatever moves one branch of a tee moves the other. */
  GstDissolveInput *sibling =
      gst_dissolve_plan_find_tee_sibling (&stream->plan, input);
  G_GNUC_UNUSED g_autoptr (GstObject) sibling_pad =
      sibling ? gst_object_ref (GST_OBJECT (sibling->pad)) : NULL;
  const guint n_audio_flushes = input->track ? input->track->n_flushes : 0;
  const gboolean is_still = gst_dissolve_input_is_still (input);
  /* The bin's own decoders flush nothing outside it. */
  keeps_running_time &= !input->hooks.suspend;
  gst_dissolve_input_begin_seek (input, &seek);
  if (sibling)
    gst_dissolve_input_begin_seek (sibling, &seek);
  gst_dissolve_stream_unlock (stream);

  const gboolean is_accepted = is_still ||
      (keeps_running_time && flushes
              ? gst_dissolve_pipeline_seek_in_place (
                    stream->element, pad, gst_event_ref (event), is_live)
              : gst_pad_push_event (pad, gst_event_ref (event)));
  GST_INFO_OBJECT (pad, "%s %" GST_PTR_FORMAT,
      is_accepted ? "sent" : "upstream refused", event);

  gst_dissolve_stream_lock (stream);
  if (is_accepted)
    seek_audio (stream, input, &seek, event, n_audio_flushes);
  gst_dissolve_input_end_seek (input, is_accepted);
  if (sibling)
    gst_dissolve_input_end_seek (sibling, is_accepted);
  return is_accepted;
}

/* On a thread of its own, because a live output cannot wait for a seek. The
 * state lock keeps the application's next seek, which may come through an audio
 * branch, out of the demuxer meanwhile. */
static void
retry (GstElement *element, gpointer data)
{
  GstDissolveStream *stream = data;
  GstDissolvePlan *plan = &stream->plan;
  g_autoptr (GstElement) pipeline = gst_dissolve_pipeline_find (element);
  g_autoptr (GArray) seeks = upstream_seeks_new ();
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_STATE_LOCK (pipeline);
  gst_dissolve_stream_lock (stream);
  if (set_state (stream, RETRYING)) {
    const GstSegment *segment = &plan->playhead.segment;
    const gboolean has_run =
        gst_dissolve_running_time (segment, segment->position) > 0;

    gst_dissolve_plan_update (plan);
    GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan)
      if (gst_dissolve_input_needs_seek (input))
        add_upstream_seek (
            seeks, plan, clip, stream->seeker->flags, GST_SEQNUM_INVALID);
    for (guint i = 0; i < seeks->len; i++) {
      const UpstreamSeek *upstream = &g_array_index (seeks, UpstreamSeek, i);

      /* Nobody plays a matte's audio. */
      const gboolean is_accepted =
          send_seek (stream, upstream->pad, upstream->seek,
              has_run &&
                  gst_dissolve_input_of (upstream->pad) != plan->matte.input);

      /* The output's seek may have asked it only for a check, going forwards.
       */
      if (!is_accepted && upstream->seek.rate < 0 && !upstream->may_refuse &&
          gst_pad_is_active (upstream->pad))
        gst_dissolve_plan_report (plan, GST_MESSAGE_ERROR, GST_RESOURCE_ERROR,
            GST_RESOURCE_ERROR_SEEK, "The input on %s cannot play backwards",
            GST_PAD_NAME (upstream->pad));
    }
    set_state (stream, IDLE);
  }
  gst_dissolve_stream_unlock (stream);
  GST_STATE_UNLOCK (pipeline);
}

void
gst_dissolve_seek_retry (GstDissolveStream *stream)
{
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &stream->plan)
    if (gst_dissolve_input_needs_seek (input) && !stream->plan.has_eos &&
        set_state (stream, RETRY_QUEUED))
      gst_element_call_async (stream->element, retry, stream, NULL);
}

GstSeekFlags
gst_dissolve_seek_parse_flags (GstEvent *seek)
{
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;

  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
  return flags;
}

static gboolean
move_plan (GstDissolvePlan *plan, GstEvent *seek, GstClockTimeDiff duration)
{
  const gboolean is_valid =
      gst_dissolve_playhead_seek (&plan->playhead, seek, duration);

  dissolve_schedule_seek (&plan->schedule,
      is_valid ? (GstClockTimeDiff) plan->playhead.segment.start : 0);
  plan->playhead.has_moved = plan->has_eos = FALSE;
  gst_dissolve_plan_update (plan);
  return is_valid;
}

/* Tries the seek on a copy of the plan. Returns why it cannot be done, or NULL.
 */
static const gchar *
plan_seek (GstDissolveStream *stream, GstEvent *seek, GArray *seeks)
{
  GstDissolveSeeker *seeker = stream->seeker;
  g_auto (DissolveSchedule) schedule =
      dissolve_schedule_copy (&stream->plan.schedule);
  GstDissolvePlan plan = stream->plan;
  GstFormat format = GST_FORMAT_UNDEFINED;
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;
  GstClockTimeDiff from, to;
  GstDissolveInput *input;
  DissolveClip *clip;

  gst_event_parse_seek (seek, NULL, &format, &flags, NULL, NULL, NULL, NULL);
  if (format != GST_FORMAT_TIME || (flags & GST_SEEK_FLAG_INSTANT_RATE_CHANGE))
    return "it is not to a time";
  if (!(flags & GST_SEEK_FLAG_FLUSH) &&
      (GST_PAD_IS_EOS (stream->srcpad) ||
          !((flags | seeker->flags) & GST_SEEK_FLAG_SEGMENT)))
    return "only a segment can be followed without a flush";

  /* Where it starts decides which takes are undone, and those the duration. */
  plan.schedule = schedule;
  move_plan (&plan, seek, NEVER);
  seeker->duration = dissolve_schedule_duration (&plan.schedule);
  plan.playhead = stream->plan.playhead;
  if (!move_plan (&plan, seek, seeker->duration))
    return "its range makes no sense";

  gst_dissolve_playhead_get_remainder (&plan.playhead, &from, &to);
  if (!dissolve_schedule_is_complete (
          &plan.schedule, (GstClockTimeDiff) plan.playhead.segment.start, to))
    return "it needs an input that was released";

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &plan)
    if ((input->track || !gst_dissolve_input_is_still (input)) &&
        gst_pad_is_linked (GST_PAD (input->pad)))
      add_upstream_seek (seeks, &plan, clip, flags, seeker->seqnum);
  return NULL;
}

/* Returns FALSE if the output cannot move without this input. */
static gboolean
move_input (GstDissolveStream *stream, const UpstreamSeek *upstream,
    gboolean is_output_flushed)
{
  const GstDissolveInput *input = gst_dissolve_input_of (upstream->pad);
  const guint n_flushes = input->n_flushes;
  GstDissolveInputSeek seek = upstream->seek;
  gboolean is_accepted =
      send_seek (stream, upstream->pad, seek, !is_output_flushed);

  /* The demuxer has ignored it, because the output's own seek came first. */
  if (is_accepted && !is_output_flushed && (seek.flags & GST_SEEK_FLAG_FLUSH) &&
      input->n_flushes == n_flushes) {
    seek.seqnum = GST_SEQNUM_INVALID;
    is_accepted = send_seek (stream, upstream->pad, seek, TRUE);
  }
  return is_accepted || upstream->may_refuse ||
      !gst_pad_is_active (upstream->pad);
}

static const gchar *
move_inputs (GstDissolveStream *stream, GstEvent *seek)
{
  g_autoptr (GArray) seeks = upstream_seeks_new ();
  GstDissolveInput *input;
  DissolveClip *clip;

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &stream->plan)
    gst_dissolve_input_claim_flush (input, stream->seeker->seqnum);

  const gchar *refusal = plan_seek (stream, seek, seeks);
  guint n_sent = 0;
  while (!refusal && n_sent < seeks->len)
    if (!move_input (stream, &g_array_index (seeks, UpstreamSeek, n_sent++),
            (gst_dissolve_seek_parse_flags (seek) & GST_SEEK_FLAG_FLUSH) != 0))
      refusal = "an input refused it";

  for (guint i = 0; refusal && i + 1 < n_sent; i++)
    gst_dissolve_input_undo_seek (
        gst_dissolve_input_of (g_array_index (seeks, UpstreamSeek, i).pad));
  return refusal;
}

void
gst_dissolve_seek_announce_segment (GstDissolveStream *stream, GstEvent *event)
{
  const GstSegment *segment = &stream->plan.playhead.segment;
  gint64 start = (gint64) segment->start;

  if (gst_event_get_seqnum (event) == stream->seeker->seqnum)
    return;
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    gst_event_parse_seek (event, NULL, NULL, NULL, NULL, &start, NULL, NULL);

  GstMessage *message = gst_message_new_segment_start (
      GST_OBJECT (stream->element), GST_FORMAT_TIME, start);
  gst_message_set_seqnum (message, gst_event_get_seqnum (event));
  g_queue_push_tail (&stream->plan.messages, message);
}

GstDissolveSeekResult
gst_dissolve_seek_begin (GstDissolveStream *stream, GstEvent *seek)
{
  GstDissolveSeeker *seeker = stream->seeker;
  GstDissolveSeekResult result = GST_DISSOLVE_SEEK_REFUSED;

  gst_dissolve_stream_lock (stream);
  if (gst_dissolve_seek_parse_flags (seek) & GST_SEEK_FLAG_SEGMENT)
    gst_dissolve_seek_announce_segment (stream, seek);
  gst_dissolve_stream_unlock (stream);

  GST_INFO_OBJECT (stream->element, "%" GST_PTR_FORMAT, seek);
  gst_dissolve_upstream_query_all (stream);
  gst_dissolve_stream_lock (stream);
  if (set_state (stream, SEEKING)) {
    const guint32 old_seqnum = seeker->seqnum;
    const gchar *refusal = NULL;

    seeker->seqnum = gst_event_get_seqnum (seek);
    if (seeker->seqnum == old_seqnum) {
      result = GST_DISSOLVE_SEEK_DUPLICATE;
    } else if ((refusal = move_inputs (stream, seek))) {
      GST_WARNING_OBJECT (stream->element, "refusing the seek: %s", refusal);
      seeker->seqnum = old_seqnum;
    } else {
      result = GST_DISSOLVE_SEEK_MOVED;
    }
    if (result != GST_DISSOLVE_SEEK_MOVED)
      set_state (stream, IDLE);
  }
  gst_dissolve_stream_unlock (stream);
  return result;
}

void
gst_dissolve_seek_commit (GstDissolveStream *stream, GstEvent *seek)
{
  GstDissolveSeeker *seeker = stream->seeker;

  seeker->flags = gst_dissolve_seek_parse_flags (seek);
  move_plan (&stream->plan, seek, seeker->duration);
  GST_INFO_OBJECT (stream->element, "the output is now %" GST_SEGMENT_FORMAT,
      &stream->plan.playhead.segment);
  set_state (stream, IDLE);
}
