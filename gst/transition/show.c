/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "show.h"

#define NEVER DISSOLVE_NEVER

void
gst_dissolve_show_init (GstDissolveShow *show, GstGLDissolveTimeline *element)
{
  show->element = element;
  g_mutex_init (&show->seek_lock);
  g_mutex_init (&show->output_lock);
  g_mutex_init (&show->lock);
  g_cond_init (&show->changed);
  dissolve_schedule_init (&show->schedule);
  gst_dissolve_show_reset (show);
}

void
gst_dissolve_show_clear (GstDissolveShow *show)
{
  DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &show->schedule)
    g_clear_pointer (&clip->input, gst_dissolve_input_free);
  gst_dissolve_matte_reset (&show->matte);
  g_clear_pointer (&show->matte.input, gst_dissolve_input_free);
  dissolve_schedule_clear (&show->schedule);
  g_cond_clear (&show->changed);
  g_mutex_clear (&show->lock);
  g_mutex_clear (&show->output_lock);
  g_mutex_clear (&show->seek_lock);
}

void
gst_dissolve_show_restart (GstDissolveShow *show)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show)
    input->run.is_closed = FALSE;
  show->needs_segment = TRUE;
  show->halted_by = GST_FLOW_OK;
  show->has_sent_eos = show->is_told_to_end = FALSE;
  show->take_time = NEVER;
  show->scout = NULL;
  gst_dissolve_matte_restart (&show->matte);
  gst_dissolve_qos_reset (&show->qos);
  gst_dissolve_show_wake (show);
}

void
gst_dissolve_show_reset (GstDissolveShow *show)
{
  GstDissolveInput *input;

  dissolve_schedule_reset (&show->schedule);
  GST_DISSOLVE_FOR_ALL_INPUTS (input, show)
    gst_dissolve_input_reset (input);
  gst_dissolve_matte_reset (&show->matte);
  gst_dissolve_playhead_init (&show->playhead, 0);
  gst_dissolve_switcher_init (&show->switcher);
  gst_video_info_init (&show->info);
  show->told_turn = 0;
  show->wish = (GstDissolveWish){ 0 };
  show->told_duration = NEVER;
  show->n_frames_made = 0;
  show->needs_caps = show->has_tried_caps = FALSE;
  show->is_live = show->has_inputs = show->has_origin = show->has_chosen_mode =
      FALSE;
  show->seek_seqnum = show->segment_seqnum = GST_SEQNUM_INVALID;
  show->seek_flags = GST_SEEK_FLAG_NONE;
  gst_dissolve_show_restart (show);
}

void
gst_dissolve_show_wake (GstDissolveShow *show)
{
  show->n_changes++;
  g_cond_broadcast (&show->changed);
}

void
gst_dissolve_show_unlock (GstDissolveShow *show)
{
  GQueue messages = show->outbox;

  g_queue_init (&show->outbox);
  g_mutex_unlock (&show->lock);
  for (GstMessage *message; (message = g_queue_pop_head (&messages));)
    gst_element_post_message (GST_ELEMENT (show->element), message);
}

void
gst_dissolve_show_post (GstDissolveShow *show, GstMessage *message)
{
  g_queue_push_tail (&show->outbox, message);
}

void
gst_dissolve_show_report (GstDissolveShow *show, GstMessageType type,
    GQuark domain, gint code, const gchar *format, ...)
{
  GstObject *element = GST_OBJECT (show->element);
  va_list arguments;

  va_start (arguments, format);
  g_autoptr (GError) error =
      g_error_new_valist (domain, code, format, arguments);
  va_end (arguments);

  GST_WARNING_OBJECT (element, "%s", error->message);
  gst_dissolve_show_post (show,
      type == GST_MESSAGE_ERROR
          ? gst_message_new_error (element, error, NULL)
          : gst_message_new_warning (element, error, NULL));
}

GstDissolveOrders
gst_dissolve_show_get_orders (GstDissolveShow *show)
{
  return GST_GL_DISSOLVE_TIMELINE_GET_CLASS (show->element)
      ->get_orders (show->element);
}

GstDissolveInput *
gst_dissolve_show_find_input (GstDissolveShow *show, gconstpointer pad)
{
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show)
    if ((gconstpointer) input->pad == pad)
      return input;
  return NULL;
}

GstDissolveInput *
gst_dissolve_show_find_twin (
    GstDissolveShow *show, const GstDissolveInput *input)
{
  GstDissolveInput *other;

  GST_DISSOLVE_FOR_ALL_INPUTS (other, show)
    if (other != input && other->stream_seqnum != GST_SEQNUM_INVALID &&
        other->stream_seqnum == input->stream_seqnum)
      return other;
  return NULL;
}

const gchar *
gst_dissolve_show_find_missing_input (GstDissolveShow *show)
{
  static const gchar *const pair[] = { "sink_0", "sink_1" };
  GstElement *element = GST_ELEMENT (show->element);
  g_autoptr (GstPad) matte =
      gst_element_get_static_pad (element, GST_DISSOLVE_MATTE_PAD);

  if (gst_dissolve_show_get_orders (show).overlap > 0) {
    GST_OBJECT_LOCK (element);
    const gboolean has_pads = element->numsinkpads > (matte ? 1 : 0);
    GST_OBJECT_UNLOCK (element);
    return has_pads ? NULL : pair[0];
  }

  for (gsize i = 0; i < G_N_ELEMENTS (pair); i++) {
    g_autoptr (GstPad) pad = gst_element_get_static_pad (element, pair[i]);
    const gboolean is_optional = i > 0 && matte;

    if (pad ? !gst_pad_is_linked (pad) : !is_optional)
      return pair[i];
  }
  return NULL;
}

static void
measure (GstDissolveShow *show, GstPad *pad)
{
  g_autoptr (GstQuery) seeking = gst_query_new_seeking (GST_FORMAT_TIME);
  gboolean is_seekable = TRUE;
  gint64 duration = -1;

  if (!gst_pad_peer_query_duration (pad, GST_FORMAT_TIME, &duration))
    duration = -1;
  /* Where nobody answers, only a seek can tell. */
  if (gst_pad_peer_query (pad, seeking))
    gst_query_parse_seeking (seeking, NULL, &is_seekable, NULL, NULL);

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  if (input) {
    input->is_seekable = is_seekable;
    /* Some elements forget it while they flush, or once they have ended. */
    if (duration >= 0 && duration != input->footage.duration) {
      GST_DEBUG_OBJECT (pad, "upstream states a duration of %" GST_TIME_FORMAT,
          GST_TIME_ARGS (duration));
      input->footage.duration = duration;
    }
  }
  g_mutex_unlock (&show->lock);
}

void
gst_dissolve_show_measure (GstDissolveShow *show, gboolean measures_all)
{
  GSList *pads = NULL;
  GstDissolveInput *input;

  g_mutex_lock (&show->lock);
  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    /* A demuxer's estimate gets better as it plays. */
    const gboolean may_change = show->schedule.is_reel &&
        !input->run.is_waiting && !input->run.is_closed;

    if (measures_all || may_change || !input->is_measured)
      pads = g_slist_prepend (pads, gst_object_ref (input->pad));
    input->is_measured = TRUE;
  }
  g_mutex_unlock (&show->lock);

  for (GSList *item = pads; item; item = item->next)
    measure (show, item->data);
  g_slist_free_full (pads, gst_object_unref);
}

static GstClockTimeDiff
from_seconds (gdouble seconds)
{
  return (GstClockTimeDiff) (seconds * GST_SECOND + 0.5);
}

static GstClockTimeDiff
length_until (const DissolveSchedule *schedule, const DissolveClip *clip,
    GstClockTimeDiff own_end)
{
  const GstClockTimeDiff own_start =
      dissolve_schedule_clip_time (schedule, clip, clip->start);

  return own_end == NEVER ? NEVER : MAX (own_end - own_start, 0);
}

static GstClockTimeDiff
end_if_met (const GstDissolveInput *input)
{
  const GstClockTimeDiff found_end = input->footage.found_end;

  return input->run.has_ended && (input->run.n_frames > 0 || found_end == NEVER)
      ? input->run.end
      : found_end;
}

static void
describe_side_by_side (const DissolveSchedule *schedule, DissolveClip *clip,
    const GstDissolveOrders *orders)
{
  const GstDissolveInput *input = clip->input;

  clip->first = orders->counts_from_first_frame ? input->footage.first : 0;
  clip->delay = orders->counts_from_first_frame ? schedule->origin : 0;
  if (clip->number == orders->incoming && !input->is_live)
    clip->delay += orders->delay;
  clip->is_open_ended = FALSE;
  clip->length = length_until (
      schedule, clip, gst_dissolve_footage_stated_end (&input->footage));
  clip->last_length = length_until (schedule, clip, end_if_met (input));
}

/* With no B to end the output, an A that is too short is held to its first
 * frame that is wholly gone. */
static void
hold_through_burn (const DissolveSchedule *schedule, DissolveClip *clip,
    const GstDissolveOrders *orders)
{
  const GstDissolveInput *input = clip->input;
  const GstClockTimeDiff frame = schedule->frame_duration;
  const GstClockTimeDiff needed = orders->burn_end - clip->delay +
      (orders->counts_from_first_frame ? schedule->origin : 0);

  if (input->is_live || input->run.is_eos_sent)
    return;
  if (clip->length < needed - frame / 2)
    clip->length = needed + frame;
  if (clip->last_length < needed - frame / 2)
    clip->last_length = needed + frame;
}

static void
describe_in_reel (const DissolveSchedule *schedule, DissolveClip *clip,
    const GstDissolveOrders *orders)
{
  const GstDissolveInput *input = clip->input;
  const GstDissolveFootage *footage = &input->footage;
  const GstDissolvePadSettings settings =
      gst_gl_dissolve_pad_get_settings (input->pad);

  clip->first = footage->first;
  if (!clip->pin)
    clip->wanted_overlap = settings.overlap < 0
        ? orders->overlap
        : from_seconds (settings.overlap);

  clip->is_open_ended = settings.duration == 0 &&
      (input->is_live || !gst_dissolve_footage_keeps_its_word (footage));
  if (settings.duration > 0) {
    clip->length = clip->last_length = from_seconds (settings.duration);
    return;
  }
  clip->last_length = MAX (length_until (schedule, clip, end_if_met (input)),
      schedule->frame_duration);
  clip->length = clip->is_open_ended
      ? clip->last_length
      : length_until (
            schedule, clip, gst_dissolve_footage_stated_end (footage));
}

void
gst_dissolve_show_plan (GstDissolveShow *show, DissolveSchedule *schedule,
    const GstDissolvePlayhead *playhead, gboolean chooses_mode)
{
  const GstDissolveOrders orders = gst_dissolve_show_get_orders (show);
  const gboolean is_switcher =
      show->switcher.has_switched || schedule->clips->len > 2;
  GstDissolveInput *input;
  DissolveClip *clip;

  if (chooses_mode)
    schedule->is_reel = orders.overlap > 0;
  /* A show that is switched by hand goes on while any input does. */
  schedule->end_clip = is_switcher || (show->is_live && !orders.is_timed)
      ? -1
      : (gint64) orders.incoming;
  schedule->origin = playhead->origin;
  schedule->frame_duration = gst_dissolve_playhead_frame_duration (playhead);
  schedule->running_origin = -gst_dissolve_running_time (&playhead->segment, 0);

  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, schedule) {
    clip->is_live = input->is_live;
    (schedule->is_reel ? describe_in_reel : describe_side_by_side) (
        schedule, clip, &orders);
    if (show->matte.input && !schedule->is_reel && orders.is_timed &&
        schedule->clips->len == 1)
      hold_through_burn (schedule, clip, &orders);
  }
  dissolve_schedule_lay_out (schedule);
}

DissolveClip
gst_dissolve_show_place_matte (GstDissolveShow *show,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead)
{
  const GstDissolveOrders orders = gst_dissolve_show_get_orders (show);

  return gst_dissolve_matte_place (&show->matte, schedule, playhead, &orders,
      gst_dissolve_show_find_twin (show, show->matte.input));
}
