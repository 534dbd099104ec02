/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "query.h"

#include "debug.h"
#include "formats.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

/* The first structure's format, or NULL if that is not fixed. */
static const gchar *
first_format (const GstCaps *caps)
{
  return gst_caps_get_size (caps) > 0
      ? gst_structure_get_string (gst_caps_get_structure (caps, 0), "format")
      : NULL;
}

/* On GStreamer 1.22, glupload offers RGBA for any input, although it can
 * convert only a dmabuf. That structure has a single texture target. For video
 * that is RGBA already, it offers a list. */
static gboolean
is_not_dmabuf_import (
    GstCapsFeatures *features, GstStructure *structure, gpointer unused)
{
  const gchar *format = gst_structure_get_string (structure, "format");

  return g_strcmp0 (format, "RGBA") != 0 ||
      !gst_structure_get_string (structure, "texture-target");
}

static gboolean
offers_any_of (const GstCaps *filter, const GstCaps *caps)
{
  g_autoptr (GstCaps) offered = gst_caps_copy (filter);

  gst_caps_filter_and_map_in_place (offered, is_not_dmabuf_import, NULL);
  return gst_caps_can_intersect (offered, caps);
}

void
gst_dissolve_caps_query_prefer_alpha (GstQuery *query)
{
  g_autoptr (GstCaps) formats = gst_dissolve_formats_get_caps_with_metas (
      NULL, GST_DISSOLVE_FORMATS_WITH_ALPHA);
  GstCaps *filter = NULL, *answer = NULL;

  gst_query_parse_caps (query, &filter);
  gst_query_parse_caps_result (query, &answer);

  g_autoptr (GstCaps) result =
      gst_caps_intersect_full (answer, formats, GST_CAPS_INTERSECT_FIRST);

  /* A converter ignores the order, so it must not see the other formats.
   * Without a converter, RGBA must not come first, or glupload would try to
   * import. */
  if (!filter)
    result = gst_caps_merge (result, gst_caps_ref (answer));
  else if (gst_caps_is_empty (result) || !offers_any_of (filter, formats))
    gst_caps_take (&result,
        gst_caps_intersect_full (filter, answer, GST_CAPS_INTERSECT_FIRST));
  gst_query_set_caps_result (query, result);
}

/* Each rank has its own structures, so checking one format is enough. */
static gboolean
is_not_last_resort (
    GstCapsFeatures *features, GstStructure *structure, gpointer unused)
{
  const GValue *format = gst_structure_get_value (structure, "format");

  if (GST_VALUE_HOLDS_LIST (format))
    format = gst_value_list_get_value (format, 0);
  return !gst_dissolve_formats_is_last_resort (g_value_get_string (format));
}

void
gst_dissolve_caps_query_hide_last_resorts (GstPad *pad, GstQuery *query)
{
  GstCaps *filter = NULL, *answer = NULL;

  gst_query_parse_caps (query, &filter);
  gst_query_parse_caps_result (query, &answer);
  /* A converter's query always has a filter. The query that checks a link has
   * none. */
  if (!filter || !answer)
    return;

  g_autoptr (GstCaps) rest = gst_caps_copy (answer);
  gst_caps_filter_and_map_in_place (rest, is_not_last_resort, NULL);
  if (gst_caps_is_empty (rest) ||
      gst_caps_get_size (rest) == gst_caps_get_size (answer))
    return;

  g_autoptr (GstCaps) upstream = gst_pad_peer_query_caps (pad, NULL);
  const gchar *native = first_format (upstream);
  if (!native || !gst_dissolve_formats_is_last_resort (native))
    gst_query_set_caps_result (query, rest);
}

static gboolean
can_take (const gchar *format, GstGLContext *context)
{
  g_autoptr (GstCaps) usable = gst_dissolve_formats_get_caps (context, FALSE);
  g_autoptr (GstCaps) offered = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, format, NULL);

  gst_caps_set_features_simple (offered, gst_caps_features_new_any ());
  return gst_caps_can_intersect (offered, usable);
}

static gchar *
describe_refusal (GstPad *pad, const gchar *format)
{
  return g_strdup_printf (
      "The %s video on %s cannot be drawn: %s. Put videoconvert before glupload",
      format, GST_PAD_NAME (pad),
      can_take (format, NULL) ? "this version of GL has no textures for it"
                              : "the element does not know that format");
}

static GQuark
refusal_quark (void)
{
  return g_quark_from_static_string ("gst-dissolve-refusal");
}

/* This probe stays until the pad gets caps or EOS. */
static GstPadProbeReturn
report_refusal_on_eos (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  const GstEventType type = GST_EVENT_TYPE (probe->data);

  if (type != GST_EVENT_CAPS && type != GST_EVENT_EOS)
    return GST_PAD_PROBE_OK;

  g_autofree gchar *refusal =
      g_object_steal_qdata (G_OBJECT (pad), refusal_quark ());
  g_autoptr (GstElement) element = gst_pad_get_parent_element (pad);
  if (type == GST_EVENT_EOS && refusal && element)
    GST_ELEMENT_ERROR (element, STREAM, FORMAT, ("%s", refusal), (NULL));
  return GST_PAD_PROBE_REMOVE;
}

static gboolean
has_one_format (
    GstCapsFeatures *features, GstStructure *structure, gpointer unused)
{
  return gst_structure_get_string (structure, "format") != NULL;
}

void
gst_dissolve_caps_query_explain_refusal (
    GstPad *pad, GstQuery *query, GstGLContext *context)
{
  GstCaps *filter = NULL;

  gst_query_parse_caps (query, &filter);
  const gchar *format = filter ? first_format (filter) : NULL;
  /* A converter would offer a list of formats. */
  if (!format || !gst_caps_foreach (filter, has_one_format, NULL) ||
      gst_pad_has_current_caps (pad) || can_take (format, context))
    return;

  g_autoptr (GstElement) element = gst_pad_get_parent_element (pad);
  gchar *refusal = describe_refusal (pad, format);

  if (element && !g_object_get_qdata (G_OBJECT (pad), refusal_quark ())) {
    /* An application may stop at upstream's error, before the stream ends. */
    GST_ELEMENT_INFO (element, STREAM, FORMAT, (NULL),
        ("Should the stream stop as not-negotiated: %s", refusal));
    gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        report_refusal_on_eos, NULL, NULL);
  }
  g_object_set_qdata_full (G_OBJECT (pad), refusal_quark (), refusal, g_free);
}
