/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-dissolvetransition
 * @title: dissolvetransition
 * @see_also: dissolve, gldissolvetransition
 *
 * Burns from each input into the next, and crossfades their audio. This bin
 * wraps #gldissolvetransition, and has its properties, actions and messages. It
 * needs no display.
 *
 * A `sink_%u` pad takes raw video in any format and memory, or the bytes of a
 * video or an image, which it decodes. An `audio_%u` pad takes raw audio for
 * the video of the same number. Either of the outputs `video` and `audio` may
 * stay unlinked.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 dissolvetransition name=t look=paper dissolve-out=1 \
 *     filesrc location=a.mp4 ! t.  filesrc location=photo.jpg ! t. \
 *     t.video ! autovideosink  t.audio ! autoaudiosink
 * ]| A clip burns into a photo, which shows for four seconds.
 */

#include "gstdissolvetransition.h"

#include "bin/input/decoder.h"
#include "bin/input/sink-pad.h"
#include "bin/video/downstream.h"
#include "transition/stream/eos-listener.h"
#include "transition/stream/mixer.h"
#include "transition/stream/properties.h"

#define AUDIO_PAD_PREFIX "audio_"

/* One thread makes both outputs, so neither may wait for the other's sink. A
 * video encoder holds up to 250 frames back, and a muxer then holds up as many
 * buffers of audio. An audio encoder or sink needs a fraction of a second. */
#define AUDIO_QUEUE_BUFFERS 400
#define VIDEO_QUEUE_TIME (GST_SECOND / 2)

struct _GstDissolveTransition
{
  GstDissolveBin parent;

  GstPad *video_pad, *audio_pad;
  GstElement *video_queue;
  GThreadPool *decoder_pool;
  const gchar *missing_element;
};

#define gst_dissolve_transition_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (GstDissolveTransition, gst_dissolve_transition,
    GST_TYPE_DISSOLVE_BIN,
    G_IMPLEMENT_INTERFACE (
        GST_TYPE_CHILD_PROXY, gst_dissolve_transition_child_proxy_init));
GST_ELEMENT_REGISTER_DEFINE (dissolvetransition, "dissolvetransition",
    GST_RANK_NONE, GST_TYPE_DISSOLVE_TRANSITION);

static GstPad *
request_audio_pad (
    GstElement *element, GstPadTemplate *template, const gchar *name)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);
  GstPad *target = NULL;
  guint64 number = 0;

  if (!name || g_str_equal (name, GST_PAD_TEMPLATE_NAME_TEMPLATE (template)))
    while (!target)
      target = gst_dissolve_mixer_add_pad (stream, (guint) number++, FALSE);
  else if (g_str_has_prefix (name, AUDIO_PAD_PREFIX) &&
      g_ascii_string_to_unsigned (
          name + strlen (AUDIO_PAD_PREFIX), 10, 0, G_MAXINT, &number, NULL))
    target = gst_dissolve_mixer_add_pad (stream, (guint) number, FALSE);
  return target ? gst_ghost_pad_new_from_template (
                      GST_PAD_NAME (target), target, template)
                : NULL;
}

static GstPad *
request_video_pad (
    GstElement *element, GstPadTemplate *template, const gchar *name)
{
  GstDissolveBin *bin = GST_DISSOLVE_BIN (element);
  g_autoptr (GstPad) inner = gst_element_request_pad (bin->effect,
      gst_element_get_pad_template (
          bin->effect, GST_PAD_TEMPLATE_NAME_TEMPLATE (template)),
      name, NULL);

  return inner ? gst_dissolve_sink_pad_new (bin, template, inner,
                     GST_DISSOLVE_TRANSITION (element)->decoder_pool)
               : NULL;
}

static GstPad *
gst_dissolve_transition_request_new_pad (GstElement *element,
    GstPadTemplate *template, const gchar *name, const GstCaps *caps)
{
  GstPad *pad = g_str_has_prefix (
                    GST_PAD_TEMPLATE_NAME_TEMPLATE (template), AUDIO_PAD_PREFIX)
      ? request_audio_pad (element, template, name)
      : request_video_pad (element, template, name);

  if (pad) {
    gst_element_add_pad (element, pad);
    gst_child_proxy_child_added (
        GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));
  }
  return pad;
}

static void
gst_dissolve_transition_release_pad (GstElement *element, GstPad *pad)
{
  gst_child_proxy_child_removed (
      GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));
  if (GST_IS_DISSOLVE_SINK_PAD (pad)) {
    gst_dissolve_sink_pad_release (GST_DISSOLVE_SINK_PAD (pad));
  } else {
    g_autoptr (GstPad) target = gst_ghost_pad_get_target (GST_GHOST_PAD (pad));

    gst_dissolve_mixer_remove_pad (gst_dissolve_stream_of (element), target);
    gst_pad_set_active (pad, FALSE);
  }
  gst_element_remove_pad (element, pad);
}

static gboolean
stop_pad (GstElement *element, GstPad *pad, gpointer unused)
{
  if (GST_IS_DISSOLVE_SINK_PAD (pad))
    gst_dissolve_sink_pad_stop (GST_DISSOLVE_SINK_PAD (pad));
  return TRUE;
}

static gboolean
reset_pad (GstElement *element, GstPad *pad, gpointer unused)
{
  if (GST_IS_DISSOLVE_SINK_PAD (pad))
    gst_dissolve_sink_pad_reset (GST_DISSOLVE_SINK_PAD (pad));
  return TRUE;
}

static GstStateChangeReturn
gst_dissolve_transition_change_state (
    GstElement *element, GstStateChange transition)
{
  const gchar *missing = GST_DISSOLVE_TRANSITION (element)->missing_element;

  if (missing && transition == GST_STATE_CHANGE_NULL_TO_READY) {
    GST_ELEMENT_ERROR (element, CORE, MISSING_PLUGIN,
        ("GStreamer's %s element is not installed", missing), (NULL));
    return GST_STATE_CHANGE_FAILURE;
  }
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    gst_element_foreach_sink_pad (element, stop_pad, NULL);

  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  /* An EOS would otherwise look like the end of a file that is being opened. */
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      result != GST_STATE_CHANGE_FAILURE)
    gst_dissolve_eos_listener_attach (gst_dissolve_stream_of (element));
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    gst_element_foreach_sink_pad (element, reset_pad, NULL);
  return result;
}

/* An output may be unlinked while the other one is linked. */
static GstFlowReturn
output_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveTransition *self = gst_pad_get_element_private (pad);
  const GstFlowReturn flow = gst_proxy_pad_chain_default (pad, parent, buffer);

  return flow == GST_FLOW_NOT_LINKED &&
          (gst_pad_is_linked (self->video_pad) ||
              gst_pad_is_linked (self->audio_pad))
      ? GST_FLOW_OK
      : flow;
}

static void
allow_unlinked (GstDissolveTransition *self, GstPad *pad)
{
  g_autoptr (GstPad) internal =
      GST_PAD (gst_proxy_pad_get_internal (GST_PROXY_PAD (pad)));

  gst_pad_set_element_private (internal, self);
  gst_pad_set_chain_function (internal, output_chain);
}

static void
on_audio_link_changed (GstDissolveTransition *self)
{
  const gboolean has_audio = gst_pad_is_linked (self->audio_pad);

  g_object_set (self->video_queue, "max-size-buffers", has_audio ? 0 : 1, NULL);
  gst_dissolve_mixer_set_enabled (gst_dissolve_stream_of (self), has_audio);
}

/* Adds an element after `last`, and returns it. If it is missing, the bin fails
 * when it starts. */
static GstElement *
append (GstDissolveTransition *self, GstElement *last, const gchar *factory,
    const gchar *property, ...)
{
  va_list arguments;

  va_start (arguments, property);
  GstElement *element =
      gst_element_factory_make_valist (factory, property, arguments);
  va_end (arguments);

  if (!element) {
    self->missing_element = factory;
    return last;
  }
  gst_bin_add (GST_BIN (self), element);
  gst_element_link_pads_full (
      last, "src", element, "sink", GST_PAD_LINK_CHECK_NOTHING);
  return element;
}

static void
add_outputs (GstDissolveTransition *self)
{
  GstElement *element = GST_ELEMENT (self);
  GstElement *audio = gst_dissolve_mixer_new (gst_dissolve_stream_of (self));

  self->video_queue =
      append (self, GST_ELEMENT (GST_DISSOLVE_BIN (self)->download), "queue",
          "max-size-buffers", 1, "max-size-bytes", 0, "max-size-time",
          (guint64) VIDEO_QUEUE_TIME, "silent", TRUE, NULL);
  self->video_pad = gst_dissolve_bin_add_video_pad (
      GST_DISSOLVE_BIN (self), "video", self->video_queue);

  gst_bin_add (GST_BIN (self), audio);
  audio = append (self, audio, "queue", "max-size-buffers", AUDIO_QUEUE_BUFFERS,
      "max-size-bytes", 0, "max-size-time", (guint64) 0, "silent", TRUE, NULL);
  audio = append (self, audio, "audioresample", NULL);
  /* Dither would turn silence into noise. */
  audio = append (
      self, audio, "audioconvert", "dithering", GST_AUDIO_DITHER_NONE, NULL);
  self->audio_pad = gst_ghost_pad_new_from_template ("audio",
      audio->srcpads->data, gst_element_get_pad_template (element, "audio"));
  gst_element_add_pad (element, self->audio_pad);

  allow_unlinked (self, self->video_pad);
  allow_unlinked (self, self->audio_pad);
  g_signal_connect_swapped (
      self->audio_pad, "linked", G_CALLBACK (on_audio_link_changed), self);
  g_signal_connect_swapped (
      self->audio_pad, "unlinked", G_CALLBACK (on_audio_link_changed), self);
}

/* GstBin would remove the children before the pads are released. */
static void
gst_dissolve_transition_dispose (GObject *object)
{
  GstDissolveTransition *self = GST_DISSOLVE_TRANSITION (object);
  GstElement *element = GST_ELEMENT (object);

  while (element->sinkpads)
    gst_element_release_request_pad (element, element->sinkpads->data);
  if (self->audio_pad)
    g_signal_handlers_disconnect_by_data (
        g_steal_pointer (&self->audio_pad), self);
  G_OBJECT_CLASS (parent_class)->dispose (object);
}

static void
gst_dissolve_transition_finalize (GObject *object)
{
  g_thread_pool_free (
      GST_DISSOLVE_TRANSITION (object)->decoder_pool, FALSE, TRUE);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
add_pad_templates (GstElementClass *klass)
{
  g_autoptr (GstCaps) any = gst_caps_new_any ();
  g_autoptr (GstCaps) video = gst_dissolve_caps_new_output ();
  g_autoptr (GstCaps) audio =
      gst_caps_from_string (GST_DISSOLVE_AUDIO_SINK_CAPS);

  /* First, as a link that names no pad takes the first template that fits. */
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new_with_gtype ("sink_%u", GST_PAD_SINK, GST_PAD_REQUEST,
          any, GST_TYPE_DISSOLVE_SINK_PAD));
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new (
          AUDIO_PAD_PREFIX "%u", GST_PAD_SINK, GST_PAD_REQUEST, audio));
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new_with_gtype ("matte", GST_PAD_SINK, GST_PAD_REQUEST,
          any, GST_TYPE_DISSOLVE_SINK_PAD));
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new ("video", GST_PAD_SRC, GST_PAD_ALWAYS, video));
  gst_element_class_add_pad_template (klass,
      gst_pad_template_new ("audio", GST_PAD_SRC, GST_PAD_ALWAYS, audio));
  gst_type_mark_as_plugin_api (GST_TYPE_DISSOLVE_SINK_PAD, 0);
}

static void
gst_dissolve_transition_class_init (GstDissolveTransitionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);

  object_class->dispose = gst_dissolve_transition_dispose;
  object_class->finalize = gst_dissolve_transition_finalize;
  gst_dissolve_transition_install_properties (object_class);
  gst_dissolve_bin_class_set_defaults (object_class);

  gst_element_class_set_static_metadata (element_class,
      "Dissolve and burn transition bin", "Filter/Editor/Video/Compositor/Bin",
      "Burns from each file or video into the next, and crossfades their audio",
      "The gst-dissolve authors");
  add_pad_templates (element_class);

  element_class->request_new_pad = gst_dissolve_transition_request_new_pad;
  element_class->release_pad = gst_dissolve_transition_release_pad;
  element_class->change_state = gst_dissolve_transition_change_state;
}

static void
gst_dissolve_transition_init (GstDissolveTransition *self)
{
  GstDissolveBin *bin = GST_DISSOLVE_BIN (self);

  gst_dissolve_bin_set_effect (bin, FALSE);
  gst_dissolve_stream_share (
      gst_dissolve_stream_of (bin->effect), GST_ELEMENT (self));
  self->decoder_pool = gst_dissolve_decoder_pool_new ();
  add_outputs (self);
}
