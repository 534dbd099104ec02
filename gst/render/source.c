/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "source.h"

#include <string.h>

#include "after_style_glsl.h"
#include "before_style_glsl.h"
#include "vertex_glsl.h"

static void
append_define (
    GString *text, const gchar *prefix, const gchar *name, guint value)
{
  g_autofree gchar *capitals = g_ascii_strup (name, -1);

  g_string_append_printf (text, "#define %s%s %u\n", prefix, capitals, value);
}

/* GLSL fills a matrix by columns, so the shaders multiply from the left. */
static void
append_floats (
    GString *text, const gchar *type, const gdouble *values, gsize n_values)
{
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "%s (", type);
  for (gsize i = 0; i < n_values; i++)
    g_string_append_printf (text, "%s%s", i ? ", " : "",
        g_ascii_formatd (number, sizeof number, "%.9e", values[i]));
  g_string_append_c (text, ')');
}

static void
append_gamut (GString *text, GstDissolveLight from, GstDissolveLight to)
{
  const GstDissolveMatrix matrix = from.primaries && to.primaries
      ? gst_dissolve_light_get_gamut_matrix (from, to)
      : (GstDissolveMatrix){ 0 };

  append_floats (text, "mat3", (const gdouble *) &matrix, 9);
}

static void
append_coding (GString *text, GstDissolveCoding coding, guint8 packing,
    GstDissolveYuvMatrix (*get_matrix) (GstDissolveCoding))
{
  if (!coding.format)
    coding.format = GST_VIDEO_FORMAT_RGBA;

  const GstDissolvePixelFormat *format =
      gst_dissolve_pixel_format_get (coding.format);
  const GstDissolveSampling chroma =
      gst_dissolve_sampling (gst_video_format_get_info (coding.format), 1, 0);
  const gdouble levels = gst_dissolve_pixel_format_levels (format),
                top = gst_dissolve_coding_get_top (coding);
  const GstDissolveYuvMatrix matrix =
      coding.matrix ? get_matrix (coding) : (GstDissolveYuvMatrix){ 0 };
  gdouble square[16] = { [15] = 1 };

  memcpy (square, &matrix, sizeof matrix);
  g_string_append_printf (text, "Coding (%u, %u, ", packing,
      packing == format->packing ? format->order : ORDER_PLAIN);
  append_floats (text, "vec2", chroma.step, 2);
  append_floats (text, ", ", &levels, 1);
  append_floats (text, ", ", &top, 1);
  append_floats (text, ", mat4", square, G_N_ELEMENTS (square));
  g_string_append_printf (text, ", %u)", coding.light.curve);
}

static void
append_reading (GString *text, const gchar *name,
    const GstDissolveReading *reading, GstDissolveLight output)
{
  g_string_append_printf (text, "#define %s Reading (", name);
  append_coding (
      text, reading->coding, reading->packing, gst_dissolve_coding_to_rgb);
  g_string_append_printf (text, ", %u, bool (%u), bool (%u), bool (%u), ",
      reading->placed, reading->has_bars, reading->has_fields,
      reading->coding.light.primaries);
  append_gamut (text, reading->coding.light, output);
  g_string_append (text, ")\n");
}

static void
append_output (GString *text, GstDissolveCoding coding)
{
  g_string_append (text, "#define OUT_CODING ");
  append_coding (text, coding,
      gst_dissolve_pixel_format_get (coding.format)->packing,
      gst_dissolve_coding_from_rgb);
  g_string_append (text, "\n#define OUTPUT_TO_SRGB ");
  append_gamut (text, coding.light, GST_DISSOLVE_LIGHT_SRGB);
  g_string_append (text, "\n#define SRGB_TO_OUTPUT ");
  append_gamut (text, GST_DISSOLVE_LIGHT_SRGB, coding.light);
  g_string_append_c (text, '\n');
}

gchar *
gst_dissolve_variant_to_source (const GstDissolveVariant *variant)
{
  static const gchar *const pass_names[GST_DISSOLVE_PASS_OF_STYLE] = {
    [GST_DISSOLVE_PASS_CONTENT] = "content",
    [GST_DISSOLVE_PASS_FIELD] = "field",
    [GST_DISSOLVE_PASS_PEAK] = "peak",
    [GST_DISSOLVE_PASS_FIELD_RANGES] = "field_ranges",
    [GST_DISSOLVE_PASS_SOURCE_RANGES] = "source_ranges",
    [GST_DISSOLVE_PASS_PICTURE] = "picture",
    [GST_DISSOLVE_PASS_SPLIT] = "split",
    [GST_DISSOLVE_PASS_SCALE] = "scale",
    [GST_DISSOLVE_PASS_RESAMPLE] = "resample",
    [GST_DISSOLVE_PASS_FILL] = "fill",
    [GST_DISSOLVE_PASS_POINTS] = "points",
    [GST_DISSOLVE_PASS_LAUNCH] = "launch",
    [GST_DISSOLVE_PASS_GATHER] = "gather",
  };
  const GstDissolveStyleInfo *style = gst_dissolve_style_get (variant->style);
  GString *text = g_string_new (NULL);

  append_define (text, "PASS_",
      variant->pass < GST_DISSOLVE_PASS_OF_STYLE
          ? pass_names[variant->pass]
          : style->passes[variant->pass - GST_DISSOLVE_PASS_OF_STYLE].name,
      1);
  for (guint i = 0; style->switches[i].name; i++) {
    const GstDissolveSwitch *which = &style->switches[i];

    g_string_append_printf (text, "#define %s ", which->name);
    if (variant->branches >> i & 1)
      g_string_append_printf (
          text, "(%s > %u.0)\n", which->number, which->threshold);
    else
      g_string_append (text, variant->switches >> i & 1 ? "true\n" : "false\n");
  }
#define APPEND_DEFINE(name) append_define (text, "", #name, variant->name);
  GST_DISSOLVE_DEFINES (APPEND_DEFINE)
  append_reading (text, "A_READING", &variant->a, variant->out.light);
  append_reading (text, "B_READING", &variant->b, variant->out.light);
  append_reading (text, "MATTE_READING", &variant->matte, variant->out.light);
  append_output (text, variant->out);

  g_string_append (text, before_style_glsl);
  g_string_append (text, style->glsl);
  g_string_append (text, after_style_glsl);
  return g_string_free (text, FALSE);
}

gchar *
gst_dissolve_variant_to_vertex_source (const GstDissolveVariant *variant)
{
  if (variant->pass != GST_DISSOLVE_PASS_POINTS)
    return g_strdup (vertex_glsl);

  g_autofree gchar *source = gst_dissolve_variant_to_source (variant);
  return g_strconcat ("#define VERTEX_STAGE 1\n", source, NULL);
}
