/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "variant.h"

#include "sweep.h"

/* The output's light is left out where it does not matter. */
static void
describe_output (GstDissolveVariant *variant, const GstDissolvePicture *output,
    gboolean needs_light)
{
  variant->out = gst_dissolve_coding_of (output->info);
  variant->interlaced = output->scan != GST_DISSOLVE_SCAN_PROGRESSIVE &&
      GST_VIDEO_FORMAT_INFO_H_SUB (output->info->finfo, 1) > 0;
  if (!needs_light)
    variant->out.light = (GstDissolveLight){ 0 };
}

static GstDissolveReading
reading_of (const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  if (!input->info)
    return (GstDissolveReading){ 0 };

  const GstDissolvePlacement placement = gst_dissolve_place (input, output);
  GstDissolveReading reading = {
    gst_dissolve_coding_of (input->info),
    placement.packing,
    placement.placed,
    placement.has_bars,
    placement.fields == GST_DISSOLVE_FIELDS_BOTH,
  };

  if (gst_dissolve_light_is_alike (
          reading.coding.light, gst_dissolve_light_of (output->info)))
    reading.coding.light = (GstDissolveLight){ 0 };
  return reading;
}

/* For its values as they stand, whatever light they mean. */
static GstDissolveReading
raw_reading_of (
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  GstDissolveReading reading = reading_of (input, output);

  reading.coding.light = (GstDissolveLight){ 0 };
  return reading;
}

static void
describe_content (
    GstDissolveVariant *variant, const GstDissolveRequest *request)
{
  variant->a = raw_reading_of (&request->a, &request->out);
  variant->b = raw_reading_of (&request->b, &request->out);
  variant->out_turn = request->out.turn;
  variant->transition = request->is_transition;
}

static void
describe_field (GstDissolveVariant *variant, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;

  variant->n_points = gst_dissolve_sweep_n_points (params);
  if (request->matte.info) {
    variant->matte = raw_reading_of (&request->matte, &request->out);
    /* A moving picture has no one histogram to flatten. This takes a wipe in
     * green or blue to the end of the range all the same. */
    variant->channel = params->noise_equalize &&
            params->noise_channel == GST_DISSOLVE_CHANNEL_LUMA
        ? CHANNEL_BRIGHTEST
        : params->noise_channel;
  }
  if (params->picture_weight > 0) {
    variant->weighs_picture = TRUE;
    variant->a = raw_reading_of (&request->a, &request->out);
    variant->out_turn = request->out.turn;
  }
}

static void
describe_a (GstDissolveVariant *variant, const GstDissolveRequest *request)
{
  const gboolean is_costly = gst_dissolve_style_get (variant->style)->is_costly;

  variant->a = reading_of (&request->a, &request->out);
  variant->out_turn = request->out.turn;
  variant->tinted =
      request->params->tint != G_MAXUINT32 || (is_costly && !variant->hdr);
  variant->soft = (variant->zone == ZONE_BURN || variant->zone == ZONE_BAND) &&
      (request->params->softness > 0 || is_costly);
}

static void
describe_flakes (GstDissolveVariant *variant, const GstDissolveRequest *request)
{
  variant->style = request->params->burn_style;
  variant->hdr =
      gst_dissolve_light_is_hdr (gst_dissolve_light_of (request->out.info));
  describe_a (variant, request);
  if (variant->hdr || variant->a.coding.light.primaries)
    describe_output (variant, &request->out, TRUE);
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

  if (pass == GST_DISSOLVE_PASS_CONTENT)
    describe_content (&variant, request);
  else if (pass == GST_DISSOLVE_PASS_FIELD)
    describe_field (&variant, request);
  else if (pass == GST_DISSOLVE_PASS_POINTS || pass == GST_DISSOLVE_PASS_LAUNCH)
    describe_flakes (&variant, request);
  else if (pass == GST_DISSOLVE_PASS_FIELD_RANGES)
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
    if (own->reads_alpha) {
      describe_a (&variant, request);
      variant.a.coding.light = (GstDissolveLight){ 0 };
    }
  }
  return variant;
}

static GstDissolveVariant
variant_for_plane (const GstDissolveRequest *request,
    const GstDissolveMethod *method, GstDissolvePass pass, guint plane)
{
  GstDissolveVariant variant = { .pass = pass,
    .compute = method->compute,
    .holds = gst_dissolve_plane_holds (
        gst_dissolve_pixel_format_of (request->out.info)->packing, plane) };

  describe_output (&variant, &request->out, FALSE);
  variant.out.matrix = variant.out.is_full_range = 0;
  return variant;
}

GstDissolveVariant
gst_dissolve_variant_for_split (const GstDissolveRequest *request,
    const GstDissolveMethod *method, guint plane)
{
  return variant_for_plane (request, method, GST_DISSOLVE_PASS_SPLIT, plane);
}

GstDissolveVariant
gst_dissolve_variant_for_resampling (const GstDissolvePicture *input,
    const GstDissolveMethod *method, const GstDissolveResampleStep *step,
    guint round, guint plane)
{
  const GstDissolvePixelFormat *format =
      gst_dissolve_pixel_format_of (input->info);
  const guint8 unpacked = gst_dissolve_unpacked (format->packing);
  GstDissolveVariant variant = {
    .pass = GST_DISSOLVE_PASS_RESAMPLE,
    .compute = method->compute,
    .a = { .coding.format = format->format,
        .packing = round == 0 ? format->packing : unpacked,
        .has_fields = step->fields != GST_DISSOLVE_FIELDS_NONE },
    .holds = gst_dissolve_plane_holds (unpacked, plane),
    .taps_x = step->taps[0],
    .taps_y = step->taps[1],
    .warped = input->is_warped,
  };

  /* One program serves every plane of one channel. */
  if (variant.a.packing != PACKED_IN_PAIRS &&
      (variant.holds == HOLDS_U || variant.holds == HOLDS_V))
    variant.holds = HOLDS_Y;
  return variant;
}

static gboolean
is_only_scaled (const GstDissolveRequest *request, GstDissolveTile tile)
{
  const GstVideoInfo *output = request->out.info;
  const guint8 packing = gst_dissolve_pixel_format_of (output)->packing;
  const GstDissolvePicture *input = NULL;

  if (tile == GST_DISSOLVE_TILE_DRAW_A && request->params->tint == G_MAXUINT32)
    input = &request->a;
  else if (tile == GST_DISSOLVE_TILE_DRAW_B)
    input = &request->b;
  return input && input->info &&
      (packing == PACKED_SEMI_PLANAR || packing == PACKED_PLANAR) &&
      gst_dissolve_is_coded_alike (input->info, output) &&
      (input->scan == GST_DISSOLVE_SCAN_PROGRESSIVE ||
          gst_dissolve_reads_as_copy (input, &request->out));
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
    .zone = zone_of (tile),
    .out_turn = request->out.turn,
    .hdr = gst_dissolve_light_is_hdr (gst_dissolve_light_of (output)),
    .mixes_light = params->blend_space == GST_DISSOLVE_BLEND_LINEAR };

  if (is_only_scaled (request, tile)) {
    variant =
        variant_for_plane (request, method, GST_DISSOLVE_PASS_SCALE, plane);
    variant.zone = zone_of (tile);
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
    variant.b = reading_of (&request->b, &request->out);

  variant.backdrop =
      request->b.info || gst_dissolve_params_background_alpha (params) > 0;
  variant.transition = request->is_transition;
  variant.flatten = !gst_dissolve_has_full_alpha (output->finfo);
  describe_output (&variant, &request->out,
      variant.hdr || variant.mixes_light || variant.a.coding.light.primaries ||
          variant.b.coding.light.primaries);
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
  const gboolean sheds = gst_dissolve_style_sheds (request->params);
  const gboolean is_run[] = {
    [GST_DISSOLVE_PASS_CONTENT] =
        request->params->sweep_fit == GST_DISSOLVE_SWEEP_FIT_CONTENT,
    [GST_DISSOLVE_PASS_FIELD] = TRUE,
    [GST_DISSOLVE_PASS_PEAK] = gst_dissolve_can_have_empty_holes (request),
    [GST_DISSOLVE_PASS_FIELD_RANGES] = method->culls,
    [GST_DISSOLVE_PASS_SOURCE_RANGES] =
        method->culls && gst_dissolve_style_has_air (style),
    [GST_DISSOLVE_PASS_FILL] = method->shades_fills,
    [GST_DISSOLVE_PASS_POINTS] = sheds && !method->compute,
    [GST_DISSOLVE_PASS_LAUNCH] = sheds && method->compute,
    [GST_DISSOLVE_PASS_GATHER] = sheds && method->compute,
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

static void
add_resampling (GArray *variants, const GstDissolvePicture *input,
    const GstDissolvePicture *output, const GstDissolveMethod *method)
{
  GstDissolveResampling resampling;

  gst_dissolve_resampling_init (&resampling, input, output);
  for (guint round = 0; round < resampling.n_rounds; round++)
    for (guint plane = 0; plane < resampling.n_planes; plane++)
      add (variants,
          gst_dissolve_variant_for_resampling (
              input, method, &resampling.steps[round][plane], round, plane));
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
  add_resampling (variants, &request->a, &request->out, method);
  add_resampling (variants, &request->b, &request->out, method);
  add_resampling (variants, &request->matte, &request->out, method);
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
