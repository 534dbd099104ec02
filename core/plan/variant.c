/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "variant.h"

#include <string.h>

#include "cpu/resample.h"
#include "sweep.h"

/* The shaders get these as numbers. */
G_STATIC_ASSERT (
    DISSOLVE_VIEW_FIELD == VIEW_FIELD && DISSOLVE_VIEW_BURN == VIEW_BURN);
G_STATIC_ASSERT (DISSOLVE_CHANNEL_LUMA == CHANNEL_LUMA &&
    DISSOLVE_CHANNEL_ALPHA == CHANNEL_ALPHA);
G_STATIC_ASSERT (DISSOLVE_MAX_POINTS == MAX_SWEEP_POINTS);

/* The output's color space is left out where it does not matter, so that more
 * jobs share a program. */
static void
describe_output (DissolveVariant *variant, const DissolveFrame *output,
    gboolean needs_color_space)
{
  variant->out = dissolve_color_repr_of (output);
  variant->interlaced =
      output->field_order != DISSOLVE_FIELD_ORDER_PROGRESSIVE &&
      output->format->chroma_shift[1] > 0;
  if (!needs_color_space)
    variant->out.space = (DissolveColorSpace){ 0 };
}

static DissolveInputFormat
input_format_of (const DissolveFrame *input, const DissolveFrame *output)
{
  if (!input->format)
    return (DissolveInputFormat){ 0 };

  const DissolvePlacement placement = dissolve_place (input, output);
  DissolveInputFormat format = {
    dissolve_color_repr_of (input),
    placement.packing,
    placement.alignment,
    placement.has_bars,
    placement.fields == DISSOLVE_FIELDS_BOTH,
  };

  if (dissolve_color_space_matches (
          format.repr.space, dissolve_color_space_of (output)))
    format.repr.space = (DissolveColorSpace){ 0 };
  return format;
}

/* For reading an input's values with no color space conversion. */
static DissolveInputFormat
raw_format_of (const DissolveFrame *input, const DissolveFrame *output)
{
  DissolveInputFormat format = input_format_of (input, output);

  format.repr.space = (DissolveColorSpace){ 0 };
  return format;
}

static void
describe_content (DissolveVariant *variant, const DissolveJob *job)
{
  variant->a = raw_format_of (&job->a, &job->out);
  variant->b = raw_format_of (&job->b, &job->out);
  variant->out_orientation = job->out.orientation;
  variant->transition = !dissolve_job_burns_over_background (job);
}

/* For a pass that reads A's color in the color space of `frame`. */
static void
describe_flattening (DissolveVariant *variant, const DissolveJob *job,
    const DissolveFrame *frame)
{
  variant->flatten_a = dissolve_job_flattens_a (job);
  if (variant->flatten_a && job->look->blend_space == DISSOLVE_BLEND_LINEAR) {
    variant->linear_blend = TRUE;
    describe_output (variant, frame, TRUE);
  }
}

gboolean
dissolve_adds_luma_later (const DissolveJob *job)
{
  /* A sweep that fits the content leaves 0..1, which a texture would clip. */
  return job->look->picture_weight > 0 && !job->matte.format &&
      job->look->sweep_fit == DISSOLVE_SWEEP_FIT_FRAME &&
      !dissolve_style_of (job->look)->displaces_field;
}

static void
describe_luma (DissolveVariant *variant, const DissolveJob *job)
{
  variant->uses_luma = TRUE;
  variant->a = raw_format_of (&job->a, &job->out);
  variant->out_orientation = job->out.orientation;
  describe_flattening (variant, job, &job->a);
}

/* Whether each pixel of the field reads the matte's pixel in the same place. */
static gboolean
reads_matte_in_place (const DissolveLook *look)
{
  return look->noise_tile_x == 1 && look->noise_tile_y == 1 &&
      look->noise_offset_x == 0 && look->noise_offset_y == 0 &&
      !dissolve_style_of (look)->displaces_field;
}

static void
describe_field (
    DissolveVariant *variant, const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveLook *look = job->look;

  variant->n_points = dissolve_sweep_n_points (look);
  if (job->matte.format) {
    variant->matte = raw_format_of (&job->matte, &job->out);
    variant->out_orientation = job->out.orientation;
    /* Chroma is filtered either way. */
    if (variant->matte.alignment == ALIGNMENT_EXACT)
      variant->matte.alignment = ALIGNMENT_SAME_SIZE;
    variant->matte_in_place = plan->runs_on_cpu && reads_matte_in_place (look);
    /* Video has no single histogram to equalize. Reading the brightest channel
     * still lets a green or blue wipe span the whole range. */
    variant->channel =
        look->noise_equalize && look->noise_channel == DISSOLVE_CHANNEL_LUMA
        ? CHANNEL_BRIGHTEST
        : look->noise_channel;
  }
  if (look->picture_weight > 0 && !dissolve_adds_luma_later (job))
    describe_luma (variant, job);
}

static void
describe_a (DissolveVariant *variant, const DissolveJob *job)
{
  const gboolean is_costly = dissolve_style_get (variant->style)->is_costly;

  variant->a = input_format_of (&job->a, &job->out);
  variant->flatten_a = dissolve_job_flattens_a (job);
  variant->out_orientation = job->out.orientation;
  variant->tinted =
      job->look->tint != G_MAXUINT32 || (is_costly && !variant->hdr);
  variant->soft = (variant->zone == ZONE_BURN || variant->zone == ZONE_BAND) &&
      (job->look->softness > 0 || is_costly);
}

static void
describe_flakes (DissolveVariant *variant, const DissolveJob *job)
{
  variant->style = job->look->burn_style;
  variant->hdr =
      dissolve_color_space_is_hdr (dissolve_color_space_of (&job->out));
  describe_a (variant, job);
  describe_flattening (variant, job, &job->out);
  if (variant->hdr || variant->a.repr.space.primaries)
    describe_output (variant, &job->out, TRUE);
}

static void
describe_switches (DissolveVariant *variant, const DissolveLook *look,
    const DissolvePlan *plan, guint8 tested)
{
  /* Flakes need programs of their own anyway. Without them, fire reads only the
   * eight textures that ES 2.0 guarantees. */
  variant->branches =
      plan->branches ? tested & ~dissolve_style_of (look)->flakes.needs : 0;
  variant->switches =
      tested & ~variant->branches & dissolve_style_get_switches (look);
}

static guint8
zone_of (DissolveTile tile)
{
  if (tile == DISSOLVE_TILE_BURN)
    return ZONE_BURN;
  if (tile & (DISSOLVE_TILE_BAND | DISSOLVE_TILE_OVERLAY_OVER_BAND))
    return ZONE_BAND;
  return tile &
          (DISSOLVE_TILE_OVERLAY_OVER_A | DISSOLVE_TILE_FLAKES_OVER_A |
              DISSOLVE_TILE_DRAW_A)
      ? ZONE_A
      : ZONE_B;
}

static DissolveVariant
variant_for_composite (
    const DissolveJob *job, const DissolvePlan *plan, DissolveTile tile)
{
  const DissolveLook *look = job->look;
  const DissolveFrame *output = &job->out;
  DissolveVariant variant = { .pass = DISSOLVE_PASS_COMPOSITE,
    .compute = plan->compute,
    .zone = zone_of (tile),
    .out_orientation = job->out.orientation,
    .hdr = dissolve_color_space_is_hdr (dissolve_color_space_of (output)),
    .linear_blend = look->blend_space == DISSOLVE_BLEND_LINEAR };

  if (tile & DISSOLVE_STYLED_TILES) {
    variant.style = look->burn_style;
    variant.may_discard =
        plan->runs_on_cpu && dissolve_style_of (look)->is_costly;
    variant.in_overlay = !(tile & (DISSOLVE_TILE_BAND | DISSOLVE_FLAKE_TILES));
    describe_switches (&variant, look, plan, G_MAXUINT8);
  }
  if (variant.zone == ZONE_BURN) {
    variant.view = look->view;
    variant.antialias = look->antialias || dissolve_style_of (look)->is_costly;
  }
  if (variant.zone != ZONE_B)
    describe_a (&variant, job);
  if (variant.zone == ZONE_BURN || variant.zone == ZONE_B) {
    variant.b = input_format_of (&job->b, &job->out);
    variant.flatten_b = dissolve_job_flattens_b (job) && !plan->b_is_opaque;
  }
  /* One program for a transparent B serves any A, which shortens a warm-up. */
  if (plan->a_is_opaque && !variant.flatten_b)
    variant.flatten_a = FALSE;

  variant.backdrop = job->b.format || dissolve_look_background_alpha (look) > 0;
  variant.transition = !dissolve_job_burns_over_background (job);
  variant.flatten = !dissolve_has_full_alpha (output->format);
  describe_output (&variant, &job->out,
      variant.hdr || variant.linear_blend || variant.a.repr.space.primaries ||
          variant.b.repr.space.primaries);
  variant.yuv_output = output->format->is_yuv;
  return variant;
}

/* The composite pass of a shader file reads only that file's result. */
static DissolveVariant
variant_for_shader_result (const DissolveJob *job, const DissolvePlan *plan)
{
  DissolveVariant variant =
      variant_for_composite (job, plan, DISSOLVE_TILE_DRAW_B);

  variant.shader_file = TRUE;
  variant.b = (DissolveInputFormat){ 0 };
  variant.flatten_b = FALSE;
  variant.backdrop = dissolve_job_burns_over_background (job)
      ? dissolve_look_background_alpha (job->look) > 0
      : dissolve_look_is_opaque (job->look);
  return variant;
}

static DissolveVariant
variant_for_shader_pass (
    const DissolveJob *job, const DissolvePlan *plan, guint pass)
{
  DissolveVariant variant = { .compute = plan->compute };

  if (pass == DISSOLVE_PASS_SHADER_FROM) {
    variant = variant_for_composite (job, plan, DISSOLVE_TILE_DRAW_A);
  } else if (pass == DISSOLVE_PASS_SHADER_TO) {
    variant = variant_for_composite (job, plan, DISSOLVE_TILE_DRAW_B);
  } else if (pass == DISSOLVE_PASS_SHADER_MAP) {
    describe_field (&variant, job, plan);
  } else {
    variant = (DissolveVariant){
      .a.has_fields = input_format_of (&job->a, &job->out).has_fields,
      .b.has_fields = input_format_of (&job->b, &job->out).has_fields,
      .out_orientation = job->out.orientation & ORIENT_TRANSPOSE,
      .hdr = dissolve_color_space_is_hdr (dissolve_color_space_of (&job->out)),
    };
    memcpy (variant.shader_id, job->shader_file->id, sizeof variant.shader_id);
  }
  variant.pass = pass;
  return variant;
}

DissolveVariant
dissolve_variant_for_pass (
    const DissolveJob *job, const DissolvePlan *plan, guint pass)
{
  const DissolveLook *look = job->look;
  const DissolveStyleInfo *style = dissolve_style_of (look);
  DissolveVariant variant = { .pass = pass, .compute = plan->compute };

  if (dissolve_job_runs_shader_pass (job, pass))
    return variant_for_shader_pass (job, plan, pass);
  if (pass == DISSOLVE_PASS_CONTENT)
    describe_content (&variant, job);
  else if (pass == DISSOLVE_PASS_FIELD)
    describe_field (&variant, job, plan);
  else if (pass == DISSOLVE_PASS_LUMA)
    describe_luma (&variant, job);
  else if (pass == DISSOLVE_PASS_POINTS || pass == DISSOLVE_PASS_LAUNCH)
    describe_flakes (&variant, job);
  else if (pass == DISSOLVE_PASS_FIELD_RANGES)
    variant.tile_side = plan->tile_sizes.range;
  else if (pass == DISSOLVE_PASS_SOURCE_RANGES)
    variant.tile_side = plan->tile_sizes.source;

  variant.may_discard = plan->runs_on_cpu &&
      (pass == DISSOLVE_PASS_SOURCE_RANGES || pass >= DISSOLVE_PASS_OF_STYLE);
  if (pass == DISSOLVE_PASS_LAUNCH && plan->blends_flakes_in_c)
    variant.compute = variant.for_cpu = TRUE;
  if (pass == DISSOLVE_PASS_FIELD || pass == DISSOLVE_PASS_LUMA ||
      pass == DISSOLVE_PASS_SOURCE_RANGES || pass >= DISSOLVE_PASS_OF_STYLE)
    variant.style = dissolve_style_of_field (look);
  if (pass >= DISSOLVE_PASS_OF_STYLE) {
    const DissolveStylePass *own =
        &style->passes[pass - DISSOLVE_PASS_OF_STYLE];

    describe_switches (&variant, look, plan, own->switches);
    variant.hdr = own->stores_color &&
        dissolve_color_space_is_hdr (dissolve_color_space_of (&job->out));
    if (own->reads_alpha) {
      describe_a (&variant, job);
      variant.a.repr.space = (DissolveColorSpace){ 0 };
    }
  }
  return variant;
}

static DissolveVariant
variant_for_plane (const DissolveJob *job, const DissolvePlan *plan,
    DissolvePass pass, guint plane)
{
  DissolveVariant variant = { .pass = pass,
    .compute = plan->compute,
    .plane_kind = dissolve_plane_kind (job->out.format->packing, plane) };

  describe_output (&variant, &job->out, FALSE);
  variant.out.matrix = variant.out.is_full_range = 0;
  return variant;
}

DissolveVariant
dissolve_variant_for_split (
    const DissolveJob *job, const DissolvePlan *plan, guint plane)
{
  return variant_for_plane (job, plan, DISSOLVE_PASS_SPLIT, plane);
}

gboolean
dissolve_resamples_in_c (const DissolveFrame *input, const DissolvePlan *plan,
    const DissolveResampling *resampling)
{
  return plan->resamples_in_c &&
      dissolve_can_resample (resampling, input->format);
}

DissolveVariant
dissolve_variant_for_resampling (const DissolveFrame *input,
    const DissolvePlan *plan, const DissolveResampleStep *step, guint stage,
    guint plane)
{
  const DissolvePixelFormat *format = input->format;
  const guint8 unpacked = dissolve_unpacked (format->packing);
  DissolveVariant variant = {
    .pass = DISSOLVE_PASS_RESAMPLE,
    .compute = plan->compute,
    .a = { .repr = { dissolve_pixel_format_to_id (format),
               .is_premultiplied =
                   dissolve_color_repr_of (input).is_premultiplied },
        .packing = stage == 0 ? format->packing : unpacked,
        .has_fields = step->fields != DISSOLVE_FIELDS_NONE },
    .plane_kind = dissolve_plane_kind (unpacked, plane),
    .taps_x = step->taps[0],
    .taps_y = step->taps[1],
    .warped = input->is_warped,
  };

  /* One program serves every plane of one channel. */
  if (variant.a.packing != PACKED_IN_PAIRS &&
      (variant.plane_kind == PLANE_U || variant.plane_kind == PLANE_V))
    variant.plane_kind = PLANE_Y;
  return variant;
}

static gboolean
is_only_scaled (const DissolveJob *job, DissolveTile tile)
{
  const DissolveFrame *output = &job->out;
  const guint8 packing = output->format->packing;
  const DissolveFrame *input = NULL;

  if (tile == DISSOLVE_TILE_DRAW_A && job->look->tint == G_MAXUINT32)
    input = &job->a;
  else if (tile == DISSOLVE_TILE_DRAW_B)
    input = &job->b;
  return input && input->format &&
      (packing == PACKED_SEMI_PLANAR || packing == PACKED_PLANAR) &&
      dissolve_same_color_repr (input, output) &&
      (input->field_order == DISSOLVE_FIELD_ORDER_PROGRESSIVE ||
          dissolve_can_copy_texels (input, &job->out));
}

DissolveVariant
dissolve_variant_for_tile (const DissolveJob *job, const DissolvePlan *plan,
    DissolveTile tile, guint plane)
{
  if (job->shader_file && tile == DISSOLVE_TILE_BURN)
    return variant_for_shader_result (job, plan);
  if (!is_only_scaled (job, tile))
    return variant_for_composite (job, plan, tile);

  DissolveVariant variant =
      variant_for_plane (job, plan, DISSOLVE_PASS_SCALE, plane);

  variant.zone = zone_of (tile);
  return variant;
}

/* Flattening in linear light would take llvmpipe as long as the style does,
 * even for opaque pixels, because it runs both sides of a branch. */
gboolean
dissolve_has_variants_for_opaque (
    const DissolveJob *job, const DissolvePlan *plan)
{
  return !plan->branches && !job->shader_file &&
      job->look->blend_space == DISSOLVE_BLEND_LINEAR;
}

/* Only a fully transparent hole needs to know about its neighbors. */
gboolean
dissolve_can_have_empty_holes (const DissolveJob *job)
{
  if (job->is_transition)
    return dissolve_has_full_alpha (job->out.format);
  return dissolve_look_background_alpha (job->look) == 0;
}
