/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "encoder.h"

#include "chain.h"
#include "report.h"

/* This table chooses no encoder. It says how to ask one for a quality at which
 * sparks and smoke survive, and what it really delays sound by. */
static const struct
{
  const gchar *factory;
  const gchar *settings;
  gint priming;
} tunings[] = {
  { "x264enc",
      .settings =
          "pass=qual quantizer=18 vbv-buf-capacity=0 speed-preset=veryfast" },
  { "x265enc", .settings = "option-string=crf=18 speed-preset=veryfast" },
  { "vp9enc",
      .settings =
          "end-usage=q cq-level=16 deadline=1 cpu-used=6 row-mt=true threads=16 "
          "lag-in-frames=0 keyframe-mode=disabled keyframe-max-dist=120" },
  { "avenc_prores", .settings = "threads=auto" },
  { "voaacenc", .priming = 1600 },
};

static GstElement *
make_best (const Codec *codec, const GstCaps *raw)
{
  g_autoptr (GstCaps) coded = gst_caps_from_string (codec->caps);
  GList *factories =
      g_list_sort (gst_element_factory_list_get_elements (codec->formats
                           ? GST_ELEMENT_FACTORY_TYPE_VIDEO_ENCODER
                           : GST_ELEMENT_FACTORY_TYPE_AUDIO_ENCODER,
                       GST_RANK_NONE),
          gst_plugin_feature_rank_compare_func);
  GstElement *encoder = NULL;

  /* The parser changes that. */
  gst_structure_remove_field (
      gst_caps_get_structure (coded, 0), "stream-format");
  for (GList *link = factories; link && !encoder; link = link->next) {
    if (!gst_element_factory_can_src_any_caps (link->data, coded) ||
        !gst_element_factory_can_sink_any_caps (link->data, raw))
      continue;

    /* One for a GPU is listed even if that is gone. */
    encoder = gst_element_factory_create (link->data, NULL);
    if (encoder &&
        gst_element_set_state (encoder, GST_STATE_READY) ==
            GST_STATE_CHANGE_FAILURE)
      gst_clear_object (&encoder);
  }
  gst_plugin_feature_list_free (factories);
  return encoder;
}

/* Some count in bits and some in kilobits, and only the blurb says which. */
static void
set_bitrate (GstElement *encoder, guint64 bitrate)
{
  GParamSpec *pspec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (encoder), "bitrate");
  if (!pspec)
    return;

  g_autofree gchar *blurb =
      g_ascii_strdown (g_param_spec_get_blurb (pspec), -1);
  g_auto (GValue) wanted = G_VALUE_INIT, value = G_VALUE_INIT;

  g_value_set_int (g_value_init (&wanted, G_TYPE_INT),
      (gint) MIN (strstr (blurb, "kb") ? bitrate / 1000 : bitrate, G_MAXINT));
  if (g_param_value_convert (
          pspec, &wanted, g_value_init (&value, pspec->value_type), FALSE))
    g_object_set_property (G_OBJECT (encoder), pspec->name, &value);
}

static void
apply_settings (GstElement *encoder, const gchar *settings)
{
  g_auto (GStrv) words = g_strsplit (settings, " ", -1);

  for (gchar **word = words; *word; word++) {
    g_auto (GStrv) pair = g_strsplit (*word, "=", 2);

    gst_util_set_object_arg (G_OBJECT (encoder), pair[0], pair[1]);
  }
}

Encoder
encoder_add (GstElement *bin, GstElement *after, const Codec *codec,
    GstCaps *raw, guint64 bitrate)
{
  GstElement *element = make_best (codec, raw);
  g_autoptr (GstCaps) coded = gst_caps_from_string (codec->caps);
  Encoder encoder = { .priming = codec->priming };
  const gchar *settings = NULL;

  if (!element)
    fail (NULL, "GStreamer has no %s encoder installed that takes %s",
        codec->name, gst_caps_to_string (raw));

  const gchar *name = GST_OBJECT_NAME (gst_element_get_factory (element));
  for (gsize i = 0; i < G_N_ELEMENTS (tunings); i++)
    if (g_str_equal (tunings[i].factory, name)) {
      settings = tunings[i].settings;
      encoder.priming = tunings[i].priming;
    }
  if (settings)
    apply_settings (element, settings);
  else
    set_bitrate (element, bitrate);

  GstElement *last = chain_add (
      bin, after, codec->formats ? "videoconvert" : "audioconvert", NULL);
  last = chain_add (bin, last, "capsfilter", "caps", raw, NULL);
  last = chain_append (bin, last, element);
  if (codec->parser)
    last = chain_add (bin, last, codec->parser, NULL);
  encoder.last = chain_add (bin, last, "capsfilter", "caps", coded, NULL);
  return encoder;
}
