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
can_take (const gchar *format, GstGLContext *context, gboolean needs_alpha)
{
  g_autoptr (GstCaps) usable =
      gst_dissolve_formats_get_caps (context, needs_alpha);
  g_autoptr (GstCaps) offered = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, format, NULL);

  gst_caps_set_features_simple (offered, gst_caps_features_new_any ());
  return gst_caps_can_intersect (offered, usable);
}

static gchar *
describe_refusal (GstPad *pad, const gchar *format, GstGLContext *context)
{
  const gchar *why = "the element does not know that format. Put";

  if (can_take (format, context, FALSE))
    why =
        "it has no alpha for the holes. Set an opaque background-color, or put";
  else if (can_take (format, NULL, FALSE))
    why = "this version of GL has no textures for it. Put";
  return g_strdup_printf (
      "The %s video on %s cannot be drawn: %s videoconvert before glupload",
      format, GST_PAD_NAME (pad), why);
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
    GstPad *pad, GstQuery *query, GstGLContext *context, gboolean needs_alpha)
{
  GstCaps *filter = NULL;

  gst_query_parse_caps (query, &filter);
  const gchar *format = filter ? first_format (filter) : NULL;
  /* A converter would offer a list of formats. */
  if (!format || !gst_caps_foreach (filter, has_one_format, NULL) ||
      gst_pad_has_current_caps (pad) || can_take (format, context, needs_alpha))
    return;

  g_autoptr (GstElement) element = gst_pad_get_parent_element (pad);
  gchar *refusal = describe_refusal (pad, format, context);

  if (element && !g_object_get_qdata (G_OBJECT (pad), refusal_quark ())) {
    /* An application may stop at upstream's error, before the stream ends. */
    GST_ELEMENT_INFO (element, STREAM, FORMAT, (NULL),
        ("Should the stream stop as not-negotiated: %s", refusal));
    gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        report_refusal_on_eos, NULL, NULL);
  }
  g_object_set_qdata_full (G_OBJECT (pad), refusal_quark (), refusal, g_free);
}
