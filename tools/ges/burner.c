/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "burner.h"

#include <gst/video/video.h>

#include "chroma.h"

/* A clip's size, place and opacity travel in a meta that only GES's own mixer
 * reads. So each input is first laid on a transparent frame of its own. */
#define INPUT(n) \
  " videoconvert name=in" n " ! capsfilter name=mixed" n \
  " caps=video/x-raw,format=RGBA ! " \
  "gescompositor ! capsfilter name=frame" n \
  " ! videoconvert chroma-mode=none ! " \
  "capsfilter name=drawn" n " ! glupload ! dissolve.sink_" n

/* GES has rotated the clips already. A420 must not reach the track's mixer,
 * which would spoil other layers' alpha. */
#define OUTPUT \
  "gldissolvetransition name=dissolve delay-b=false auto-orient=false ! " \
  "gldownload ! videoconvert chroma-mode=none ! capsfilter name=mixed ! framepositioner name=out"

static G_DEFINE_QUARK (gst_dissolve_ges_track_signals, track_signals);

static GstElement *
part (GstBin *burner, const gchar *name)
{
  g_autoptr (GstElement) element = gst_bin_get_by_name (burner, name);

  return element;
}

static GstCaps *
caps_of (const gchar *format)
{
  return gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, format, NULL);
}

static void
set_format (GstBin *burner, const gchar *filter, const gchar *format)
{
  g_autoptr (GstCaps) caps = caps_of (format);

  g_object_set (part (burner, filter), "caps", caps, NULL);
}

/* videoconvert darkens YUV by three codes on the way to RGB, which would show
 * as a step at each end of the burn. So 4:2:0 stays YUV, if GL has planes. */
static gboolean
stays_yuv (GstCaps *input, GstElement *drawn)
{
  g_autoptr (GstCaps) planes = caps_of ("A420");
  g_autoptr (GstPad) to_gl = gst_element_get_static_pad (drawn, "src");
  g_autoptr (GstCaps) drawable = gst_pad_peer_query_caps (to_gl, NULL);
  GstVideoInfo info;

  return gst_video_info_from_caps (&info, input) &&
      GST_VIDEO_FORMAT_INFO_H_SUB (info.finfo, GST_VIDEO_COMP_U) > 0 &&
      gst_caps_can_intersect (drawable, planes);
}

static GstPadProbeReturn
follow_format (GstPad *pad, GstPadProbeInfo *info, gpointer burner)
{
  GstCaps *input = NULL;

  if (GST_EVENT_TYPE (info->data) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (info->data, &input);

  const gboolean is_a = g_str_equal (GST_PAD_NAME (pad), "sinka");
  const gchar *drawn = is_a ? "drawn0" : "drawn1";
  const gboolean is_yuv = stays_yuv (input, part (burner, drawn));

  set_format (burner, is_a ? "mixed0" : "mixed1", is_yuv ? "AYUV" : "RGBA");
  set_format (burner, drawn, is_yuv ? "A420" : "RGBA");
  if (is_a)
    set_format (burner, "mixed", is_yuv ? "AYUV" : "RGBA");
  return GST_PAD_PROBE_OK;
}

static void
follow_frame (GESTrack *track, GParamSpec *pspec, GstBin *burner)
{
  static const gchar *const shape[] = { "width", "height", "framerate",
    "pixel-aspect-ratio" };
  g_autoptr (GstCaps) restriction = ges_track_get_restriction_caps (track);
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("video/x-raw");
  const GstStructure *fields = restriction && gst_caps_get_size (restriction)
      ? gst_caps_get_structure (restriction, 0)
      : NULL;

  for (guint i = 0; fields && i < G_N_ELEMENTS (shape); i++)
    if (gst_structure_has_field (fields, shape[i]))
      gst_caps_set_value (
          caps, shape[i], gst_structure_get_value (fields, shape[i]));
  g_object_set (part (burner, "frame0"), "caps", caps, NULL);
  g_object_set (part (burner, "frame1"), "caps", caps, NULL);
}

static void
follow_track (GESTrackElement *transition, GParamSpec *pspec, GstBin *burner)
{
  GESTrack *track = ges_track_element_get_track (transition);

  g_signal_group_set_target (
      g_object_get_qdata (G_OBJECT (burner), track_signals_quark ()), track);
  if (track)
    follow_frame (track, NULL, burner);
}

/* The track's mixer stacks the layers by this. */
static void
follow_priority (
    GESTimelineElement *transition, GParamSpec *pspec, GstBin *burner)
{
  g_object_set (part (burner, "out"), "zorder",
      G_MAXUINT - ges_timeline_element_get_priority (transition), NULL);
}

static void
follow_duration (
    GESTimelineElement *transition, GParamSpec *pspec, GstBin *burner)
{
  GstElement *dissolve = part (burner, "dissolve");
  const GParamSpecDouble *range =
      G_PARAM_SPEC_DOUBLE (g_object_class_find_property (
          G_OBJECT_GET_CLASS (dissolve), "dissolve-duration"));
  const gdouble seconds =
      (gdouble) ges_timeline_element_get_duration (transition) / GST_SECOND;

  g_object_set (
      dissolve, "dissolve-duration", MIN (seconds, range->maximum), NULL);
}

static void
follow (GstBin *burner, GESTrackElement *transition)
{
  GESTimelineElement *element = GES_TIMELINE_ELEMENT (transition);
  GSignalGroup *track_signals = g_signal_group_new (GES_TYPE_TRACK);

  g_signal_group_connect (track_signals, "notify::restriction-caps",
      G_CALLBACK (follow_frame), burner);
  g_object_set_qdata_full (
      G_OBJECT (burner), track_signals_quark (), track_signals, g_object_unref);
  g_signal_connect_object (
      transition, "notify::track", G_CALLBACK (follow_track), burner, 0);
  g_signal_connect_object (
      transition, "notify::priority", G_CALLBACK (follow_priority), burner, 0);
  g_signal_connect_object (
      transition, "notify::duration", G_CALLBACK (follow_duration), burner, 0);
  follow_track (transition, NULL, burner);
  follow_priority (element, NULL, burner);
  follow_duration (element, NULL, burner);
}

static void
clear_background (const GValue *item, gpointer unused)
{
  GObject *element = g_value_get_object (item);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "background"))
    gst_util_set_object_arg (element, "background", "transparent");
}

static GstPad *
expose (GstBin *burner, const gchar *name, const gchar *element,
    const gchar *pad_name)
{
  g_autoptr (GstPad) target =
      gst_element_get_static_pad (part (burner, element), pad_name);
  GstPad *pad = gst_ghost_pad_new (name, target);

  gst_element_add_pad (GST_ELEMENT (burner), pad);
  return pad;
}

GstBin *
gst_dissolve_ges_burner_new (GESTrackElement *transition, GError **error)
{
  GstBin *burner = (GstBin *) gst_parse_bin_from_description_full (
      OUTPUT INPUT ("0") INPUT ("1"), FALSE, NULL, GST_PARSE_FLAG_FATAL_ERRORS,
      error);

  if (!burner)
    return NULL;

  g_autoptr (GstIterator) parts = gst_bin_iterate_recurse (burner);
  GstPad *inputs[] = { expose (burner, "sinka", "in0", "sink"),
    expose (burner, "sinkb", "in1", "sink") };

  expose (burner, "src", "out", "src");
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++) {
    g_autoptr (GstPad) placed = gst_element_get_static_pad (
        part (burner, i == 0 ? "frame0" : "frame1"), "src");

    gst_pad_add_probe (inputs[i], GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        follow_format, burner, NULL);
    gst_dissolve_ges_spread_chroma (placed);
  }
  gst_iterator_foreach (parts, clear_background, NULL);
  follow (burner, transition);
  return burner;
}

GstElement *
gst_dissolve_ges_burner_get_dissolve (GstBin *burner)
{
  return part (burner, "dissolve");
}
