/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resampling.h"

#include <math.h>
#include <string.h>

#include "packing.h"

/* A cubic is this many footprints wide. */
#define CUBIC_WIDTH 4
/* Taps per axis. A warp has a lower limit, as it filters both axes at once. */
#define MAX_TAPS 252
#define MAX_WARP_TAPS 16
/* What a second stage costs, in taps. */
#define STAGE_COST 2

/* In texels. A warp's matrix has only the precision of a float. */
#define EPSILON 1e-3

/* The composite pass's chroma filter reads this many pixels into the bars. */
#define MARGIN 4

static gboolean
is_whole (gdouble number)
{
  return fabs (number - round (number)) < EPSILON;
}

/* From a pixel of the output to one of the input. */
static DissolveMatrix
find_input_pixel (const DissolveFrame *input, DissolveRect rect)
{
  static const DissolveMatrix transpose = { { { 0, 1, 0 }, { 1, 0, 0 },
      { 0, 0, 1 } } };
  const gboolean flips_x = (input->orientation & ORIENT_FLIP_X) != 0,
                 flips_y = (input->orientation & ORIENT_FLIP_Y) != 0;
  DissolveMatrix matrix = dissolve_matrix_concat (
      dissolve_matrix_invert (
          dissolve_matrix_scale (rect.w, rect.h, rect.x, rect.y)),
      dissolve_matrix_scale (
          flips_x ? -1 : 1, flips_y ? -1 : 1, flips_x, flips_y));

  if (input->orientation & ORIENT_TRANSPOSE)
    matrix = dissolve_matrix_concat (matrix, transpose);
  if (input->is_warped)
    matrix = dissolve_matrix_concat (matrix, input->unwarp);
  return dissolve_matrix_concat (
      matrix, dissolve_matrix_scale (input->width, input->height, 0, 0));
}

static DissolveMatrix
texel_to_pixel (DissolveSampling sampling)
{
  const gdouble *step = sampling.step, *site = sampling.site;

  return dissolve_matrix_scale (
      step[0], step[1], site[0] - step[0] / 2, site[1] - step[1] / 2);
}

static guint
first_field_of (const DissolveFrame *input, const DissolveFrame *output,
    DissolveFields fields)
{
  if (fields == DISSOLVE_FIELDS_NONE)
    return 0;
  if (fields == DISSOLVE_FIELDS_BOTH)
    return input->field_order != output->field_order;
  /* A held frame shows its later field, as that is where the motion stopped. */
  return (input->field_order == DISSOLVE_FIELD_ORDER_BOTTOM_FIRST) !=
      input->is_held;
}

/* Whether each texel of the target lies exactly on a texel of the source, along
 * that axis of the source. Sets `first` to the source coordinate of the
 * target's first texel. */
static gboolean
lands_on_texels (const DissolveMatrix *to_source, const guint size[2],
    guint axis, gdouble *first)
{
  const gdouble *row = to_source->rows[axis], *depth = to_source->rows[2];
  const gdouble across = fabs (row[0] / depth[2]),
                down = fabs (row[1] / depth[2]);
  const gdouble drift = (fabs (MAX (across, down) - 1) + MIN (across, down)) *
      MAX (size[0], size[1]);

  *first = ((row[0] + row[1]) / 2 + row[2]) / depth[2] - 0.5;
  return depth[0] == 0 && depth[1] == 0 && drift < EPSILON && is_whole (*first);
}

static gboolean
is_in_field (gdouble row, guint field)
{
  return is_whole ((row - field) / 2);
}

/* Source texels per target texel, at the middle of the target. */
static gdouble
footprint_of (const DissolveResampleStep *step, guint axis)
{
  const gdouble *row = step->to_source.rows[axis],
                *depth = step->to_source.rows[2];
  gdouble middle[3] = { step->size[0] / 2.0, step->size[1] / 2.0, 1 };

  dissolve_matrix_apply (&step->to_source, middle);
  if (middle[2] <= 0)
    return 1;

  const gdouble at = middle[axis] / middle[2];
  return hypot (row[0] - at * depth[0], row[1] - at * depth[1]) / middle[2];
}

static void
choose_filter (DissolveResampleStep *step, guint axis, guint max_taps)
{
  const DissolveFields fields = axis == 1 ? step->fields : DISSOLVE_FIELDS_NONE;
  const gdouble footprint =
      footprint_of (step, axis) / (fields == DISSOLVE_FIELDS_ONE ? 2 : 1);
  gdouble first = 0;

  step->footprint[axis] =
      CLAMP (footprint, 1, (gdouble) max_taps / CUBIC_WIDTH);
  if (lands_on_texels (&step->to_source, step->size, axis, &first) &&
      (fields == DISSOLVE_FIELDS_NONE ||
          (fields == DISSOLVE_FIELDS_BOTH &&
              is_in_field (first, step->first_field))))
    step->taps[axis] = 1;
  else if (footprint < 1 + EPSILON / 100)
    step->taps[axis] = 2;
  else
    step->taps[axis] =
        (guint) ceil (CUBIC_WIDTH * step->footprint[axis] - EPSILON);
}

/* The area to draw in plane `c`. */
static DissolveRect
find_area (DissolveRect rect, const DissolveFrame *output,
    const DissolvePixelFormat *format, guint c)
{
  const gint left = MAX (rect.x - MARGIN, 0) & ~1,
             top = MAX (rect.y - MARGIN, 0) & ~1;

  return (DissolveRect){
    dissolve_pixel_format_scale (format, c, 0, left),
    dissolve_pixel_format_scale (format, c, 1, top),
    dissolve_pixel_format_scale (format, c, 0, output->width - 2 * left),
    dissolve_pixel_format_scale (format, c, 1, output->height - 2 * top),
  };
}

/* Splits a step in two: `down` becomes the first stage, and `both` the second.
 * The texture between them keeps the source's columns. It has a row for each of
 * the target's rows or, if transposed, columns. */
static void
separate (DissolveResampleStep *both, DissolveResampleStep *down,
    gboolean is_transposed)
{
  const guint axis = !is_transposed;
  const DissolveRect area = both->area;
  gdouble *to_row = both->to_source.rows[1];

  *down = (DissolveResampleStep){
    .size = { (guint) both->extent[0], both->size[axis] },
    .area = { 0, axis ? area.y : area.x, (gint) both->extent[0],
        axis ? area.h : area.w },
    .to_source = dissolve_matrix_scale (1, to_row[axis], 0, to_row[2]),
    .extent = { both->extent[0], both->extent[1] },
    .footprint = { 1, both->footprint[1] },
    .taps = { 1, both->taps[1] },
    .fields = both->fields,
    .first_field = both->first_field,
  };
  to_row[axis] = 1;
  to_row[2] = 0;
  both->extent[1] = both->size[axis];
  both->footprint[1] = both->taps[1] = 1;
  both->fields = DISSOLVE_FIELDS_NONE;
  both->first_field = 0;
}

void
dissolve_resampling_init (DissolveResampling *resampling,
    const DissolveFrame *input, const DissolveFrame *output)
{
  const DissolvePlacement placement = dissolve_place (input, output);

  /* The struct is compared with memcmp(), so zero its padding too. */
  memset (resampling, 0, sizeof *resampling);
  if (!placement.is_resampled)
    return;

  const guint size[2] = { output->width, output->height };
  const guint first_field = first_field_of (input, output, placement.fields);
  DissolveMatrix to_input = find_input_pixel (input, placement.rect);
  gboolean is_separated = FALSE;
  gdouble first_row = 0;

  /* Moving by a row swaps the fields, and blurs nothing. */
  if (placement.fields == DISSOLVE_FIELDS_BOTH &&
      lands_on_texels (&to_input, size, 1, &first_row) &&
      !is_in_field (first_row, first_field))
    to_input =
        dissolve_matrix_concat (dissolve_matrix_scale (1, 1, 0, -1), to_input);

  resampling->n_planes = dissolve_n_planes (placement.packing);
  for (guint c = 0; c < resampling->n_planes; c++) {
    DissolveResampleStep *step = &resampling->steps[0][c];
    const DissolveMatrix from_target = texel_to_pixel (
        dissolve_sampling (input->format, c, placement.chroma_location));
    const DissolveMatrix to_plane = dissolve_matrix_invert (texel_to_pixel (
        dissolve_sampling (input->format, c, input->color.chroma_location)));

    *step = (DissolveResampleStep){
      .size = { dissolve_pixel_format_scale (
                    input->format, c, 0, output->width),
          dissolve_pixel_format_scale (input->format, c, 1, output->height) },
      .area = find_area (placement.rect, output, input->format, c),
      .to_source = dissolve_matrix_concat (
          dissolve_matrix_concat (from_target, to_input), to_plane),
      .extent = { dissolve_pixel_format_scale (
                      input->format, c, 0, input->width),
          dissolve_pixel_format_scale (input->format, c, 1, input->height) },
      .fields = placement.fields,
      .first_field = first_field,
    };
    for (guint axis = 0; axis < 2; axis++)
      choose_filter (step, axis, input->is_warped ? MAX_WARP_TAPS : MAX_TAPS);
    is_separated |= !input->is_warped &&
        step->taps[0] * step->taps[1] >
            step->taps[0] + step->taps[1] + STAGE_COST;
  }

  resampling->n_stages = is_separated ? 2 : 1;
  for (guint c = 0; is_separated && c < resampling->n_planes; c++) {
    resampling->steps[1][c] = resampling->steps[0][c];
    separate (&resampling->steps[1][c], &resampling->steps[0][c],
        (input->orientation & ORIENT_TRANSPOSE) != 0);
  }
}
