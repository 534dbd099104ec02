/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input-caps.h"

#include "caps/convert.h"
#include "caps/formats.h"
#include "caps/nearest.h"
#include "downstream.h"

static void
move_field (GstStructure *to, const gchar *name, const GValue *value)
{
  if (value)
    gst_structure_set_value (to, name, value);
  else
    gst_structure_remove_field (to, name);
}

GstCaps *
gst_dissolve_caps_transpose (const GstCaps *caps)
{
  GstCaps *turned = gst_caps_copy (caps);

  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    const GstStructure *from = gst_caps_get_structure (caps, i);
    GstStructure *to = gst_caps_get_structure (turned, i);
    gint n = 0, d = 0;

    move_field (to, "width", gst_structure_get_value (from, "height"));
    move_field (to, "height", gst_structure_get_value (from, "width"));
    if (gst_structure_get_fraction (from, "pixel-aspect-ratio", &n, &d) &&
        n > 0)
      gst_structure_set (
          to, "pixel-aspect-ratio", GST_TYPE_FRACTION, d, n, NULL);
    /* Fields are rows. */
    gst_structure_remove_fields (to, "interlace-mode", "field-order", NULL);
  }
  return turned;
}

GstCaps *
gst_dissolve_caps_keep_downloadable (GstCaps *drawable, gint width)
{
  g_autoptr (GstCaps) y210 = gst_caps_from_string (
      "video/x-raw(" GST_CAPS_FEATURE_MEMORY_GL_MEMORY "),format=Y210");

  return width % 2 ? gst_caps_subtract (drawable, y210)
                   : gst_caps_ref (drawable);
}

GstCaps *
gst_dissolve_caps_make_drawable (const GstCaps *input, GstCaps *drawable)
{
  const GstVideoFormatInfo *stored = gst_video_format_get_info (
      gst_video_format_from_string (gst_structure_get_string (
          gst_caps_get_structure (input, 0), "format")));
  const GstVideoFormatInfo *format =
      gst_dissolve_caps_find_nearest_format (drawable, stored,
          gst_dissolve_format_has_alpha (stored) &&
                  !gst_dissolve_formats_is_last_resort (stored->name)
              ? GST_DISSOLVE_NEAREST_WITH_ALPHA
              : 0);
  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (input);
  GstCaps *caps = gst_caps_intersect (geometry, drawable);

  gst_dissolve_caps_prefer (&caps, "format", format->name);
  gst_dissolve_caps_prefer_color (&caps, input);
  return gst_caps_fixate (caps);
}
