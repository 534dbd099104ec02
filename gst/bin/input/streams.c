/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "streams.h"

#include "image-decoder.h"

/* decodebin queues more than a few buffers of one stream only while another has
 * none. The default limit is too low for the audio of a high-rate file. */
#define MAX_QUEUED_BYTES (64 << 20)

/* Of GstAutoplugSelectResult, which no header declares. */
#define AUTOPLUG_TRY 0
#define AUTOPLUG_EXPOSE 1

#define HAS_CONTAINER "has-container"
#define IS_IMAGE "is-image"
#define IMAGE_DECODER "image-decoder"

static gint
skip_audio_decoders (GstElement *decodebin, GstPad *pad, GstCaps *caps,
    GstElementFactory *factory)
{
  return gst_element_factory_list_is_type (factory,
             GST_ELEMENT_FACTORY_TYPE_DECODER |
                 GST_ELEMENT_FACTORY_TYPE_MEDIA_AUDIO)
      ? AUTOPLUG_EXPOSE
      : AUTOPLUG_TRY;
}

/* So that a hardware decoder outputs GL memory from its first frame. */
static gboolean
answer_decoder (GstElement *decodebin, GstPad *pad, GstElement *element,
    GstQuery *query, GstPad *video_pad)
{
  GstElementFactory *factory = gst_element_get_factory (element);

  return (GST_QUERY_TYPE (query) == GST_QUERY_CAPS ||
             GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT) &&
      factory &&
      gst_element_factory_list_is_type (factory,
          GST_ELEMENT_FACTORY_TYPE_DECODER |
              GST_ELEMENT_FACTORY_TYPE_MEDIA_VIDEO) &&
      gst_pad_peer_query (video_pad, query);
}

static const gchar *
kind_of (const GstCaps *caps)
{
  const gchar *name = gst_structure_get_name (gst_caps_get_structure (caps, 0));

  if (g_str_has_prefix (name, "audio/"))
    return "audio";
  return g_str_has_prefix (name, "video/") || g_str_has_prefix (name, "image/")
      ? "video"
      : "other";
}

static void
note_unknown (GstElement *decodebin, GstPad *pad, GstCaps *caps)
{
  if (gst_caps_get_size (caps) > 0)
    g_object_set_data (G_OBJECT (decodebin), kind_of (caps),
        (gpointer) g_intern_string (
            gst_structure_get_name (gst_caps_get_structure (caps, 0))));
}

/* A container, or a camera, gives its pictures a frame rate. */
static gboolean
leave_images (GstElement *decodebin, GstPad *pad, GstCaps *caps)
{
  const GstStructure *structure =
      gst_caps_get_size (caps) > 0 ? gst_caps_get_structure (caps, 0) : NULL;

  if (!structure || gst_structure_has_field (structure, "framerate") ||
      !g_str_has_prefix (gst_structure_get_name (structure), "image/") ||
      g_object_get_data (G_OBJECT (decodebin), HAS_CONTAINER)) {
    g_object_set_data (G_OBJECT (decodebin), HAS_CONTAINER, decodebin);
    return TRUE;
  }
  g_object_set_data (G_OBJECT (decodebin), IS_IMAGE, decodebin);
  GstElement *decoder =
      gst_dissolve_image_decoder_new (gst_structure_get_name (structure));
  if (!decoder)
    return TRUE;
  gst_bin_add (GST_BIN (GST_ELEMENT_PARENT (decodebin)), decoder);
  g_object_set_data (G_OBJECT (decodebin), IMAGE_DECODER, decoder);
  return FALSE;
}

gboolean
gst_dissolve_decodebin_is_image (GstElement *decodebin)
{
  return g_object_get_data (G_OBJECT (decodebin), IS_IMAGE) != NULL;
}

GstElement *
gst_dissolve_decodebin_new (GstPad *video_pad, gboolean decodes_audio)
{
  GstElement *decodebin = gst_element_factory_make_full (
      "decodebin", "max-size-bytes", MAX_QUEUED_BYTES, NULL);

  if (!decodebin)
    return NULL;
  if (!decodes_audio)
    g_signal_connect (
        decodebin, "autoplug-select", G_CALLBACK (skip_audio_decoders), NULL);
  g_signal_connect (
      decodebin, "autoplug-query", G_CALLBACK (answer_decoder), video_pad);
  g_signal_connect (
      decodebin, "autoplug-continue", G_CALLBACK (leave_images), NULL);
  g_signal_connect (decodebin, "unknown-type", G_CALLBACK (note_unknown), NULL);
  return decodebin;
}

static gboolean
is_default (GstPad *pad)
{
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_STREAM_START, 0);
  GstStreamFlags flags = GST_STREAM_FLAG_NONE;

  if (event)
    gst_event_parse_stream_flags (event, &flags);
  return (flags & GST_STREAM_FLAG_SELECT) != 0;
}

typedef struct
{
  const gchar *media_type;
  GstPad *best;
} Choice;

static gboolean
consider_pad (GstElement *decodebin, GstPad *pad, gpointer data)
{
  Choice *choice = data;
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);

  if (!caps)
    caps = gst_pad_query_caps (pad, NULL);
  if (gst_caps_get_size (caps) > 0 &&
      gst_structure_has_name (
          gst_caps_get_structure (caps, 0), choice->media_type) &&
      (!choice->best || (is_default (pad) && !is_default (choice->best))))
    gst_object_replace ((GstObject **) &choice->best, GST_OBJECT (pad));
  return TRUE;
}

static GstPad *
link_image_decoder (GstElement *decodebin, GstElement *decoder)
{
  gst_pad_link_full (decodebin->srcpads->data, decoder->sinkpads->data,
      GST_PAD_LINK_CHECK_NOTHING);
  gst_element_set_state (decoder, GST_STATE_PAUSED);
  return gst_element_get_static_pad (decoder, "src");
}

GstPad *
gst_dissolve_decodebin_choose_pad (GstElement *decodebin, const gchar *type)
{
  g_autofree gchar *media_type = g_strconcat (type, "/x-raw", NULL);
  GstElement *decoder = g_object_get_data (G_OBJECT (decodebin), IMAGE_DECODER);
  Choice choice = { media_type, NULL };

  if (decoder && g_str_equal (type, "video"))
    return link_image_decoder (decodebin, decoder);
  gst_element_foreach_src_pad (decodebin, consider_pad, &choice);
  return choice.best;
}

const gchar *
gst_dissolve_decodebin_find_unknown (GstElement *decodebin, const gchar *type)
{
  return g_object_get_data (G_OBJECT (decodebin), type);
}
