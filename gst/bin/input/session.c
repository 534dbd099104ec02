/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "session.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "debug.h"
#include "streams.h"

#define GST_CAT_DEFAULT gst_dissolve_bin_debug

/* Microseconds for which a slow file keeps the next one from being opened. */
#define OPEN_TIMEOUT (5 * (gint64) G_USEC_PER_SEC)

#define NO_DECODER "No decoder for %s is installed."

typedef GstDissolveSession Session;

static void
session_clear (gpointer data)
{
  Session *session = data;

  gst_object_unref (session->feed);
  for (gint i = 0; i < N_STREAMS; i++)
    gst_object_unref (session->sinkpads[i]);
  gst_clear_event (&session->seek);
  g_mutex_clear (&session->state_lock);
  gst_object_unref (session->decoder);
}

void
gst_dissolve_session_unref (Session *session)
{
  g_atomic_rc_box_release_full (session, session_clear);
}

Session *
gst_dissolve_session_get_current (GstDissolveDecoder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  return self->current ? g_atomic_rc_box_acquire (self->current) : NULL;
}

/* These two need the lock. */

static void
retire_current (GstDissolveDecoder *self)
{
  Session *session = g_steal_pointer (&self->current);

  if (!session)
    return;
  session->is_stale = TRUE;
  g_cond_broadcast (&self->changed);
  if (self->is_started && self->params.pool) {
    g_thread_pool_push (
        self->params.pool, g_atomic_rc_box_acquire (session), NULL);
    g_thread_pool_move_to_front (self->params.pool, session);
  }
}

/* Whether the stream's next buffer or event is to go downstream. */
static gboolean
is_passing (const Session *session, gint stream)
{
  return !session->is_stale && !session->awaits_flush[stream];
}

/* No frame is to be expected of the current session. */
static void
give_up (GstDissolveDecoder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  if (self->current)
    self->current->has_frame = TRUE;
  g_cond_broadcast (&self->changed);
}

/* After the application's EOS the source has no more bytes. A file that is
 * being opened then fails, or never gets as far as its own EOS. */
static gboolean
end_if_cut_short (GstDissolveDecoder *self)
{
  if (!self->params.is_ending (self->params.data))
    return FALSE;
  for (gint i = 0; i < N_STREAMS; i++)
    gst_pad_push_event (self->srcpads[i], gst_event_new_eos ());
  give_up (self);
  return TRUE;
}

/* Takes the text of the cause. */
static void
post_failure (GstDissolveDecoder *self, GQuark domain, gint code, gchar *cause,
    const gchar *debug)
{
  g_autoptr (GstQuery) query = gst_query_new_uri ();
  g_autofree gchar *uri = NULL, *owned = cause;

  if (end_if_cut_short (self))
    return;
  if (gst_pad_peer_query (self->sinkpad, query))
    gst_query_parse_uri (query, &uri);

  /* Any other kind of URI may have a password in it. */
  g_autofree gchar *path = uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  g_autofree gchar *name = path ? g_filename_display_basename (path) : NULL;
  g_autofree gchar *subject =
      name ? g_strdup_printf ("\"%s\"", name) : g_strdup ("The input");

  gst_element_message_full (GST_ELEMENT (self), GST_MESSAGE_ERROR, domain, code,
      g_strdup_printf (
          "%s on %s cannot be decoded: %s", subject, self->params.name, owned),
      g_strdup (debug), __FILE__, GST_FUNCTION, __LINE__);
  give_up (self);
}

/* The decodebin's outputs. A source pad's stream lock is held from the check
 * that a session is wanted to the end of the push. */

static gint
stream_of (const Session *session, const GstPad *pad)
{
  return pad == session->sinkpads[VIDEO] ? VIDEO : AUDIO;
}

static GstFlowReturn
output_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  Session *session = gst_pad_get_element_private (pad);
  GstDissolveDecoder *self = session->decoder;
  const gint stream = stream_of (session, pad);

  GST_PAD_STREAM_LOCK (self->srcpads[stream]);
  g_mutex_lock (&self->lock);
  const gboolean passes = is_passing (session, stream);
  GstFlowReturn flow = session->is_stale ? GST_FLOW_FLUSHING : GST_FLOW_OK;

  if (passes && stream == VIDEO && !session->has_frame) {
    session->has_frame = TRUE;
    g_cond_broadcast (&self->changed);
  }
  g_mutex_unlock (&self->lock);

  if (passes)
    flow = gst_pad_push (self->srcpads[stream], buffer);
  else
    gst_buffer_unref (buffer);
  GST_PAD_STREAM_UNLOCK (self->srcpads[stream]);
  /* The error has been posted, and it is not the file's. */
  return flow == GST_FLOW_ERROR ? GST_FLOW_FLUSHING : flow;
}

static gboolean
wants_event (Session *session, gint stream, GstEvent *event)
{
  GstDissolveDecoder *self = session->decoder;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);
  const gboolean passes = is_passing (session, stream);
  const GstSegment *segment = NULL;

  switch (GST_EVENT_TYPE (event)) {
    /* A flush does not take these away, so they would not come again. */
    case GST_EVENT_STREAM_START:
    case GST_EVENT_CAPS:
    case GST_EVENT_TAG:
      return !session->is_stale;
    case GST_EVENT_FLUSH_STOP:
      session->awaits_flush[stream] = FALSE;
      break;
    case GST_EVENT_SEGMENT:
      gst_event_parse_segment (event, &segment);
      if (passes && stream == VIDEO && self->start < 0)
        self->start = (gint64) segment->time;
      break;
    case GST_EVENT_GAP:
    case GST_EVENT_EOS:
      session->has_frame |= passes && stream == VIDEO;
      g_cond_broadcast (&self->changed);
      break;
    default:
      break;
  }
  return passes;
}

static gboolean
output_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  Session *session = gst_pad_get_element_private (pad);
  const gint stream = stream_of (session, pad);
  GstPad *srcpad = session->decoder->srcpads[stream];
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) locker =
      GST_EVENT_IS_SERIALIZED (event)
      ? g_rec_mutex_locker_new (GST_PAD_GET_STREAM_LOCK (srcpad))
      : NULL;

  if (wants_event (session, stream, event))
    return gst_pad_push_event (srcpad, event);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
output_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  Session *session = gst_pad_get_element_private (pad);

  return gst_pad_peer_query (
      session->decoder->srcpads[stream_of (session, pad)], query);
}

static void
link_stream (Session *session, gint stream, GstPad *pad)
{
  GstPad *sinkpad = session->sinkpads[stream];
  g_autoptr (GstPad) old = gst_pad_get_peer (sinkpad);

  if (old)
    gst_pad_unlink (old, sinkpad);
  gst_pad_link_full (pad, sinkpad, GST_PAD_LINK_CHECK_NOTHING);
}

/* The transition must know of the audio before the first frame comes. */
static void
announce_audio (Session *session, GstPad *pad)
{
  static const GstEventType types[] = { GST_EVENT_STREAM_START,
    GST_EVENT_CAPS };
  GstDissolveDecoder *self = session->decoder;

  if (!gst_pad_is_linked (self->srcpads[AUDIO]))
    self->params.link_audio (self->params.data, self->srcpads[AUDIO]);
  link_stream (session, AUDIO, pad);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    GstEvent *event = gst_pad_get_sticky_event (pad, types[i], 0);

    if (event)
      gst_pad_send_event (session->sinkpads[AUDIO], event);
  }
}

static void
on_no_more_pads (GstElement *decodebin, Session *session)
{
  GstDissolveDecoder *self = session->decoder;
  const gboolean wants_audio = self->params.wants_audio (self->params.data);
  g_autoptr (GstPad) video =
      gst_dissolve_decodebin_choose_pad (decodebin, "video");
  g_autoptr (GstPad) audio = wants_audio
      ? gst_dissolve_decodebin_choose_pad (decodebin, "audio")
      : NULL;
  const gchar *unknown = !video
      ? gst_dissolve_decodebin_find_unknown (decodebin, "video")
      : wants_audio && !audio
      ? gst_dissolve_decodebin_find_unknown (decodebin, "audio")
      : NULL;

  if (unknown) {
    post_failure (self, GST_STREAM_ERROR, GST_STREAM_ERROR_CODEC_NOT_FOUND,
        g_strdup_printf (NO_DECODER, unknown), NULL);
    return;
  }
  if (!video) {
    post_failure (self, GST_STREAM_ERROR, GST_STREAM_ERROR_WRONG_TYPE,
        g_strdup (
            "It has no video. Audio alone goes on an audio_ pad, once it is decoded."),
        NULL);
    return;
  }

  GST_DEBUG_OBJECT (
      self, "%s has %s", self->params.name, audio ? "audio" : "no audio");
  if (audio)
    announce_audio (session, audio);
  link_stream (session, VIDEO, video);
  g_mutex_lock (&self->lock);
  session->is_linked = TRUE;
  self->is_image = gst_dissolve_decodebin_is_image (decodebin);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
}

/* The decodebin's input. */

static GstDissolveDecoder *
decoder_of (GstPad *pad)
{
  return ((Session *) gst_pad_get_element_private (pad))->decoder;
}

static GstFlowReturn
feed_get_range (GstPad *pad, GstObject *parent, guint64 offset, guint length,
    GstBuffer **buffer)
{
  Session *session = gst_pad_get_element_private (pad);
  GstDissolveDecoder *self = session->decoder;
  const GstFlowReturn flow =
      gst_pad_pull_range (self->sinkpad, offset, length, buffer);

  g_mutex_lock (&self->lock);
  const gboolean is_opening = !session->is_stale && !session->has_frame;
  g_mutex_unlock (&self->lock);
  if (flow == GST_FLOW_EOS && is_opening)
    end_if_cut_short (self);
  return flow;
}

static gboolean
feed_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveDecoder *self = decoder_of (pad);

  if (GST_QUERY_TYPE (query) != GST_QUERY_SCHEDULING || self->params.pool)
    return gst_pad_peer_query (self->sinkpad, query);
  gst_query_add_scheduling_mode (query, GST_PAD_MODE_PUSH);
  return TRUE;
}

/* One session's flush must not interrupt another's reading. */
static gboolean
feed_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveDecoder *self = decoder_of (pad);
  const gboolean is_flush = GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_START ||
      GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP;

  if (!self->params.pool)
    return gst_pad_push_event (self->sinkpad, event);
  gst_event_unref (event);
  return is_flush;
}

static GstPad *
session_pad_new (Session *session, GstPadDirection direction)
{
  GstPad *pad = gst_object_ref_sink (gst_pad_new (NULL, direction));

  gst_pad_set_element_private (pad, session);
  if (direction == GST_PAD_SRC) {
    gst_pad_set_getrange_function (pad, feed_get_range);
    gst_pad_set_query_function (pad, feed_query);
    gst_pad_set_event_function (pad, feed_event);
  } else {
    gst_pad_set_chain_function (pad, output_chain);
    gst_pad_set_query_function (pad, output_query);
    gst_pad_set_event_function (pad, output_event);
    gst_pad_set_active (pad, TRUE);
  }
  return pad;
}

/* Opening and closing. */

/* Needs the lock. */
static Session *
add_session (GstDissolveDecoder *self, GstEvent *seek)
{
  Session *session = self->current = g_atomic_rc_box_new0 (Session);

  session->decoder = gst_object_ref (self);
  g_mutex_init (&session->state_lock);
  session->feed = session_pad_new (session, GST_PAD_SRC);
  gst_event_replace (&session->seek, seek);
  for (gint i = 0; i < N_STREAMS; i++) {
    session->sinkpads[i] = session_pad_new (session, GST_PAD_SINK);
    session->awaits_flush[i] = seek != NULL;
  }
  self->sessions = g_list_prepend (self->sessions, session);
  return g_atomic_rc_box_acquire (session);
}

static gboolean
is_stale (Session *session)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&session->decoder->lock);

  return session->is_stale;
}

static void
open_session (Session *session)
{
  GstDissolveDecoder *self = session->decoder;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&session->state_lock);

  if (is_stale (session))
    return;

  GST_DEBUG_OBJECT (self, "opening %s", self->params.name);
  GstElement *decodebin = gst_dissolve_decodebin_new (
      self->srcpads[VIDEO], self->params.wants_audio (self->params.data));
  if (!decodebin) {
    post_failure (self, GST_CORE_ERROR, GST_CORE_ERROR_MISSING_PLUGIN,
        g_strdup ("GStreamer's playback plugin is not installed."), NULL);
    return;
  }

  g_signal_connect (
      decodebin, "no-more-pads", G_CALLBACK (on_no_more_pads), session);
  session->bin = gst_bin_new (NULL);
  gst_bin_add (GST_BIN (session->bin), decodebin);
  gst_bin_add (GST_BIN (self), session->bin);
  gst_pad_link_full (
      session->feed, decodebin->sinkpads->data, GST_PAD_LINK_CHECK_NOTHING);
  if (!self->params.pool)
    gst_pad_set_active (session->feed, TRUE);
  gst_element_set_state (session->bin, GST_STATE_PAUSED);
}

void
gst_dissolve_session_begin (GstDissolveDecoder *self, GstEvent *seek)
{
  g_mutex_lock (&self->lock);
  retire_current (self);
  g_autoptr (GstDissolveSession) session =
      self->is_started ? add_session (self, seek) : NULL;
  if (session && self->params.pool)
    g_thread_pool_push (self->params.pool, g_steal_pointer (&session), NULL);
  g_mutex_unlock (&self->lock);

  if (session)
    open_session (session);
}

static void
close_session (Session *session)
{
  GstDissolveDecoder *self = session->decoder;

  g_mutex_lock (&session->state_lock);
  GstElement *bin = g_steal_pointer (&session->bin);
  if (bin) {
    GST_DEBUG_OBJECT (self, "closing %s", self->params.name);
    gst_element_set_state (bin, GST_STATE_NULL);
    gst_bin_remove (GST_BIN (self), bin);
  }
  g_mutex_unlock (&session->state_lock);

  g_mutex_lock (&self->lock);
  const gboolean was_listed = g_list_find (self->sessions, session) != NULL;
  self->sessions = g_list_remove (self->sessions, session);
  g_mutex_unlock (&self->lock);
  if (was_listed)
    gst_dissolve_session_unref (session);
}

/* Returns FALSE if the session has failed or is no longer wanted. */
static gboolean
wait_for (Session *session, const gboolean *flag, gint64 end_time)
{
  GstDissolveDecoder *self = session->decoder;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  while (!*flag && !session->is_stale && !session->has_frame &&
      g_cond_wait_until (&self->changed, &self->lock, end_time))
    ;
  return *flag && !session->is_stale;
}

/* A file that cannot seek is decoded from its start. The transition then drops
 * the frames before the one that it needs. */
static void
seek_after_opening (Session *session)
{
  GstDissolveDecoder *self = session->decoder;
  gdouble rate = 1;

  g_mutex_lock (&session->state_lock);
  const gboolean is_done = !session->bin ||
      gst_pad_push_event (
          session->sinkpads[VIDEO], gst_event_ref (session->seek));
  g_mutex_unlock (&session->state_lock);
  if (is_done || is_stale (session))
    return;

  gst_event_parse_seek (
      session->seek, &rate, NULL, NULL, NULL, NULL, NULL, NULL);
  if (rate < 0) {
    post_failure (self, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SEEK,
        g_strdup ("It cannot play backwards."), NULL);
    return;
  }
  gst_dissolve_session_begin (self, NULL);
}

void
gst_dissolve_session_run (gpointer data, gpointer unused)
{
  g_autoptr (GstDissolveSession) session = data;

  if (is_stale (session)) {
    close_session (session);
#ifdef __GLIBC__
    /* Each decoder's threads have heaps of their own, which keep freed frames.
     */
    malloc_trim (0);
#endif
    return;
  }
  open_session (session);
  if (session->seek && wait_for (session, &session->is_linked, G_MAXINT64))
    seek_after_opening (session);
  wait_for (
      session, &session->has_frame, g_get_monotonic_time () + OPEN_TIMEOUT);
}

void
gst_dissolve_session_retire (GstDissolveDecoder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  retire_current (self);
}

void
gst_dissolve_session_close_all (GstDissolveDecoder *self)
{
  g_mutex_lock (&self->lock);
  self->is_started = FALSE;
  retire_current (self);
  while (self->sessions) {
    g_autoptr (GstDissolveSession) session =
        g_atomic_rc_box_acquire (self->sessions->data);

    g_mutex_unlock (&self->lock);
    close_session (session);
    g_mutex_lock (&self->lock);
  }
  g_mutex_unlock (&self->lock);
}

void
gst_dissolve_session_report (GstDissolveDecoder *self, GstMessage *message)
{
  g_autoptr (GstDissolveSession) session =
      gst_dissolve_session_get_current (self);
  g_autoptr (GError) error = NULL;
  g_autofree gchar *debug = NULL;

  if (!session ||
      !gst_object_has_as_ancestor (
          message->src, GST_OBJECT_CAST (session->bin)))
    return;
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING) {
    if (!self->params.is_ending (self->params.data))
      gst_element_post_message (GST_ELEMENT (self), gst_message_ref (message));
    return;
  }

  const gchar *unknown = GST_IS_ELEMENT (message->src)
      ? gst_dissolve_decodebin_find_unknown (
            GST_ELEMENT (message->src), "video")
      : NULL;
  gst_message_parse_error (message, &error, &debug);
  post_failure (self, error->domain, error->code,
      unknown ? g_strdup_printf (NO_DECODER, unknown)
              : g_strdup (error->message),
      debug);
}
