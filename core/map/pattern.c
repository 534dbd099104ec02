/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pattern.h"

#include <math.h>
#include <string.h>

#include "crystals.h"

#define TEXELS_PER_UNIT 1024
#define MAX_TEXELS 4096
#define GRADIENT_TEXELS 2048

/* Features per unit at a scale of 1. */
#define CELL_FREQUENCY 9.0
#define BLOCK_FREQUENCY 24.0

#define HIGHEST_FREQUENCY 600.0

typedef struct
{
  guint width, height;
  gdouble extent_x, extent_y; /* in units */
  const DissolvePatternParams *params;
  gfloat *values;
} FloatImage;

gdouble
dissolve_pattern_scale_frequency (
    const DissolvePatternParams *params, gdouble frequency)
{
  return frequency / MAX (params->scale, frequency / HIGHEST_FREQUENCY);
}

guint
dissolve_pattern_count (
    const DissolvePatternParams *params, guint axis, gdouble frequency)
{
  const gdouble extent =
      axis == 0 ? sqrt (params->aspect) : 1 / sqrt (params->aspect);

  return (guint) CLAMP (round (extent * frequency), 1, MAX_TEXELS);
}

/* Takes the minimum of the map and a cone around a point, wrapping at the
 * borders. The point is in texels, and distances are in cells. */
static void
min_with_cone (FloatImage *map, gfloat center_x, gfloat center_y,
    gfloat cell_width, gfloat cell_height, gfloat depth)
{
  const gint width = (gint) map->width, height = (gint) map->height;
  const gint radius_x = (gint) MIN (2 * cell_width, (gfloat) width / 2) + 1;
  const gint radius_y = (gint) MIN (2 * cell_height, (gfloat) height / 2) + 1;

  for (gint y = (gint) center_y - radius_y; y <= (gint) center_y + radius_y;
       y++) {
    gfloat *row = map->values + (gsize) ((y + 2 * height) % height) * width;
    const gfloat dy = ((gfloat) y - center_y) / cell_height;
    const gint end = (gint) center_x + radius_x + 1;

    /* In runs that do not wrap, which the compiler can vectorize. */
    for (gint x = (gint) center_x - radius_x; x < end;) {
      const gint column = (x + 2 * width) % width;
      const gint length = MIN (end - x, width - column);

      for (gint i = 0; i < length; i++) {
        const gfloat dx = ((gfloat) (x + i) - center_x) / cell_width;
        const gfloat cone = sqrtf (dx * dx + dy * dy) - depth;

        row[column + i] = MIN (row[column + i], cone);
      }
      x += length;
    }
  }
}

/* Round holes that open at scattered points, some earlier than others. */
static void
paint_cells (FloatImage *map, gdouble frequency)
{
  frequency = MAX (frequency, 1);
  const gint columns =
      (gint) dissolve_pattern_count (map->params, 0, frequency);
  const gint rows = (gint) dissolve_pattern_count (map->params, 1, frequency);
  const gfloat cell_width = (gfloat) (map->width / map->extent_x / frequency);
  const gfloat cell_height = (gfloat) (map->height / map->extent_y / frequency);

  for (gint row = 0; row < rows; row++) {
    for (gint column = 0; column < columns; column++) {
      const gfloat x = (gfloat) column +
          dissolve_pattern_random (map->params, 0, column, row);
      const gfloat y =
          (gfloat) row + dissolve_pattern_random (map->params, 1, column, row);
      min_with_cone (map, x * (gfloat) map->width / (gfloat) columns,
          y * (gfloat) map->height / (gfloat) rows, cell_width, cell_height,
          1.5f + 0.5f * dissolve_pattern_random (map->params, 2, column, row));
    }
  }
}

static gint
block_index (guint texel, guint n_texels, gdouble n_blocks)
{
  return (gint) floor (((texel + 0.5) / n_texels - 0.5) * n_blocks);
}

static void
paint_blocks (FloatImage *map, gdouble frequency)
{
  gint last_row = G_MININT;

  for (guint y = 0; y < map->height; y++) {
    const gint row = block_index (y, map->height, map->extent_y * frequency);
    gfloat *values = map->values + (gsize) y * map->width;

    if (row == last_row)
      memcpy (values, values - map->width, map->width * sizeof *values);
    else
      for (guint x = 0; x < map->width; x++)
        values[x] = dissolve_pattern_random (map->params, 0,
            block_index (x, map->width, map->extent_x * frequency), row);
    last_row = row;
  }
}

static void
quantize (const FloatImage *map, DissolveGrayImage *image)
{
  const gsize n_pixels = dissolve_gray_image_n_pixels (image);
  gfloat low = G_MAXFLOAT, high = -G_MAXFLOAT;
  for (gsize i = 0; i < n_pixels; i++) {
    low = MIN (low, map->values[i]);
    high = MAX (high, map->values[i]);
  }

  const gfloat gain = G_MAXUINT16 / MAX (high - low, 1e-6f);
  for (gsize i = 0; i < n_pixels; i++)
    image->pixels[i] = (guint16) ((map->values[i] - low) * gain);
}

static DissolveGrayImage *
gradient_new (guint max_side, GError **error)
{
  const guint height = MIN (GRADIENT_TEXELS, max_side);
  DissolveGrayImage *image = dissolve_gray_image_new (1, height, error);

  for (guint y = 0; image && y < height; y++)
    image->pixels[y] =
        (guint16) lround ((1 - (y + 0.5) / height) * G_MAXUINT16);
  return image;
}

DissolveGrayImage *
dissolve_pattern_image_new (
    const DissolvePatternParams *params, guint max_side, GError **error)
{
  const gdouble density = params->kind == DISSOLVE_PATTERN_CRYSTALS
      ? DISSOLVE_CRYSTAL_TEXELS_PER_UNIT
      : TEXELS_PER_UNIT;
  const guint width = dissolve_pattern_count (params, 0, density),
              height = dissolve_pattern_count (params, 1, density);

  return dissolve_gray_image_new (
      MIN (width, max_side), MIN (height, max_side), error);
}

DissolveGrayImage *
dissolve_pattern_new (
    const DissolvePatternParams *params, guint max_side, GError **error)
{
  if (params->kind == DISSOLVE_PATTERN_GRADIENT)
    return gradient_new (max_side, error);
  if (params->kind == DISSOLVE_PATTERN_NONE)
    return dissolve_gray_image_new (1, 1, error);

  g_autoptr (DissolveGrayImage) image =
      dissolve_pattern_image_new (params, max_side, error);
  if (!image)
    return NULL;

  const gdouble extent = sqrt (params->aspect);
  g_autofree gfloat *values =
      g_new0 (gfloat, dissolve_gray_image_n_pixels (image));
  FloatImage map = { image->width, image->height, extent, 1 / extent, params,
    values };

  if (params->kind == DISSOLVE_PATTERN_CELLS)
    paint_cells (
        &map, dissolve_pattern_scale_frequency (params, CELL_FREQUENCY));
  else if (params->kind == DISSOLVE_PATTERN_BLOCKS)
    paint_blocks (
        &map, dissolve_pattern_scale_frequency (params, BLOCK_FREQUENCY));
  else
    dissolve_crystals_grow (
        params->seed, params->scale, map.width, map.height, values);
  quantize (&map, image);
  return dissolve_gray_image_equalize (image, error);
}
