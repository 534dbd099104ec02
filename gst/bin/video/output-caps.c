/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output-caps.h"

#include "caps/convert.h"
#include "caps/formats.h"
#include "caps/frame.h"
#include "caps/nearest.h"
#include "downstream.h"

#define nearest gst_dissolve_caps_find_nearest_format

void
gst_dissolve_output_choice_clear (GstDissolveOutputChoice *choice)
{
  gst_clear_caps (&choice->downstream);
  gst_clear_caps (&choice->drawable);
}

static GstCaps *
intersect (GstCaps *first, GstCaps *second)
{
  return gst_caps_intersect_full (first, second, GST_CAPS_INTERSECT_FIRST);
}

static GstCaps *
keep_system (GstCaps *caps)
{
  g_autoptr (GstCaps) system = gst_dissolve_caps_new_system ();

  return intersect (caps, system);
}

/* The output has the source's kind of memory, unless downstream wants the
 * other. */
static gboolean
outputs_gl (const GstDissolveOutputChoice *choice)
{
  g_autoptr (GstCaps) system = keep_system (choice->downstream);

  return gst_caps_can_intersect (choice->downstream, choice->drawable) &&
      (choice->is_source_gl || gst_caps_is_empty (system) ||
          gst_dissolve_downstream_prefers_gl (choice->downstream));
}

static GstDissolveNearestFlags
alpha_flag (const GstDissolveOutputChoice *choice)
{
  return choice->needs_alpha ? GST_DISSOLVE_NEAREST_WITH_ALPHA : 0;
}

/* Most encoders refuse 4:2:0 video of an odd size. */
static gboolean
is_odd (const GstVideoInfo *info)
{
  return (info->width | info->height) & 1;
}

static void
prefer_even_size (GstCaps **caps)
{
  g_autoptr (GstCaps) even = gst_caps_from_string (
      "video/x-raw(ANY),width=[2,32768,2],height=[2,32768,2]");

  if (gst_caps_can_intersect (*caps, even))
    gst_caps_take (caps, intersect (*caps, even));
}

/* The renderer converts for nothing as it draws. But it then draws every frame,
 * so frames in system memory are left to GstVideoConverter, unless that would
 * spoil their alpha. */
static const GstVideoFormatInfo *
choose_draw_format (
    const GstDissolveOutputChoice *choice, const GstVideoFormatInfo *output)
{
  const GstVideoFormatInfo *source = choice->source.finfo;
  const gboolean renderer_converts = choice->is_source_gl ||
      outputs_gl (choice) ||
      gst_dissolve_formats_is_last_resort (source->name) ||
      gst_dissolve_formats_is_last_resort (output->name);

  return nearest (choice->drawable, renderer_converts ? output : source,
      gst_dissolve_format_has_alpha (output) ? alpha_flag (choice) : 0);
}

GstCaps *
gst_dissolve_output_choice_get_draw_caps (const GstDissolveOutputChoice *choice)
{
  if (!choice->drawable) {
    g_autoptr (GstCaps) all = gst_dissolve_formats_get_caps (NULL, FALSE);
    g_autoptr (GstCaps) geometry =
        gst_dissolve_caps_keep_geometry (choice->downstream);

    return intersect (geometry, all);
  }

  g_autoptr (GstCaps) allowed = outputs_gl (choice)
      ? intersect (choice->downstream, choice->drawable)
      : keep_system (choice->downstream);
  const GstVideoFormatInfo *output = nearest (allowed, choice->source.finfo,
      alpha_flag (choice) |
          (choice->can_scale || !is_odd (&choice->source)
                  ? GST_DISSOLVE_NEAREST_PLAYABLE
                  : 0));

  if (!output)
    return gst_caps_new_empty ();

  const GstVideoFormatInfo *drawn = choose_draw_format (choice, output);
  g_autoptr (GstCaps) format = gst_caps_copy (choice->drawable);

  gst_dissolve_caps_prefer (&allowed, "format", output->name);
  gst_dissolve_caps_prefer (&format, "format", drawn->name);
  if (GST_VIDEO_FORMAT_INFO_IS_YUV (drawn) !=
      GST_VIDEO_FORMAT_INFO_IS_YUV (output))
    gst_caps_take (&allowed, gst_dissolve_caps_keep_geometry (allowed));

  /* Its size may be another input's than its format. */
  if (choice->can_scale && output->w_sub[1] > 0 &&
      !(output == choice->source.finfo && is_odd (&choice->source)))
    prefer_even_size (&allowed);

  allowed = gst_caps_make_writable (allowed);
  gst_caps_set_simple (allowed, "format", G_TYPE_STRING, drawn->name, NULL);
  gst_caps_set_features_simple (allowed, gst_caps_features_new_any ());
  return intersect (allowed, format);
}

static gboolean
has_same_color_space (const GstVideoInfo *a, const GstVideoInfo *b)
{
  const DissolveFrame one = gst_dissolve_describe_video (a);
  const DissolveFrame other = gst_dissolve_describe_video (b);

  return dissolve_color_space_matches (
      dissolve_color_space_of (&one), dissolve_color_space_of (&other));
}

static GstCaps *
choose_system_caps (const GstDissolveOutputChoice *choice, GstCaps *drawn)
{
  const GstVideoInfo *source = &choice->source;
  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (drawn);
  g_autoptr (GstCaps) system = keep_system (choice->downstream);
  g_autoptr (GstCaps) caps = intersect (system, geometry);
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, drawn))
    return NULL;

  /* A format that stands in for the source's goes back to that. */
  const gboolean stands_in = nearest (choice->drawable, source->finfo,
                                 alpha_flag (choice)) == info.finfo &&
      (!choice->needs_alpha || gst_dissolve_format_has_alpha (source->finfo));
  const GstVideoFormatInfo *format =
      nearest (caps, stands_in ? source->finfo : info.finfo,
          (is_odd (&info) ? 0 : GST_DISSOLVE_NEAREST_PLAYABLE) |
              (GST_VIDEO_INFO_HAS_ALPHA (&info) ? alpha_flag (choice) : 0));

  if (!format)
    return NULL;

  gst_dissolve_caps_prefer (&caps, "format", format->name);
  /* So do its color tags, if drawing in RGB changed them and nothing else did.
   */
  if (format == source->finfo && !GST_VIDEO_INFO_IS_RGB (source) &&
      GST_VIDEO_INFO_IS_RGB (&info) && has_same_color_space (source, &info)) {
    g_autofree gchar *color =
        gst_video_colorimetry_to_string (&source->colorimetry);
    g_autofree gchar *site =
        gst_video_chroma_site_to_string (source->chroma_site);

    gst_dissolve_caps_prefer (&caps, "colorimetry", color);
    gst_dissolve_caps_prefer (&caps, "chroma-site", site);
  }
  gst_dissolve_caps_prefer_color (&caps, drawn);
  return gst_caps_fixate (g_steal_pointer (&caps));
}

GstCaps *
gst_dissolve_output_choice_get_caps (
    const GstDissolveOutputChoice *choice, GstCaps *drawn)
{
  if (!choice->drawable)
    return NULL;
  if (outputs_gl (choice) && gst_caps_can_intersect (drawn, choice->downstream))
    return gst_caps_ref (drawn);
  return choose_system_caps (choice, drawn);
}
