/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mixer.h"

#include "upstream.h"

#define PAD_NAME "audio_%u"

G_DECLARE_FINAL_TYPE (
    GstDissolveMixer, gst_dissolve_mixer, GST, DISSOLVE_MIXER, GstElement)

struct _GstDissolveMixer
{
  GstElement parent;
  GstElement *transition; /* which owns the stream */
};

G_DEFINE_TYPE (GstDissolveMixer, gst_dissolve_mixer, GST_TYPE_ELEMENT);

static GstStaticPadTemplate sink_template =
    GST_STATIC_PAD_TEMPLATE (PAD_NAME, GST_PAD_SINK, GST_PAD_SOMETIMES,
        GST_STATIC_CAPS (GST_DISSOLVE_AUDIO_SINK_CAPS));
static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("audio/x-raw"));

static GstDissolveStream *
stream_of (gpointer mixer)
{
  return gst_dissolve_stream_of (GST_DISSOLVE_MIXER (mixer)->transition);
}

static GstFlowReturn
sink_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveStream *stream = stream_of (parent);
  GstDissolveTrack *track = gst_dissolve_track_of (pad);

  gst_dissolve_stream_lock (stream);
  const gboolean is_current = track->upstream.is_current;
  track->upstream.is_current = TRUE;
  gst_dissolve_stream_unlock (stream);
  if (!is_current)
    gst_dissolve_upstream_query_latency (stream, pad, &track->upstream);

  gst_dissolve_stream_lock (stream);
  /* A live source may start its audio before its video is linked. */
  const gboolean is_orphan =
      !track->input && !track->is_closed && !track->upstream.is_live;
  GstFlowReturn flow = GST_FLOW_ERROR;

  if (is_orphan) {
    gst_dissolve_plan_report (&stream->plan, GST_MESSAGE_ERROR, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "The audio on %s has no video: link the sink pad of the same number",
        GST_PAD_NAME (pad));
    gst_buffer_unref (buffer);
  } else {
    flow = gst_dissolve_track_push (track, buffer, &stream->lock);
  }
  gst_dissolve_stream_wake_and_unlock (stream);
  return flow;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveStream *stream = stream_of (parent);
  GstDissolveTrack *track = gst_dissolve_track_of (pad);
  g_autoptr (GstEvent) owned = event;
  const GstSegment *segment = NULL;

  GST_DEBUG_OBJECT (pad, "%" GST_PTR_FORMAT, owned);
  if (GST_EVENT_TYPE (owned) == GST_EVENT_SEGMENT)
    gst_event_parse_segment (owned, &segment);
  if (segment && segment->format != GST_FORMAT_TIME) {
    GST_ELEMENT_ERROR (parent, STREAM, FORMAT,
        ("The input on %s is not timed audio", GST_PAD_NAME (pad)),
        ("Its segment is in %s. Add rawaudioparse.",
            gst_format_get_name (segment->format)));
    return FALSE;
  }

  gst_dissolve_stream_lock (stream);
  const GstDissolveInput *input = track->input;
  gst_dissolve_track_handle_event (track, owned,
      input && gst_dissolve_input_has_sent (input, gst_event_get_seqnum (owned))
          ? &input->timeline
          : NULL);
  gst_dissolve_stream_wake_and_unlock (stream);
  return TRUE;
}

static gboolean
sink_activate (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean is_active)
{
  GstDissolveStream *stream = stream_of (parent);

  gst_dissolve_stream_lock (stream);
  gst_dissolve_track_set_active (gst_dissolve_track_of (pad), is_active);
  gst_dissolve_stream_wake_and_unlock (stream);
  return mode == GST_PAD_MODE_PUSH;
}

/* The inputs are not the output, so no query or event passes between them. */
static GstIterator *
no_internal_links (GstPad *pad, GstObject *parent)
{
  return NULL;
}

/* The transition ignores a seek that it has had from the video's sink. */
static gboolean
src_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    return gst_pad_send_event (stream_of (parent)->srcpad, event);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_POSITION:
    case GST_QUERY_DURATION:
    case GST_QUERY_SEEKING:
    case GST_QUERY_LATENCY:
      return gst_pad_query (stream_of (parent)->srcpad, query);
    default:
      return gst_pad_query_default (pad, parent, query);
  }
}

void
gst_dissolve_mixer_set_enabled (GstDissolveStream *stream, gboolean is_enabled)
{
  gst_dissolve_stream_lock (stream);
  stream->has_audio = is_enabled;
  gst_dissolve_stream_wake_and_unlock (stream);
}

GstCaps *
gst_dissolve_mixer_query_downstream (GstDissolveStream *stream)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (
      gst_dissolve_stream_get_owner (stream), "audio");

  return pad ? gst_pad_peer_query_caps (pad, NULL) : NULL;
}

void
gst_dissolve_mixer_connect (GstDissolveStream *stream, guint number)
{
  g_autofree gchar *name = g_strdup_printf (PAD_NAME, number);
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (GST_PAD_PARENT (stream->audio_srcpad), name);

  gst_dissolve_stream_lock (stream);
  const DissolveClip *clip =
      dissolve_schedule_find (&stream->plan.schedule, number);
  if (pad && clip)
    gst_dissolve_input_set_track (clip->input, gst_dissolve_track_of (pad));
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_wake_and_unlock (stream);
}

GstPad *
gst_dissolve_mixer_add_pad (
    GstDissolveStream *stream, guint number, gboolean is_for_decoder)
{
  GstElement *mixer = GST_PAD_PARENT (stream->audio_srcpad);
  g_autofree gchar *name = g_strdup_printf (PAD_NAME, number);
  g_autoptr (GstPad) old = gst_element_get_static_pad (mixer, name);

  if (old)
    return NULL;

  GstPad *pad = gst_pad_new_from_static_template (&sink_template, name);

  gst_dissolve_track_set_closed (
      gst_dissolve_track_attach (pad), is_for_decoder, GST_FLOW_EOS);
  gst_pad_set_chain_function (pad, sink_chain);
  gst_pad_set_event_function (pad, sink_event);
  gst_pad_set_activatemode_function (pad, sink_activate);
  gst_pad_set_iterate_internal_links_function (pad, no_internal_links);
  if (!gst_element_add_pad (mixer, pad))
    return NULL;
  gst_dissolve_mixer_connect (stream, number);
  return pad;
}

void
gst_dissolve_mixer_remove_pad (GstDissolveStream *stream, GstPad *pad)
{
  const GstDissolveTrack *track = gst_dissolve_track_of (pad);

  gst_dissolve_stream_lock (stream);
  if (track->input)
    gst_dissolve_input_set_track (track->input, NULL);
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_wake_and_unlock (stream);

  gst_pad_set_active (pad, FALSE);
  gst_element_remove_pad (GST_PAD_PARENT (pad), pad);
}

GstElement *
gst_dissolve_mixer_new (GstDissolveStream *stream)
{
  GstDissolveMixer *self = g_object_new (gst_dissolve_mixer_get_type (), NULL);
  GstPad *pad = gst_pad_new_from_static_template (&src_template, "src");

  self->transition = gst_object_ref (stream->element);
  gst_pad_set_event_function (pad, src_event);
  gst_pad_set_query_function (pad, src_query);
  gst_pad_set_iterate_internal_links_function (pad, no_internal_links);
  gst_pad_use_fixed_caps (pad);
  gst_element_add_pad (GST_ELEMENT (self), pad);
  stream->audio_srcpad = gst_object_ref (pad);
  return GST_ELEMENT (self);
}

static void
gst_dissolve_mixer_finalize (GObject *object)
{
  gst_object_unref (GST_DISSOLVE_MIXER (object)->transition);
  G_OBJECT_CLASS (gst_dissolve_mixer_parent_class)->finalize (object);
}

static void
gst_dissolve_mixer_class_init (GstDissolveMixerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_mixer_finalize;
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass),
      "Transition audio", "Generic/Audio",
      "Crossfades the audio of a transition's inputs",
      "The gst-dissolve authors");
}

static void
gst_dissolve_mixer_init (GstDissolveMixer *self)
{
}
