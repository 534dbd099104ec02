/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "downstream.h"

#include "caps/convert.h"
#include "caps/formats.h"
#include "caps/nearest.h"

GstCaps *
gst_dissolve_caps_new_system (void)
{
  return gst_video_make_raw_caps (NULL, 0);
}

GstCaps *
gst_dissolve_caps_new_output (void)
{
  return gst_caps_merge (gst_dissolve_caps_new_system (),
      gst_dissolve_formats_get_caps (NULL, FALSE));
}

void
gst_dissolve_caps_query_answer (GstQuery *query, GstCaps *caps)
{
  GstCaps *filter = NULL;

  gst_query_parse_caps (query, &filter);
  g_autoptr (GstCaps) result = filter
      ? gst_caps_intersect_full (caps, filter, GST_CAPS_INTERSECT_FIRST)
      : gst_caps_ref (caps);
  gst_query_set_caps_result (query, result);
}

GstCaps *
gst_dissolve_caps_keep_geometry (const GstCaps *caps)
{
  g_autoptr (GstCaps) raw = gst_caps_from_string ("video/x-raw(ANY)");
  g_autoptr (GstCaps) kept = gst_caps_is_any (caps)
      ? gst_caps_ref (raw)
      : gst_dissolve_caps_convert (caps, raw);
  GstCaps *geometry = gst_caps_new_empty ();

  for (guint i = 0; i < gst_caps_get_size (kept); i++) {
    GstStructure *structure =
        gst_structure_copy (gst_caps_get_structure (kept, i));

    gst_structure_remove_fields (
        structure, "texture-target", "drm-format", NULL);
    geometry = gst_caps_merge_structure_full (
        geometry, structure, gst_caps_features_new_any ());
  }
  return geometry;
}

static gboolean
takes_format (const GstStructure *structure, const gchar *format)
{
  g_autoptr (GstStructure) one =
      gst_structure_new ("video/x-raw", "format", G_TYPE_STRING, format, NULL);

  return gst_structure_can_intersect (structure, one);
}

/* A converter lists what passes through it, and then every format. No sink or
 * encoder takes both of these. The result is all in system memory. */
static GstCaps *
drop_conversions (GstCaps *downstream)
{
  g_autoptr (GstCaps) system = gst_dissolve_caps_new_system ();
  g_autoptr (GstCaps) native = gst_caps_new_empty ();

  if (gst_caps_is_any (downstream))
    return g_steal_pointer (&system);

  for (guint i = 0; i < gst_caps_get_size (downstream); i++) {
    const GstStructure *structure = gst_caps_get_structure (downstream, i);

    if (i > 0 && takes_format (structure, "IYU1") &&
        takes_format (structure, "YUV9"))
      break;
    gst_caps_append_structure (native, gst_structure_copy (structure));
  }
  return gst_caps_intersect_full (native, system, GST_CAPS_INTERSECT_FIRST);
}

gboolean
gst_dissolve_downstream_keeps_alpha (GstCaps *downstream)
{
  g_autoptr (GstCaps) native = drop_conversions (downstream);
  const GstVideoFormatInfo *best = gst_dissolve_caps_find_nearest_format (
      native, gst_video_format_get_info (GST_VIDEO_FORMAT_RGBA),
      GST_DISSOLVE_NEAREST_WITH_ALPHA);

  return best && gst_dissolve_format_has_alpha (best);
}

gboolean
gst_dissolve_downstream_prefers_gl (const GstCaps *downstream)
{
  for (guint i = 0; i < gst_caps_get_size (downstream); i++) {
    const GstCapsFeatures *features = gst_caps_get_features (downstream, i);

    if (gst_caps_features_is_any (features) ||
        gst_caps_features_contains (
            features, GST_CAPS_FEATURE_MEMORY_SYSTEM_MEMORY))
      return FALSE;
    if (gst_caps_features_contains (
            features, GST_CAPS_FEATURE_MEMORY_GL_MEMORY))
      return TRUE;
  }
  return FALSE;
}

static GstCaps *
add_format (GstCaps *result, GstCaps *caps, GstVideoFormat format)
{
  g_autoptr (GstCaps) one = gst_video_make_raw_caps (&format, 1);

  return gst_caps_merge (
      result, gst_caps_intersect_full (caps, one, GST_CAPS_INTERSECT_FIRST));
}

GstCaps *
gst_dissolve_downstream_suggest_input (GstCaps *downstream)
{
  g_autoptr (GstCaps) native = drop_conversions (downstream);
  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (downstream);
  g_autoptr (GstCaps) system = gst_dissolve_caps_new_system ();
  const GstVideoFormatInfo *best = gst_dissolve_caps_find_nearest_format (
      native, gst_video_format_get_info (GST_VIDEO_FORMAT_I420), 0);
  GstCaps *result = gst_caps_new_empty ();

  if (best && GST_VIDEO_FORMAT_INFO_HAS_ALPHA (best))
    result = add_format (result, geometry, GST_VIDEO_FORMAT_RGBx);
  else if (best)
    result = add_format (result, native, best->format);
  return gst_caps_merge (result,
      gst_caps_intersect_full (geometry, system, GST_CAPS_INTERSECT_FIRST));
}
