/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sink-pad.h"

#include "bin/video/import.h"
#include "decoder.h"
#include "draw/upload-meta.h"
#include "transition/stream/mixer.h"
#include "upstream-lock.h"

#define STILL_LENGTH (4 * (GstClockTimeDiff) GST_SECOND)
#define MAX_VOLUME 10

/* The inner pad's properties have lower ids. */
#define PROP_VOLUME 100

struct _GstDissolveSinkPad
{
  GstGhostPad parent;

  GstDissolveBin *bin;
  GstPad *inner;
  gint64 number; /* GST_DISSOLVE_UPLOAD_MATTE for the matte */
  GThreadPool *decoder_pool;

  GMutex lock; /* for changing these */
  GstElement *import; /* NULL once the pad is released */
  gboolean is_routed; /* it is known whether the input is raw video */
  gint is_switching; /* atomic: to pulling, so what is pushed is dropped */
  gint is_stopping; /* atomic: it is being released, or the bin is stopping */
  GstDissolveDecoder *decoder;
  GstPad *audio; /* the mixer's pad for the decoder, or NULL */

  gdouble volume; /* under the object lock */
};

#define gst_dissolve_sink_pad_parent_class parent_class
G_DEFINE_TYPE (GstDissolveSinkPad, gst_dissolve_sink_pad, GST_TYPE_GHOST_PAD);

static GstDissolveStream *
stream_of (const GstDissolveSinkPad *self)
{
  return gst_dissolve_stream_of (self->bin);
}

static gdouble
get_volume (gpointer pad, GstClockTime time)
{
  g_autofree GValue *bound = gst_object_get_value (pad, "volume", time);
  gdouble volume = 1;

  if (bound)
    return CLAMP (g_value_get_double (bound), 0, MAX_VOLUME);
  g_object_get (pad, "volume", &volume, NULL);
  return volume;
}

static void
suspend (gpointer pad)
{
  gst_dissolve_decoder_suspend (GST_DISSOLVE_SINK_PAD (pad)->decoder);
}

static void
set_hooks (GstDissolveSinkPad *self, gboolean can_suspend)
{
  gst_dissolve_stream_lock (stream_of (self));
  gst_dissolve_input_of (self->inner)->hooks =
      (GstDissolveInputHooks){ get_volume, can_suspend ? suspend : NULL, self,
        STILL_LENGTH };
  gst_dissolve_stream_unlock (stream_of (self));
}

/* Raw audio on the pad of the same number replaces the file's. */
static gboolean
wants_audio (gpointer pad)
{
  GstDissolveSinkPad *self = pad;
  GstDissolveStream *stream = stream_of (self);

  gst_dissolve_stream_lock (stream);
  const gboolean wants = self->number >= 0 && stream->has_audio &&
      (self->audio || !gst_dissolve_input_of (self->inner)->track);
  gst_dissolve_stream_unlock (stream);
  return wants;
}

static gboolean
is_ending (gpointer pad)
{
  GstDissolveStream *stream = stream_of (pad);

  gst_dissolve_stream_lock (stream);
  const gboolean has_eos = stream->plan.has_eos;
  gst_dissolve_stream_unlock (stream);
  return has_eos;
}

static void
link_audio (gpointer pad, GstPad *srcpad)
{
  GstDissolveSinkPad *self = pad;

  self->audio =
      gst_dissolve_mixer_add_pad (stream_of (self), (guint) self->number, TRUE);
  if (self->audio)
    gst_pad_link_full (srcpad, self->audio, GST_PAD_LINK_CHECK_NOTHING);
}

static void
add_decoder (GstDissolveSinkPad *self, GThreadPool *pool)
{
  const GstDissolveDecoderParams params = { GST_PAD_NAME (self), pool,
    wants_audio, is_ending, link_audio, self };
  GstElement *decoder = GST_ELEMENT (gst_dissolve_decoder_new (&params));

  self->decoder = gst_object_ref (GST_DISSOLVE_DECODER (decoder));
  /* Until the decoder is linked, it would make the bin's state change fail. */
  gst_element_set_locked_state (decoder, TRUE);
  gst_bin_add (GST_BIN (self->bin), decoder);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self), decoder->sinkpads->data);
  gst_element_link_pads_full (
      decoder, "video", self->import, "sink", GST_PAD_LINK_CHECK_NOTHING);
  set_hooks (self, pool != NULL);
  gst_element_set_state (decoder, GST_STATE_PAUSED);
  gst_element_set_locked_state (decoder, FALSE);
  gst_dissolve_decoder_start (self->decoder);
}

static void
remove_element (GstDissolveSinkPad *self, GstElement *element)
{
  gst_element_set_locked_state (element, TRUE);
  gst_element_set_state (element, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (self->bin), element);
  gst_object_unref (element);
}

static void
remove_decoder (GstDissolveSinkPad *self)
{
  if (self->decoder)
    remove_element (self, GST_ELEMENT (g_steal_pointer (&self->decoder)));
  if (self->audio)
    gst_dissolve_mixer_remove_pad (
        stream_of (self), g_steal_pointer (&self->audio));
}

static gboolean
has_raw_video (const GstCaps *caps)
{
  for (guint i = 0; i < gst_caps_get_size (caps); i++)
    if (gst_structure_has_name (
            gst_caps_get_structure (caps, i), "video/x-raw"))
      return TRUE;
  return FALSE;
}

void
gst_dissolve_sink_pad_stop (GstDissolveSinkPad *self)
{
  g_mutex_lock (&self->lock);
  g_atomic_int_set (&self->is_stopping, TRUE);
  g_mutex_unlock (&self->lock);
}

void
gst_dissolve_sink_pad_reset (GstDissolveSinkPad *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  if (!self->import)
    return;
  set_hooks (self, FALSE);
  remove_decoder (self);
  gst_ghost_pad_set_target (GST_GHOST_PAD (self), self->import->sinkpads->data);
  self->is_routed = FALSE;
  g_atomic_int_set (&self->is_switching, FALSE);
  g_atomic_int_set (&self->is_stopping, FALSE);
}

void
gst_dissolve_sink_pad_release (GstDissolveSinkPad *self)
{
  gst_dissolve_sink_pad_stop (self);
  /* This frees the threads that wait in the transition. */
  gst_element_release_request_pad (self->bin->effect, self->inner);
  gst_pad_set_active (GST_PAD (self), FALSE);

  g_mutex_lock (&self->lock);
  remove_decoder (self);
  remove_element (self, g_steal_pointer (&self->import));
  g_mutex_unlock (&self->lock);
}

/* Not on upstream's thread, which this stops. Each pad on the way is inactive
 * for a moment, so no element may change state meanwhile: a bin that is still
 * starting would activate its pad for pushing again. */
static void
switch_to_pulling (GstElement *bin, gpointer pad)
{
  GstDissolveSinkPad *self = pad;
  gboolean is_running = FALSE;
  G_GNUC_UNUSED g_autoptr (GPtrArray) locked =
      gst_dissolve_lock_upstream (pad, &is_running);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&self->lock);

  if (self->decoder || !g_atomic_int_get (&self->is_switching) ||
      g_atomic_int_get (&self->is_stopping))
    return;
  if (is_running) {
    add_decoder (self, self->decoder_pool);
  } else {
    self->is_routed = FALSE;
    g_atomic_int_set (&self->is_switching, FALSE);
  }
}

/* Call this once upstream has nothing more to push: after a refused buffer, or
 * an EOS. Pushing on a pad that is in pull mode gives a critical warning. */
static void
switch_later (GstDissolveSinkPad *self)
{
  gst_element_call_async (GST_ELEMENT (self->bin), switch_to_pulling,
      gst_object_ref (self), gst_object_unref);
}

/* Only a file that is pulled can be closed and opened again. Many demuxers also
 * seek well only then. */
static gboolean
can_pull (GstDissolveSinkPad *self)
{
  g_autoptr (GstQuery) query = gst_query_new_scheduling ();

  return gst_pad_peer_query (GST_PAD (self), query) &&
      gst_query_has_scheduling_mode_with_flags (
          query, GST_PAD_MODE_PULL, GST_SCHEDULING_FLAG_SEEKABLE);
}

static GstFlowReturn
sink_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveSinkPad *self = GST_DISSOLVE_SINK_PAD (pad);

  if (g_atomic_int_get (&self->is_switching)) {
    gst_buffer_unref (buffer);
    switch_later (self);
    return GST_FLOW_FLUSHING;
  }

  const GstFlowReturn flow = gst_proxy_pad_chain_default (pad, parent, buffer);
  /* A release unlinks the transition first, which is no error of upstream's. */
  return g_atomic_int_get (&self->is_stopping) ? GST_FLOW_FLUSHING : flow;
}

/* A file's bytes have no caps, so their segment comes first. An empty file has
 * only its EOS. */
static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveSinkPad *self = GST_DISSOLVE_SINK_PAD (pad);
  const GstEventType type = GST_EVENT_TYPE (event);
  GstCaps *caps = NULL;

  if (type == GST_EVENT_CAPS)
    gst_event_parse_caps (event, &caps);
  if (!self->is_routed &&
      (caps || type == GST_EVENT_SEGMENT || type == GST_EVENT_EOS)) {
    if (caps && has_raw_video (caps)) {
      self->is_routed = TRUE;
    } else if (can_pull (self)) {
      self->is_routed = TRUE;
      g_atomic_int_set (&self->is_switching, TRUE);
    } else if (type != GST_EVENT_EOS) {
      self->is_routed = TRUE;
      add_decoder (self, NULL);
    }
  }
  if (!g_atomic_int_get (&self->is_switching))
    return gst_pad_event_default (pad, parent, event) ||
        g_atomic_int_get (&self->is_stopping);
  if (type == GST_EVENT_EOS)
    switch_later (self);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  g_autoptr (GstCaps) any = gst_caps_new_any ();
  GstCaps *caps = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS)
    gst_query_parse_caps (query, &caps);
  else if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS)
    gst_query_parse_accept_caps (query, &caps);
  else
    return gst_pad_query_default (pad, parent, query);

  if (GST_DISSOLVE_SINK_PAD (pad)->is_routed || (caps && has_raw_video (caps)))
    return gst_pad_query_default (pad, parent, query);
  /* Anything else may be for a decoder. */
  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS)
    gst_query_set_caps_result (query, caps ? caps : any);
  else
    gst_query_set_accept_caps_result (query, TRUE);
  return TRUE;
}

/* The GL element tells the application of a pad that stays unlinked. */
static void
on_linked (GstDissolveSinkPad *self)
{
  if (self->import)
    gst_pad_link_full (
        self->import->srcpads->data, self->inner, GST_PAD_LINK_CHECK_NOTHING);
}

static void
on_unlinked (GstDissolveSinkPad *self)
{
  if (self->import)
    gst_pad_unlink (self->import->srcpads->data, self->inner);
}

static void
on_buffer_consumed (GstDissolveSinkPad *self, GstBuffer *buffer)
{
  const GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (buffer);

  g_signal_emit_by_name (self, "buffer-consumed", meta ? meta->frame : buffer);
}

static void
gst_dissolve_sink_pad_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstDissolveSinkPad *self = GST_DISSOLVE_SINK_PAD (object);

  if (id == PROP_VOLUME) {
    GST_OBJECT_LOCK (self);
    self->volume = g_value_get_double (value);
    GST_OBJECT_UNLOCK (self);
  } else if (self->inner) {
    g_object_set_property (G_OBJECT (self->inner), pspec->name, value);
  }
}

static void
gst_dissolve_sink_pad_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstDissolveSinkPad *self = GST_DISSOLVE_SINK_PAD (object);

  if (id == PROP_VOLUME) {
    GST_OBJECT_LOCK (self);
    g_value_set_double (value, self->volume);
    GST_OBJECT_UNLOCK (self);
  } else if (self->inner) {
    g_object_get_property (G_OBJECT (self->inner), pspec->name, value);
  }
}

static void
gst_dissolve_sink_pad_finalize (GObject *object)
{
  GstDissolveSinkPad *self = GST_DISSOLVE_SINK_PAD (object);

  gst_clear_object (&self->inner);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_dissolve_sink_pad_class_init (GstDissolveSinkPadClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_dissolve_sink_pad_set_property;
  object_class->get_property = gst_dissolve_sink_pad_get_property;
  object_class->finalize = gst_dissolve_sink_pad_finalize;

  gst_gl_dissolve_pad_install_properties (object_class);
  g_object_class_install_property (object_class, PROP_VOLUME,
      g_param_spec_double ("volume", "Volume", "Gain of the input's audio", 0,
          MAX_VOLUME, 1,
          G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING | GST_PARAM_CONTROLLABLE));
}

static void
gst_dissolve_sink_pad_init (GstDissolveSinkPad *self)
{
  g_mutex_init (&self->lock);
}

GstPad *
gst_dissolve_sink_pad_new (GstDissolveBin *bin, GstPadTemplate *template,
    GstPad *inner, GThreadPool *decoder_pool)
{
  GstDissolveSinkPad *self =
      g_object_new (GST_TYPE_DISSOLVE_SINK_PAD, "name", GST_PAD_NAME (inner),
          "direction", GST_PAD_SINK, "template", template, NULL);
  const gchar *digits = strchr (GST_PAD_NAME (inner), '_');

  self->bin = bin;
  self->decoder_pool = decoder_pool;
  self->inner = gst_object_ref (inner);
  self->number = digits ? g_ascii_strtoll (digits + 1, NULL, 10)
                        : GST_DISSOLVE_UPLOAD_MATTE;
  self->import = gst_object_ref (gst_dissolve_import_new (
      gst_dissolve_upload_new (bin->effect, bin->download, self->number)));
  gst_bin_add (GST_BIN (bin), self->import);
  gst_dissolve_sink_pad_reset (self);
  gst_element_sync_state_with_parent (self->import);
  if (digits)
    gst_dissolve_mixer_connect (stream_of (self), (guint) self->number);

  gst_pad_set_chain_function (GST_PAD (self), sink_chain);
  gst_pad_set_event_function (GST_PAD (self), sink_event);
  gst_pad_set_query_function (GST_PAD (self), sink_query);
  g_signal_connect (self, "linked", G_CALLBACK (on_linked), NULL);
  g_signal_connect (self, "unlinked", G_CALLBACK (on_unlinked), NULL);
  g_signal_connect_object (inner, "buffer-consumed",
      G_CALLBACK (on_buffer_consumed), self, G_CONNECT_SWAPPED);
  return GST_PAD (self);
}
