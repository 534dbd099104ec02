/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The base class hands every input the same seek, but each has its own time.
 * So the inputs are sought here, and before the output is disturbed: if one
 * refuses, the others go back and the output plays on. */

#include "seek.h"

#define NEVER DISSOLVE_NEVER

/* The inputs have no key frame in common to snap to, and it is the output that
 * has segments. */
#define OUTPUT_ONLY_FLAGS \
  (GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST | GST_SEEK_FLAG_SEGMENT)

/* Keeps the last frame that is needed clear of the stop. */
#define STOP_MARGIN ((GstClockTimeDiff) GST_MSECOND)

typedef struct
{
  GstPad *pad;
  GstEvent *seek;
  gint64 start;
  GstClockTimeDiff stop; /* own time */
  gboolean may_refuse;
} Errand;

static void
errand_clear (gpointer data)
{
  Errand *errand = data;

  gst_object_unref (errand->pad);
  gst_event_unref (errand->seek);
}

static GArray *
errands_new (void)
{
  GArray *errands = g_array_new (FALSE, FALSE, sizeof (Errand));

  g_array_set_clear_func (errands, errand_clear);
  return errands;
}

/* Nothing has come from it, or a single frame that may be all that it has. */
static gboolean
may_stay (const GstDissolveInput *input)
{
  return input->stream.video.width == 0 ||
      (input->stream.video.fps_n == 0 && input->run.n_frames <= 1 &&
          !input->footage.is_sought && input->footage.duration <= 0);
}

gboolean
gst_dissolve_seek_is_possible (GstDissolveShow *show)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show)
    if (!input->is_seekable && !may_stay (input) &&
        !gst_dissolve_input_is_still (input))
      return FALSE;
  return TRUE;
}

/* The span of the output that its remaining frames are sampled from. */
static void
find_remainder (const GstDissolvePlayhead *playhead, GstClockTimeDiff *from,
    GstClockTimeDiff *to)
{
  const GstSegment *segment = &playhead->segment;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);
  const GstClockTime start = is_forward ? segment->position : segment->start;
  const GstClockTime stop = is_forward ? segment->stop : segment->position;

  *from = (GstClockTimeDiff) start;
  *from = MIN (*from,
      gst_dissolve_playhead_slot_at (playhead, *from + STOP_MARGIN / 1000)
          .instant);
  *to = stop < NEVER ? (GstClockTimeDiff) stop : NEVER;
  if (*to != NEVER)
    *to = MAX (*to,
        gst_dissolve_playhead_slot_at (playhead, *to - STOP_MARGIN / 1000)
                .instant +
            STOP_MARGIN);
}

static void
add_errand (GArray *errands, GstDissolveShow *show,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead,
    const DissolveClip *clip, GstSeekFlags flags, guint32 seqnum)
{
  const GstDissolveInput *input = clip->input;
  const GstDissolveFootage *footage = &input->footage;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);
  const GstClockTimeDiff run_up =
      input->landing.is_astray && !show->is_seeking ? input->landing.run_up : 0;
  GstClockTimeDiff from, to;
  gint64 start, stop;

  find_remainder (playhead, &from, &to);
  from =
      MAX (dissolve_schedule_clip_time (schedule, clip, from), footage->first);
  /* A stop would hide the end that is yet to be found, or cut a twin short. */
  const gboolean must_run_on = is_forward &&
      (clip->start == NEVER || clip->is_open_ended || input->is_live ||
          gst_dissolve_show_find_twin (show, input));
  to = to == NEVER || must_run_on
      ? NEVER
      : dissolve_schedule_clip_time (schedule, clip, to);

  gst_dissolve_footage_range (footage, from, to, is_forward, &start, &stop);
  start = run_up == NEVER
      ? 0
      : MAX (start - run_up, MIN (start, footage->extent.segment_start));

  const Errand errand = {
    .pad = gst_object_ref (GST_PAD (input->pad)),
    .seek = gst_event_new_seek (playhead->segment.rate, GST_FORMAT_TIME,
        (flags & ~OUTPUT_ONLY_FLAGS) | GST_SEEK_FLAG_FLUSH |
            GST_SEEK_FLAG_ACCURATE,
        GST_SEEK_TYPE_SET, start, GST_SEEK_TYPE_SET, stop),
    .start = start,
    .stop = stop == -1 ||
            stop - footage->origin >= gst_dissolve_footage_stated_end (footage)
        ? NEVER
        : stop - footage->origin,
    .may_refuse = may_stay (input),
  };
  /* Upstream ignores a seek whose number it has seen. That keeps the copy that
   * comes along the sound from undoing this one, unless it came first. */
  if (seqnum != GST_SEQNUM_INVALID && seqnum != input->flush_seqnum)
    gst_event_set_seqnum (errand.seek, seqnum);
  /* One that says it cannot seek may yet do so. If not, it is best known first.
   */
  g_array_insert_val (errands, input->is_seekable ? errands->len : 0, errand);
}

static void
add_matte_errand (GArray *errands, GstDissolveShow *show,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead,
    GstSeekFlags flags, guint32 seqnum)
{
  const DissolveClip clip =
      gst_dissolve_show_place_matte (show, schedule, playhead);

  add_errand (errands, show, schedule, playhead, &clip, flags, seqnum);
}

static void
expect_flush (GstDissolveInput *input, const Errand *errand)
{
  input->landing = (GstDissolveLanding){
    .seqnum = gst_event_get_seqnum (errand->seek),
    .is_being_sent = TRUE,
    .is_astray = input->landing.is_astray,
    .start = errand->start,
    .stop = errand->stop,
    .run_up = input->landing.is_astray ? input->landing.run_up : 0,
  };
}

static gboolean
run_errand (GstDissolveShow *show, const Errand *errand)
{
  GstDissolveLanding before = { 0 };

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, errand->pad),
                   *twin = NULL;
  if (input) {
    before = input->landing;
    if (show->is_seeking)
      input->landing.is_astray = FALSE;
    expect_flush (input, errand);
    /* Whatever moves one of them moves the other. */
    if ((twin = gst_dissolve_show_find_twin (show, input))) {
      twin->landing.seqnum = input->landing.seqnum;
      twin->landing.has_flushed = FALSE;
      twin->landing.start = errand->start;
    }
  }
  g_mutex_unlock (&show->lock);

  const gboolean is_done =
      gst_pad_push_event (errand->pad, gst_event_ref (errand->seek));
  GST_INFO_OBJECT (errand->pad, "%s %" GST_PTR_FORMAT,
      is_done ? "sent" : "upstream refused", errand->seek);

  g_mutex_lock (&show->lock);
  if ((input = gst_dissolve_show_find_input (show, errand->pad))) {
    if (!is_done && !input->landing.has_flushed)
      input->landing = before;
    input->landing.is_being_sent = FALSE;
    /* There is no more to be done for one that will not go back. */
    if (is_done || !show->is_seeking)
      input->landing.is_astray = FALSE;
    if (!is_done && !show->is_seeking) {
      input->landing.is_under_way = FALSE;
      input->landing.is_refused = TRUE;
    }
  }
  g_mutex_unlock (&show->lock);
  return is_done || errand->may_refuse || !input;
}

static void
repair (GstElement *element, gpointer unused)
{
  GstDissolveShow *show = gst_dissolve_show_of (element);
  g_autoptr (GArray) errands = errands_new ();
  GstDissolveInput *input;
  DissolveClip *clip;

  g_mutex_lock (&show->seek_lock);
  g_mutex_lock (&show->lock);
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &show->schedule)
    if (input->landing.is_astray && show->is_running)
      add_errand (errands, show, &show->schedule, &show->playhead, clip,
          show->seek_flags, GST_SEQNUM_INVALID);
  if ((input = show->matte.input) && input->landing.is_astray &&
      show->is_running)
    add_matte_errand (errands, show, &show->schedule, &show->playhead,
        show->seek_flags, GST_SEQNUM_INVALID);
  g_mutex_unlock (&show->lock);

  for (guint i = 0; i < errands->len; i++)
    run_errand (show, &g_array_index (errands, Errand, i));

  g_mutex_lock (&show->lock);
  show->is_repairing = FALSE;
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);
  g_mutex_unlock (&show->seek_lock);
}

void
gst_dissolve_seek_repair (GstDissolveShow *show)
{
  if (!show->is_repairing)
    gst_element_call_async (GST_ELEMENT (show->element), repair, NULL, NULL);
  show->is_repairing = TRUE;
}

static const gchar *
find_objection (GstDissolveShow *show, GstEvent *seek)
{
  GstFormat format = GST_FORMAT_UNDEFINED;
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;

  gst_event_parse_seek (seek, NULL, &format, &flags, NULL, NULL, NULL, NULL);
  if (!show->is_running)
    return "the element is stopped";
  if (format != GST_FORMAT_TIME || (flags & GST_SEEK_FLAG_INSTANT_RATE_CHANGE))
    return "it is not to a time";
  if (!(flags & GST_SEEK_FLAG_FLUSH) &&
      (show->has_sent_eos ||
          !((flags | show->seek_flags) & GST_SEEK_FLAG_SEGMENT)))
    return "only a segment can be followed without a flush";
  return NULL;
}

/* The pipeline's seek may have reached a demuxer along its sound already. */
static void
disown_early_flushes (GstDissolveShow *show, guint32 seqnum)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    if (input->foreign_seqnum != seqnum)
      continue;

    const GstSegment segment = input->footage.segment;
    input->footage = input->footage_before_flush;
    input->footage.segment = segment;
    gst_dissolve_footage_resume (&input->footage);
    input->foreign_seqnum = GST_SEQNUM_INVALID;
    input->landing.is_astray = TRUE;
  }
}

/* The rest of a reel's play has no need of some of its clips. */
static gboolean
is_left_behind (const DissolveSchedule *schedule,
    const GstDissolvePlayhead *playhead, const DissolveClip *clip)
{
  DissolveFrameInterval slot;

  gst_dissolve_playhead_peek (playhead, &slot);
  const DissolveScene scene = dissolve_schedule_scene (schedule, &slot);
  return clip->is_skipped ||
      (schedule->is_reel && gst_dissolve_playhead_is_forward (playhead) &&
          dissolve_scene_is_past (&scene, clip));
}

static gboolean
can_move (const GstDissolveInput *input)
{
  return !gst_dissolve_input_is_still (input) &&
      gst_pad_is_linked (GST_PAD (input->pad));
}

/* Works the seek out on copies. Returns why it cannot be done, or NULL. */
static const gchar *
plan_seek (GstDissolveShow *show, GstEvent *seek, GstSeekFlags flags,
    GstClockTimeDiff *duration, GArray *errands)
{
  g_auto (DissolveSchedule) schedule = dissolve_schedule_copy (&show->schedule);
  const guint32 seqnum = flags & GST_SEEK_FLAG_FLUSH
      ? gst_event_get_seqnum (seek)
      : GST_SEQNUM_INVALID;
  GstDissolvePlayhead playhead = show->playhead;
  GstDissolveInput *input;
  DissolveClip *clip;
  GstClockTimeDiff from, to;

  /* Where it starts decides which takes are undone, and those the duration. */
  if (!gst_dissolve_playhead_seek (&playhead, seek, NEVER))
    playhead.segment.start = 0;
  dissolve_schedule_seek (&schedule, (GstClockTimeDiff) playhead.segment.start);
  gst_dissolve_show_plan (show, &schedule, &show->playhead, TRUE);
  *duration = dissolve_schedule_duration (&schedule);

  playhead = show->playhead;
  if (!gst_dissolve_playhead_seek (&playhead, seek, *duration))
    return "its range makes no sense";
  gst_dissolve_show_plan (show, &schedule, &playhead, TRUE);

  find_remainder (&playhead, &from, &to);
  if (!dissolve_schedule_is_complete (
          &schedule, (GstClockTimeDiff) playhead.segment.start, to))
    return "it needs an input that was released";

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &schedule) {
    if (!gst_dissolve_playhead_is_forward (&playhead) && schedule.is_reel &&
        !clip->is_skipped && clip->start == NEVER)
      return "a reel plays backwards only if its lengths are known";
    if (can_move (input) && !is_left_behind (&schedule, &playhead, clip))
      add_errand (errands, show, &schedule, &playhead, clip, flags, seqnum);
  }
  if (show->matte.input && can_move (show->matte.input))
    add_matte_errand (errands, show, &schedule, &playhead, flags, seqnum);
  return NULL;
}

static void
push_flush (GstDissolveShow *show, GstEvent *flush, guint32 seqnum)
{
  gst_event_set_seqnum (flush, seqnum);
  gst_pad_push_event (GST_AGGREGATOR_SRC_PAD (show->element), flush);
}

static void
commit (GstDissolveShow *show, GstEvent *seek, GstSeekFlags flags,
    GstClockTimeDiff duration)
{
  const guint32 seqnum = gst_event_get_seqnum (seek);
  GstDissolveInput *input;
  DissolveClip *clip;

  if (flags & GST_SEEK_FLAG_FLUSH)
    push_flush (show, gst_event_new_flush_start (), seqnum);
  g_mutex_lock (&show->output_lock);
  if (flags & GST_SEEK_FLAG_FLUSH) {
    push_flush (show, gst_event_new_flush_stop (TRUE), seqnum);
    GST_GL_DISSOLVE_TIMELINE_GET_CLASS (show->element)->jump (show->element);
  }

  g_mutex_lock (&show->lock);
  const GstSegment *segment = &show->playhead.segment;
  gst_dissolve_playhead_seek (&show->playhead, seek, duration);
  dissolve_schedule_seek (&show->schedule, (GstClockTimeDiff) segment->start);
  gst_dissolve_show_plan (show, &show->schedule, &show->playhead, TRUE);
  gst_dissolve_show_restart (show);
  /* In case a change of their properties brings them back. */
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &show->schedule)
    input->landing.is_astray |=
        is_left_behind (&show->schedule, &show->playhead, clip) &&
        !gst_dissolve_input_is_still (input);
  show->segment_seqnum = seqnum;
  show->seek_flags = flags;
  show->has_origin = TRUE;
  GST_INFO_OBJECT (
      show->element, "the output is now %" GST_SEGMENT_FORMAT, segment);

  if (flags & GST_SEEK_FLAG_SEGMENT) {
    GstMessage *message =
        gst_message_new_segment_start (GST_OBJECT (show->element),
            GST_FORMAT_TIME, (gint64) segment->position);

    gst_message_set_seqnum (message, seqnum);
    gst_dissolve_show_post (show, message);
  }
  gst_dissolve_show_unlock (show);
  g_mutex_unlock (&show->output_lock);
}

static void
send_back (GstDissolveShow *show)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show)
    input->landing.is_astray |= input->landing.is_under_way;
  gst_dissolve_seek_repair (show);
}

gboolean
gst_dissolve_seek (GstDissolveShow *show, GstEvent *seek)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->seek_lock);
  g_autoptr (GArray) errands = errands_new ();
  const guint32 seqnum = gst_event_get_seqnum (seek);
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;
  GstClockTimeDiff duration = NEVER;

  GST_INFO_OBJECT (show->element, "%" GST_PTR_FORMAT, seek);
  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
  gst_dissolve_show_measure (show, TRUE);

  g_mutex_lock (&show->lock);
  /* Each sink downstream sends it. */
  if (seqnum == show->seek_seqnum) {
    g_mutex_unlock (&show->lock);
    return TRUE;
  }
  const guint32 old_seqnum = show->seek_seqnum;
  show->is_seeking = TRUE;
  show->seek_seqnum = seqnum;
  disown_early_flushes (show, seqnum);
  const gchar *objection = find_objection (show, seek);
  if (!objection)
    objection = plan_seek (show, seek, flags, &duration, errands);
  g_mutex_unlock (&show->lock);

  for (guint i = 0; i < errands->len && !objection; i++)
    if (!run_errand (show, &g_array_index (errands, Errand, i)))
      objection = "an input refused it";
  if (!objection)
    commit (show, seek, flags, duration);

  g_mutex_lock (&show->lock);
  if (objection) {
    GST_WARNING_OBJECT (show->element, "refusing the seek: %s", objection);
    show->seek_seqnum = old_seqnum;
    send_back (show);
  }
  show->is_seeking = FALSE;
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);
  return !objection;
}
