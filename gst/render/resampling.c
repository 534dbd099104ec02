/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resampling.h"

#include <math.h>
#include <string.h>

/* A cubic is this many footprints wide. */
#define CUBIC_WIDTH 4
/* A side. A warp is filtered both ways at once. */
#define MOST_TAPS 252
#define MOST_WARP_TAPS 16
/* What a second round costs, in taps. */
#define ROUND_COST 2

/* In texels. A meta's matrix has the precision of a float. */
#define NEARLY 1e-3

/* The burn's filtering of chroma reaches this many pixels into the bars. */
#define MARGIN 4

static gboolean
is_whole (gdouble number)
{
  return fabs (number - round (number)) < NEARLY;
}

/* From a pixel of the output to one of the input. */
static GstDissolveMatrix
find_input_pixel (const GstDissolvePicture *input, GstVideoRectangle place)
{
  static const GstDissolveMatrix sideways = { { { 0, 1, 0 }, { 1, 0, 0 },
      { 0, 0, 1 } } };
  const gboolean flips_x = (input->turn & TURN_FLIP_X) != 0,
                 flips_y = (input->turn & TURN_FLIP_Y) != 0;
  GstDissolveMatrix matrix = gst_dissolve_matrix_then (
      gst_dissolve_matrix_invert (
          gst_dissolve_matrix_scale (place.w, place.h, place.x, place.y)),
      gst_dissolve_matrix_scale (
          flips_x ? -1 : 1, flips_y ? -1 : 1, flips_x, flips_y));

  if (input->turn & TURN_SIDEWAYS)
    matrix = gst_dissolve_matrix_then (matrix, sideways);
  if (input->is_warped)
    matrix = gst_dissolve_matrix_then (matrix, input->unwarp);
  return gst_dissolve_matrix_then (matrix,
      gst_dissolve_matrix_scale (
          input->info->width, input->info->height, 0, 0));
}

static GstDissolveMatrix
texel_to_pixel (GstDissolveSampling sampling)
{
  const gdouble *step = sampling.step, *site = sampling.site;

  return gst_dissolve_matrix_scale (
      step[0], step[1], site[0] - step[0] / 2, site[1] - step[1] / 2);
}

static guint
first_field_of (const GstDissolvePicture *input,
    const GstDissolvePicture *output, GstDissolveFields fields)
{
  if (fields == GST_DISSOLVE_FIELDS_NONE)
    return 0;
  if (fields == GST_DISSOLVE_FIELDS_BOTH)
    return input->scan != output->scan;
  /* Motion stops at the later one. */
  return (input->scan == GST_DISSOLVE_SCAN_BOTTOM_FIRST) != input->is_held;
}

/* Whether each texel of the target lies just on one of the source's, along that
 * axis of the source. If so, gives the one under the first. */
static gboolean
lands_on_texels (const GstDissolveMatrix *to_source, const guint size[2],
    guint axis, gdouble *first)
{
  const gdouble *row = to_source->rows[axis], *depth = to_source->rows[2];
  const gdouble across = fabs (row[0] / depth[2]),
                down = fabs (row[1] / depth[2]);
  const gdouble drift = (fabs (MAX (across, down) - 1) + MIN (across, down)) *
      MAX (size[0], size[1]);

  *first = ((row[0] + row[1]) / 2 + row[2]) / depth[2] - 0.5;
  return depth[0] == 0 && depth[1] == 0 && drift < NEARLY && is_whole (*first);
}

static gboolean
is_in_field (gdouble row, guint field)
{
  return is_whole ((row - field) / 2);
}

/* At the middle of the target. */
static gdouble
footprint_of (const GstDissolveResampleStep *step, guint axis)
{
  const gdouble *row = step->to_source.rows[axis],
                *depth = step->to_source.rows[2];
  gdouble middle[3] = { step->size[0] / 2.0, step->size[1] / 2.0, 1 };

  gst_dissolve_matrix_apply (&step->to_source, middle);
  if (middle[2] <= 0)
    return 1;

  const gdouble at = middle[axis] / middle[2];
  return hypot (row[0] - at * depth[0], row[1] - at * depth[1]) / middle[2];
}

static void
choose_filter (GstDissolveResampleStep *step, guint axis, guint most_taps)
{
  const GstDissolveFields fields =
      axis == 1 ? step->fields : GST_DISSOLVE_FIELDS_NONE;
  const gdouble footprint =
      footprint_of (step, axis) / (fields == GST_DISSOLVE_FIELDS_ONE ? 2 : 1);
  gdouble first = 0;

  step->footprint[axis] =
      CLAMP (footprint, 1, (gdouble) most_taps / CUBIC_WIDTH);
  if (lands_on_texels (&step->to_source, step->size, axis, &first) &&
      (fields == GST_DISSOLVE_FIELDS_NONE ||
          (fields == GST_DISSOLVE_FIELDS_BOTH &&
              is_in_field (first, step->first_field))))
    step->taps[axis] = 1;
  else if (footprint < 1 + NEARLY / 100)
    step->taps[axis] = 2;
  else
    step->taps[axis] =
        (guint) ceil (CUBIC_WIDTH * step->footprint[axis] - NEARLY);
}

/* Of a component. */
static GstVideoRectangle
find_area (GstVideoRectangle place, const GstVideoInfo *output,
    const GstVideoFormatInfo *format, guint c)
{
  const gint left = GST_ROUND_DOWN_2 (MAX (place.x - MARGIN, 0)),
             top = GST_ROUND_DOWN_2 (MAX (place.y - MARGIN, 0));

  return (GstVideoRectangle){
    GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, c, left),
    GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, c, top),
    GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, c, output->width - 2 * left),
    GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, c, output->height - 2 * top),
  };
}

/* Makes `both` the second of two rounds. What lies between them keeps the
 * source's rows, and has a column for each of the target's rows or columns. */
static void
separate (GstDissolveResampleStep *both, GstDissolveResampleStep *across,
    gboolean is_sideways)
{
  gdouble *to_column = both->to_source.rows[0];
  const gint start = is_sideways ? both->area.y : both->area.x;
  const gint width = is_sideways ? both->area.h : both->area.w;
  const gdouble scale = to_column[is_sideways];

  *across = (GstDissolveResampleStep){
    .size = { width, (guint) both->extent[1] },
    .area = { 0, 0, width, (gint) both->extent[1] },
    .to_source =
        gst_dissolve_matrix_scale (scale, 1, scale * start + to_column[2], 0),
    .extent = { both->extent[0], both->extent[1] },
    .footprint = { both->footprint[0], 1 },
    .taps = { both->taps[0], 1 },
  };
  to_column[is_sideways] = 1;
  to_column[2] = -start;
  both->extent[0] = width;
  both->footprint[0] = both->taps[0] = 1;
}

void
gst_dissolve_resampling_init (GstDissolveResampling *resampling,
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  const GstDissolvePlacement placement = gst_dissolve_place (input, output);

  /* Plans are compared as bytes. */
  memset (resampling, 0, sizeof *resampling);
  if (!placement.is_resampled)
    return;

  const GstVideoInfo *in = input->info, *out = output->info;
  const guint size[2] = { out->width, out->height };
  const guint first_field = first_field_of (input, output, placement.fields);
  GstDissolveMatrix to_input = find_input_pixel (input, placement.place);
  gboolean is_separated = FALSE;
  gdouble first_row = 0;

  /* Moving by a row swaps the fields, and blurs nothing. */
  if (placement.fields == GST_DISSOLVE_FIELDS_BOTH &&
      lands_on_texels (&to_input, size, 1, &first_row) &&
      !is_in_field (first_row, first_field))
    to_input = gst_dissolve_matrix_then (
        gst_dissolve_matrix_scale (1, 1, 0, -1), to_input);

  resampling->n_planes = gst_dissolve_n_planes (placement.packing);
  for (guint c = 0; c < resampling->n_planes; c++) {
    GstDissolveResampleStep *step = &resampling->steps[0][c];
    const GstDissolveMatrix from_target = texel_to_pixel (
        gst_dissolve_sampling (in->finfo, c, placement.chroma_site));
    const GstDissolveMatrix to_plane = gst_dissolve_matrix_invert (
        texel_to_pixel (gst_dissolve_sampling (in->finfo, c, in->chroma_site)));

    *step = (GstDissolveResampleStep){
      .size = { GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (in->finfo, c, out->width),
          GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (in->finfo, c, out->height) },
      .area = find_area (placement.place, out, in->finfo, c),
      .to_source = gst_dissolve_matrix_then (
          gst_dissolve_matrix_then (from_target, to_input), to_plane),
      .extent = { GST_VIDEO_INFO_COMP_WIDTH (in, c),
          GST_VIDEO_INFO_COMP_HEIGHT (in, c) },
      .fields = placement.fields,
      .first_field = first_field,
    };
    for (guint axis = 0; axis < 2; axis++)
      choose_filter (step, axis, input->is_warped ? MOST_WARP_TAPS : MOST_TAPS);
    is_separated |= !input->is_warped &&
        step->taps[0] * step->taps[1] >
            step->taps[0] + step->taps[1] + ROUND_COST;
  }

  resampling->n_rounds = is_separated ? 2 : 1;
  for (guint c = 0; is_separated && c < resampling->n_planes; c++) {
    resampling->steps[1][c] = resampling->steps[0][c];
    separate (&resampling->steps[1][c], &resampling->steps[0][c],
        (input->turn & TURN_SIDEWAYS) != 0);
  }
}
