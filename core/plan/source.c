/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "source.h"

#include <string.h>

#include "after_style_glsl.h"
#include "before_style_glsl.h"
#include "prelude_glsl.h"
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
append_gamut (GString *text, DissolveColorSpace from, DissolveColorSpace to)
{
  const DissolveMatrix matrix = from.primaries && to.primaries
      ? dissolve_color_space_get_gamut_matrix (from, to)
      : (DissolveMatrix){ 0 };

  append_floats (text, "mat3", (const gdouble *) &matrix, 9);
}

static void
append_repr (GString *text, DissolveColorRepr repr, guint8 packing,
    DissolveYuvMatrix (*get_matrix) (DissolveColorRepr))
{
  /* The program ignores a missing frame's format, so any valid one will do. */
  repr.format = MAX (repr.format, 1);

  const DissolvePixelFormat *format =
      dissolve_pixel_format_from_id (repr.format);
  const DissolveSampling chroma = dissolve_sampling (format, 1, 0);
  const gdouble levels = dissolve_pixel_format_levels (format),
                max_value = dissolve_color_repr_get_max_value (repr);
  const DissolveYuvMatrix matrix =
      repr.matrix ? get_matrix (repr) : (DissolveYuvMatrix){ 0 };
  gdouble square[16] = { [15] = 1 };

  memcpy (square, &matrix, sizeof matrix);
  g_string_append_printf (text, "ColorRepr (%u, %u, ", packing,
      packing == format->packing ? format->order : ORDER_PLAIN);
  append_floats (text, "vec2", chroma.step, 2);
  append_floats (text, ", ", &levels, 1);
  append_floats (text, ", ", &max_value, 1);
  append_floats (text, ", mat4", square, G_N_ELEMENTS (square));
  g_string_append_printf (
      text, ", %u, bool (%u))", repr.space.curve, repr.is_premultiplied);
}

static void
append_input_format (GString *text, const gchar *name,
    const DissolveInputFormat *format, DissolveColorSpace output)
{
  g_string_append_printf (text, "#define %s InputFormat (", name);
  append_repr (text, format->repr, format->packing, dissolve_color_repr_to_rgb);
  g_string_append_printf (text, ", %u, bool (%u), bool (%u), bool (%u), ",
      format->alignment, format->has_bars, format->has_fields,
      format->repr.space.primaries);
  append_gamut (text, format->repr.space, output);
  g_string_append (text, ")\n");
}

static void
append_output (GString *text, DissolveColorRepr repr)
{
  g_string_append (text, "#define OUT_REPR ");
  append_repr (text, repr,
      repr.format ? dissolve_pixel_format_from_id (repr.format)->packing
                  : PACKED_NONE,
      dissolve_color_repr_from_rgb);
  g_string_append (text, "\n#define OUTPUT_TO_SRGB ");
  append_gamut (text, repr.space, dissolve_srgb);
  g_string_append (text, "\n#define SRGB_TO_OUTPUT ");
  append_gamut (text, dissolve_srgb, repr.space);
  g_string_append_c (text, '\n');
}

gchar *
dissolve_variant_to_source (const DissolveVariant *variant)
{
  static const gchar *const pass_names[DISSOLVE_PASS_OF_STYLE] = {
    [DISSOLVE_PASS_CONTENT] = "content",
    [DISSOLVE_PASS_FIELD] = "field",
    [DISSOLVE_PASS_LUMA] = "luma",
    [DISSOLVE_PASS_PEAK] = "peak",
    [DISSOLVE_PASS_FIELD_RANGES] = "field_ranges",
    [DISSOLVE_PASS_SOURCE_RANGES] = "source_ranges",
    [DISSOLVE_PASS_COMPOSITE] = "composite",
    [DISSOLVE_PASS_SPLIT] = "split",
    [DISSOLVE_PASS_SCALE] = "scale",
    [DISSOLVE_PASS_RESAMPLE] = "resample",
    [DISSOLVE_PASS_FILL] = "fill",
    [DISSOLVE_PASS_POINTS] = "points",
    [DISSOLVE_PASS_LAUNCH] = "launch",
    [DISSOLVE_PASS_GATHER] = "gather",
    [DISSOLVE_PASS_SHADER_FROM] = "shader_from",
    [DISSOLVE_PASS_SHADER_TO] = "shader_to",
    [DISSOLVE_PASS_SHADER_MAP] = "shader_map",
  };
  const DissolveStyleInfo *style = dissolve_style_get (variant->style);
  GString *text = g_string_new (NULL);

  append_define (text, "PASS_",
      variant->pass < DISSOLVE_PASS_OF_STYLE
          ? pass_names[variant->pass]
          : style->passes[variant->pass - DISSOLVE_PASS_OF_STYLE].name,
      1);
  for (guint i = 0; style->switches[i].name; i++) {
    const DissolveSwitch *which = &style->switches[i];

    g_string_append_printf (text, "#define %s ", which->name);
    if (variant->branches >> i & 1)
      g_string_append_printf (
          text, "(%s > %u.0)\n", which->setting, which->threshold);
    else
      g_string_append (text, variant->switches >> i & 1 ? "true\n" : "false\n");
  }
#define APPEND_DEFINE(name) append_define (text, "", #name, variant->name);
  DISSOLVE_DEFINES (APPEND_DEFINE)
  /* A driver inlines dead code before it drops it, which takes time. */
  append_define (text, "", "converts",
      variant->a.repr.space.primaries || variant->b.repr.space.primaries);
  append_define (text, "", "reads_yuv",
      MAX (MAX (variant->a.packing, variant->b.packing),
          variant->matte.packing) > PACKED_RGB);
  append_input_format (text, "A_FORMAT", &variant->a, variant->out.space);
  append_input_format (text, "B_FORMAT", &variant->b, variant->out.space);
  append_input_format (
      text, "MATTE_FORMAT", &variant->matte, variant->out.space);
  append_output (text, variant->out);

  g_string_append (text, before_style_glsl);
  g_string_append (text, style->glsl);
  g_string_append (text, after_style_glsl);
  return g_string_free (text, FALSE);
}

gchar *
dissolve_variant_to_vertex_source (const DissolveVariant *variant)
{
  if (variant->pass != DISSOLVE_PASS_POINTS)
    return g_strdup (vertex_glsl);

  g_autofree gchar *source = dissolve_variant_to_source (variant);
  return g_strconcat ("#define VERTEX_STAGE 1\n", source, NULL);
}

gchar *
dissolve_variant_to_prelude (
    const DissolveVariant *variant, const DissolveShaderFile *file)
{
  GString *text = g_string_new (
      "#define DISSOLVE_FIELD_GAIN " G_STRINGIFY (FIELD_GAIN) "\n");
  const gchar axis = variant->out_orientation & ORIENT_TRANSPOSE ? 'x' : 'y';

  if (file->calls_texture)
    g_string_append (text, "#define DISSOLVE_CALLS_TEXTURE\n");
  if (variant->hdr)
    g_string_append (
        text, "#define DISSOLVE_HDR " G_STRINGIFY (HDR_WORKING_MAX) "\n");
  if (variant->a.has_fields)
    g_string_append_printf (text, "#define DISSOLVE_FROM_FIELDS %c\n", axis);
  if (variant->b.has_fields)
    g_string_append_printf (text, "#define DISSOLVE_TO_FIELDS %c\n", axis);
  return g_string_free (g_string_append (text, prelude_glsl), FALSE);
}
