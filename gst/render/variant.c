/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "variant.h"

#include "after_style_glsl.h"
#include "before_style_glsl.h"

static void
describe_input (const GstDissolvePicture *input, const GstVideoInfo *output,
    guint8 *planes, guint8 *placed, GstDissolveCoding *coding)
{
  if (!input->info)
    return;

  *coding = gst_dissolve_coding_of (input->info);
  *planes = GST_VIDEO_INFO_N_PLANES (input->info);
  if (gst_dissolve_needs_fitting (input, output))
    *placed = PLACED_FITTED;
  else if (!gst_dissolve_is_sited_alike (input->info, output))
    *placed = PLACED_SAME_SIZE;
}

static void
describe_a (GstDissolveVariant *variant, const GstDissolveRequest *request)
{
  const gboolean is_costly = gst_dissolve_style_get (variant->style)->is_costly;

  describe_input (&request->a, request->out.info, &variant->a_planes,
      &variant->a_placed, &variant->a_coding);
  variant->tinted = request->params->tint != G_MAXUINT32 || is_costly;
  variant->soft = (variant->zone == ZONE_BURN || variant->zone == ZONE_BAND) &&
      (request->params->softness > 0 || is_costly);
}

static void
describe_switches (GstDissolveVariant *variant, const GstDissolveParams *params,
    const GstDissolveMethod *method, guint8 tested)
{
  if (method->branches)
    variant->branches = tested;
  else
    variant->switches = tested & gst_dissolve_style_get_switches (params);
}

GstDissolveVariant
gst_dissolve_variant_for_pass (const GstDissolveRequest *request,
    const GstDissolveMethod *method, guint pass)
{
  const GstDissolveParams *params = request->params;
  const GstDissolveStyleInfo *style = gst_dissolve_style_of (params);
  GstDissolveVariant variant = { .pass = pass, .compute = method->compute };

  if (pass == GST_DISSOLVE_PASS_FIELD_RANGES)
    variant.tile_side = method->sides.tile;
  else if (pass == GST_DISSOLVE_PASS_SOURCE_RANGES)
    variant.tile_side = method->sides.source;

  if (pass == GST_DISSOLVE_PASS_FIELD ||
      pass == GST_DISSOLVE_PASS_SOURCE_RANGES ||
      pass >= GST_DISSOLVE_PASS_OF_STYLE)
    variant.style = gst_dissolve_style_of_field (params);
  if (pass >= GST_DISSOLVE_PASS_OF_STYLE) {
    const GstDissolveStylePass *own =
        &style->passes[pass - GST_DISSOLVE_PASS_OF_STYLE];

    describe_switches (&variant, params, method, own->switches);
    if (own->reads_picture)
      describe_a (&variant, request);
  }
  return variant;
}

static guint8
plane_holds (const GstVideoInfo *output, guint plane)
{
  if (plane == 0)
    return HOLDS_Y;
  if (GST_VIDEO_INFO_N_PLANES (output) == PLANES_NV12)
    return HOLDS_UV;
  return plane == 1 ? HOLDS_U : HOLDS_V;
}

GstDissolveVariant
gst_dissolve_variant_for_split (const GstDissolveRequest *request,
    const GstDissolveMethod *method, guint plane)
{
  return (GstDissolveVariant){ .pass = GST_DISSOLVE_PASS_SPLIT,
    .compute = method->compute,
    .holds = plane_holds (request->out.info, plane) };
}

static gboolean
is_only_scaled (const GstDissolveRequest *request, GstDissolveTile tile)
{
  const GstVideoInfo *output = request->out.info, *input = NULL;

  if (tile == GST_DISSOLVE_TILE_DRAW_A && request->params->tint == G_MAXUINT32)
    input = request->a.info;
  else if (tile == GST_DISSOLVE_TILE_DRAW_B)
    input = request->b.info;
  return input && GST_VIDEO_INFO_IS_YUV (output) &&
      gst_dissolve_is_coded_alike (input, output);
}

static guint8
zone_of (GstDissolveTile tile)
{
  if (tile == GST_DISSOLVE_TILE_BURN)
    return ZONE_BURN;
  if (tile & (GST_DISSOLVE_TILE_BAND | GST_DISSOLVE_TILE_AIR_OVER_BAND))
    return ZONE_BAND;
  return tile & (GST_DISSOLVE_TILE_AIR_OVER_A | GST_DISSOLVE_TILE_DRAW_A)
      ? ZONE_WHOLE
      : ZONE_GONE;
}

GstDissolveVariant
gst_dissolve_variant_for_tile (const GstDissolveRequest *request,
    const GstDissolveMethod *method, GstDissolveTile tile, guint plane)
{
  const GstDissolveParams *params = request->params;
  const GstVideoInfo *output = request->out.info;
  GstDissolveVariant variant = { .pass = GST_DISSOLVE_PASS_PICTURE,
    .compute = method->compute,
    .zone = zone_of (tile) };

  if (is_only_scaled (request, tile)) {
    variant.pass = GST_DISSOLVE_PASS_SCALE;
    variant.holds = plane_holds (output, plane);
    return variant;
  }

  if (tile & GST_DISSOLVE_STYLED_TILES) {
    variant.style = params->burn_style;
    variant.in_air = tile != GST_DISSOLVE_TILE_BAND;
    describe_switches (&variant, params, method, G_MAXUINT8);
  }
  if (variant.zone == ZONE_BURN) {
    variant.view = params->view;
    variant.antialias =
        params->antialias || gst_dissolve_style_of (params)->is_costly;
  }
  if (variant.zone != ZONE_GONE)
    describe_a (&variant, request);
  if (variant.zone == ZONE_BURN || variant.zone == ZONE_GONE)
    describe_input (&request->b, output, &variant.b_planes, &variant.b_placed,
        &variant.b_coding);

  variant.backdrop =
      request->b.info || gst_dissolve_params_background_alpha (params) > 0;
  variant.transition = request->is_transition;
  variant.flatten = !gst_dissolve_has_full_alpha (output->finfo);
  variant.out_coding = gst_dissolve_coding_of (output);
  variant.yuv_output = GST_VIDEO_INFO_IS_YUV (output);
  return variant;
}

/* Only a hole with no alpha at all needs to know about its neighbours. */
gboolean
gst_dissolve_can_have_empty_holes (const GstDissolveRequest *request)
{
  if (request->is_transition)
    return gst_dissolve_has_full_alpha (request->out.info->finfo);
  return gst_dissolve_params_background_alpha (request->params) == 0;
}

static void
add (GArray *variants, GstDissolveVariant variant)
{
  g_array_append_val (variants, variant);
}

static void
add_passes (GArray *variants, const GstDissolveRequest *request,
    const GstDissolveMethod *method)
{
  const GstDissolveStyleInfo *style = gst_dissolve_style_of (request->params);
  const gboolean is_run[] = {
    [GST_DISSOLVE_PASS_FIELD] = TRUE,
    [GST_DISSOLVE_PASS_PEAK] = gst_dissolve_can_have_empty_holes (request),
    [GST_DISSOLVE_PASS_FIELD_RANGES] = method->culls,
    [GST_DISSOLVE_PASS_SOURCE_RANGES] =
        method->culls && gst_dissolve_style_has_air (style),
    [GST_DISSOLVE_PASS_FILL] = method->shades_fills,
  };

  for (guint pass = 0; pass < G_N_ELEMENTS (is_run); pass++)
    if (is_run[pass])
      add (variants, gst_dissolve_variant_for_pass (request, method, pass));
  for (guint i = 0; style->passes[i].name; i++)
    if (method->branches || gst_dissolve_style_runs_pass (request->params, i))
      add (variants,
          gst_dissolve_variant_for_pass (
              request, method, GST_DISSOLVE_PASS_OF_STYLE + i));
}

GArray *
gst_dissolve_variants_for (
    const GstDissolveRequest *request, const GstDissolveMethod *method)
{
  const GstVideoInfo *output = request->out.info;
  const guint n_planes = GST_VIDEO_INFO_N_PLANES (output);
  const guint16 tiles = gst_dissolve_tiles_shaded_for (request, method);
  GArray *variants = g_array_new (FALSE, FALSE, sizeof (GstDissolveVariant));

  add_passes (variants, request, method);
  for (guint tile = 1; tile <= tiles; tile <<= 1) {
    const guint n_programs = is_only_scaled (request, tile) ? n_planes : 1;

    for (guint plane = 0; (tiles & tile) && plane < n_programs; plane++)
      add (variants,
          gst_dissolve_variant_for_tile (request, method, tile, plane));
  }
  for (guint plane = 0; GST_VIDEO_INFO_IS_YUV (output) && plane < n_planes;
       plane++)
    add (variants, gst_dissolve_variant_for_split (request, method, plane));
  return variants;
}

static void
append_define (
    GString *text, const gchar *prefix, const gchar *name, guint value)
{
  g_autofree gchar *capitals = g_ascii_strup (name, -1);

  g_string_append_printf (text, "#define %s%s %u\n", prefix, capitals, value);
}

static void
append_coding (GString *text, const gchar *name, GstDissolveCoding coding,
    GstDissolveMatrix (*get_matrix) (GstDissolveCoding))
{
  const GstDissolveMatrix matrix =
      coding ? get_matrix (coding) : (GstDissolveMatrix){ 0 };
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "#define %s mat4 (", name);
  for (gsize i = 0; i < 12; i++)
    g_string_append_printf (text, "%s, ",
        g_ascii_formatd (
            number, sizeof number, "%.9f", matrix.rows[i / 4][i % 4]));
  g_string_append (text, "0.0, 0.0, 0.0, 1.0)\n");
}

gchar *
gst_dissolve_variant_to_source (const GstDissolveVariant *variant)
{
  static const gchar *const pass_names[GST_DISSOLVE_PASS_OF_STYLE] = {
    [GST_DISSOLVE_PASS_FIELD] = "field",
    [GST_DISSOLVE_PASS_PEAK] = "peak",
    [GST_DISSOLVE_PASS_FIELD_RANGES] = "field_ranges",
    [GST_DISSOLVE_PASS_SOURCE_RANGES] = "source_ranges",
    [GST_DISSOLVE_PASS_PICTURE] = "picture",
    [GST_DISSOLVE_PASS_SPLIT] = "split",
    [GST_DISSOLVE_PASS_SCALE] = "scale",
    [GST_DISSOLVE_PASS_FILL] = "fill",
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
      g_string_append_printf (text, "(%s > 0.0)\n", which->number);
    else
      g_string_append (text, variant->switches >> i & 1 ? "true\n" : "false\n");
  }
#define APPEND_DEFINE(name) append_define (text, "", #name, variant->name);
  GST_DISSOLVE_DEFINES (APPEND_DEFINE)
  append_coding (
      text, "A_TO_RGB", variant->a_coding, gst_dissolve_coding_to_rgb);
  append_coding (
      text, "B_TO_RGB", variant->b_coding, gst_dissolve_coding_to_rgb);
  append_coding (
      text, "RGB_TO_OUTPUT", variant->out_coding, gst_dissolve_coding_from_rgb);

  g_string_append (text, before_style_glsl);
  g_string_append (text, style->glsl);
  g_string_append (text, after_style_glsl);
  return g_string_free (text, FALSE);
}
