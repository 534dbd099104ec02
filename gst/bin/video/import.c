/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "import.h"

#include <gst/gl/gl.h>

#include "debug.h"
#include "downstream.h"

#define GST_CAT_DEFAULT gst_dissolve_bin_debug

#define IMPORTER "glupload ! glcolorconvert"
#define IMPORTER_NAME "gl-importer"

GstCaps *
gst_dissolve_import_get_caps (void)
{
  return gst_caps_merge (gst_dissolve_caps_new_output (),
      gst_gl_upload_get_input_template_caps ());
}

static GstPad *
upload_sink_of (GstPad *pad)
{
  return GST_ELEMENT (gst_pad_get_element_private (pad))->sinkpads->data;
}

static GstCaps *
intersect (GstCaps *first, GstCaps *second)
{
  return first
      ? gst_caps_intersect_full (first, second, GST_CAPS_INTERSECT_FIRST)
      : gst_caps_ref (second);
}

/* Textures come in upstream's order, or glupload would try to convert them. A
 * decoder would choose a dmabuf, which not every GL can import. So it is
 * offered one only if it can make nothing else. */
static void
answer_caps (GstPad *pad, GstQuery *query)
{
  g_autoptr (GstCaps) direct = gst_pad_query_caps (upload_sink_of (pad), NULL);
  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (direct);
  g_autoptr (GstCaps) importable = gst_gl_upload_get_input_template_caps ();
  g_autoptr (GstCaps) gl = gst_caps_from_string (
      "video/x-raw(" GST_CAPS_FEATURE_MEMORY_GL_MEMORY ")");
  GstCaps *filter = NULL;

  gst_query_parse_caps (query, &filter);
  gst_caps_take (&importable, intersect (geometry, importable));
  gst_caps_take (&importable, intersect (filter, importable));

  g_autoptr (GstCaps) caps = gst_caps_merge (intersect (importable, gl),
      filter ? intersect (direct, filter) : gst_caps_ref (direct));
  if (!filter || gst_caps_is_empty (caps))
    caps = gst_caps_merge (caps, g_steal_pointer (&importable));
  gst_query_set_caps_result (query, caps);
}

static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstCaps *caps = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_CAPS) {
    answer_caps (pad, query);
    return TRUE;
  }
  if (GST_QUERY_TYPE (query) != GST_QUERY_ACCEPT_CAPS)
    return gst_pad_query_default (pad, parent, query);

  g_autoptr (GstCaps) all = gst_dissolve_import_get_caps ();
  gst_query_parse_accept_caps (query, &caps);
  gst_query_set_accept_caps_result (query, gst_caps_can_intersect (caps, all));
  return TRUE;
}

static gboolean
add_importer (GstBin *bin, GstPad *pad)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstElement) importer = gst_parse_bin_from_description_full (
      IMPORTER, TRUE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);

  if (!importer) {
    GST_ELEMENT_ERROR (bin, CORE, MISSING_PLUGIN,
        ("This kind of video memory needs GStreamer's opengl plugin"),
        ("%s", error->message));
    return FALSE;
  }

  gst_object_set_name (gst_object_ref_sink (importer), IMPORTER_NAME);
  gst_bin_add (bin, importer);
  gst_ghost_pad_set_target (GST_GHOST_PAD (pad), importer->sinkpads->data);
  gst_pad_link_full (importer->srcpads->data, upload_sink_of (pad),
      GST_PAD_LINK_CHECK_NOTHING);
  return gst_element_sync_state_with_parent (importer);
}

static gboolean
prepare_for (GstBin *bin, GstPad *pad, GstCaps *caps)
{
  g_autoptr (GstElement) importer = gst_bin_get_by_name (bin, IMPORTER_NAME);
  g_autoptr (GstCaps) direct = gst_dissolve_caps_new_output ();
  const gboolean is_direct = gst_caps_can_intersect (caps, direct);
  GstVideoInfo info;

  GST_DEBUG_OBJECT (
      bin, "the frames need %s", is_direct ? "no import" : IMPORTER);
  gst_dissolve_upload_set_opaque (gst_pad_get_element_private (pad),
      gst_video_info_from_caps (&info, caps) &&
          !GST_VIDEO_INFO_HAS_ALPHA (&info));
  if (!is_direct)
    return importer || add_importer (bin, pad);

  if (importer) {
    gst_bin_remove (bin, importer);
    gst_element_set_state (importer, GST_STATE_NULL);
    gst_ghost_pad_set_target (GST_GHOST_PAD (pad), upload_sink_of (pad));
  }
  return TRUE;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstCaps *caps = NULL;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS)
    gst_event_parse_caps (event, &caps);
  if (!caps || prepare_for (GST_BIN (parent), pad, caps))
    return gst_pad_event_default (pad, parent, event);
  gst_event_unref (event);
  return FALSE;
}

GstElement *
gst_dissolve_import_new (GstDissolveUpload *upload)
{
  GstElement *bin = gst_bin_new (NULL), *element = GST_ELEMENT (upload);

  gst_bin_add (GST_BIN (bin), element);

  GstPad *sinkpad = gst_ghost_pad_new ("sink", element->sinkpads->data);
  gst_pad_set_element_private (sinkpad, upload);
  gst_pad_set_event_function (sinkpad, sink_event);
  gst_pad_set_query_function (sinkpad, sink_query);
  gst_element_add_pad (bin, sinkpad);
  gst_element_add_pad (bin, gst_ghost_pad_new ("src", element->srcpads->data));
  return bin;
}
