/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "alpha-webm.h"

#include <gst/base/base.h>

#include "report.h"
#include "webm.h"

enum
{
  COLOR_INPUT,
  ALPHA_INPUT,
  SOUND_INPUT
};

G_DECLARE_FINAL_TYPE (AlphaWebm, alpha_webm, ALPHA, WEBM, GstAggregator)

struct _AlphaWebm
{
  GstAggregator parent;

  const Target *target;
  Webm *webm;
};

G_DEFINE_TYPE (AlphaWebm, alpha_webm, GST_TYPE_AGGREGATOR);

static GstAggregatorPad *
input (GstAggregator *aggregator, guint which)
{
  return g_list_nth_data (GST_ELEMENT (aggregator)->sinkpads, which);
}

static GBytes *
get_opus_head (GstAggregatorPad *sound)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (GST_PAD (sound));
  const GValue *headers = gst_structure_get_value (
      gst_caps_get_structure (caps, 0), "streamheader");
  gpointer data = NULL;
  gsize size = 0;

  if (!headers)
    fail (NULL, "the Opus encoder gives no header");
  gst_buffer_extract_dup (
      gst_value_get_buffer (gst_value_array_get_value (headers, 0)), 0,
      G_MAXSSIZE, &data, &size);
  return g_bytes_new_take (data, size);
}

static GstFlowReturn
push (GstAggregator *aggregator, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  return g_bytes_get_size (bytes) > 0
      ? gst_aggregator_finish_buffer (
            aggregator, gst_buffer_new_wrapped_bytes (bytes))
      : GST_FLOW_OK;
}

static void
go_to_start (GstAggregator *aggregator)
{
  GstSegment segment;

  gst_segment_init (&segment, GST_FORMAT_BYTES);
  gst_aggregator_update_segment (aggregator, &segment);
}

static GstFlowReturn
finish (GstAggregator *aggregator, Webm *webm)
{
  g_autoptr (GBytes) header = webm_finish (webm);
  GstFlowReturn flow = push (aggregator, webm_take (webm));

  if (flow != GST_FLOW_OK)
    return flow;
  go_to_start (aggregator);
  flow = push (aggregator, g_steal_pointer (&header));
  return flow == GST_FLOW_OK ? GST_FLOW_EOS : flow;
}

/* Every input has a buffer here, unless it has ended. */
static GstFlowReturn
alpha_webm_aggregate (GstAggregator *aggregator, gboolean timeout)
{
  AlphaWebm *self = ALPHA_WEBM (aggregator);
  GstAggregatorPad *sound = input (aggregator, SOUND_INPUT);
  g_autoptr (GstBuffer) color =
      gst_aggregator_pad_peek_buffer (input (aggregator, COLOR_INPUT));
  g_autoptr (GstBuffer) packet =
      sound ? gst_aggregator_pad_peek_buffer (sound) : NULL;

  if (!self->webm) {
    g_autoptr (GBytes) opus_head = sound ? get_opus_head (sound) : NULL;

    self->webm = webm_new (self->target, opus_head);
    go_to_start (aggregator);
  }

  if (color && (!packet || GST_BUFFER_PTS (color) <= GST_BUFFER_PTS (packet))) {
    g_autoptr (GstBuffer) alpha =
        gst_aggregator_pad_pop_buffer (input (aggregator, ALPHA_INPUT));

    if (!alpha || GST_BUFFER_PTS (alpha) != GST_BUFFER_PTS (color))
      fail (NULL, "the VP9 encoder has dropped a frame");
    webm_add_frame (self->webm, color, alpha);
    gst_aggregator_pad_drop_buffer (input (aggregator, COLOR_INPUT));
  } else if (packet) {
    if (!GST_BUFFER_FLAG_IS_SET (packet, GST_BUFFER_FLAG_HEADER))
      webm_add_sound (self->webm, packet);
    gst_aggregator_pad_drop_buffer (sound);
  } else {
    return finish (aggregator, self->webm);
  }
  return push (aggregator, webm_take (self->webm));
}

static void
alpha_webm_finalize (GObject *object)
{
  g_clear_pointer (&ALPHA_WEBM (object)->webm, webm_free);
  G_OBJECT_CLASS (alpha_webm_parent_class)->finalize (object);
}

static void
alpha_webm_class_init (AlphaWebmClass *klass)
{
  static GstStaticPadTemplate sink =
      GST_STATIC_PAD_TEMPLATE ("sink_%u", GST_PAD_SINK, GST_PAD_REQUEST,
          GST_STATIC_CAPS ("video/x-vp9; audio/x-opus"));
  static GstStaticPadTemplate src = GST_STATIC_PAD_TEMPLATE (
      "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/webm"));

  gst_element_class_add_static_pad_template_with_gtype (
      GST_ELEMENT_CLASS (klass), &sink, GST_TYPE_AGGREGATOR_PAD);
  gst_element_class_add_static_pad_template_with_gtype (
      GST_ELEMENT_CLASS (klass), &src, GST_TYPE_AGGREGATOR_PAD);
  GST_AGGREGATOR_CLASS (klass)->aggregate = alpha_webm_aggregate;
  G_OBJECT_CLASS (klass)->finalize = alpha_webm_finalize;
}

static void
alpha_webm_init (AlphaWebm *self)
{
}

GstElement *
alpha_webm_new (const Target *target)
{
  AlphaWebm *self = g_object_new (alpha_webm_get_type (), NULL);

  self->target = target;
  return GST_ELEMENT (self);
}
