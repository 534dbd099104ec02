/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lengths are in units of the side of a square with the frame's area, so a
 * feature is as large in portrait as in landscape. */

#include "pattern.h"

#include <math.h>

#include "crystals.h"
#include "base/hash.h"

#define TEXELS_PER_UNIT 1024
#define MAX_TEXELS 4096
#define GRADIENT_TEXELS 2048

/* Features per unit at a scale of 1. */
#define CLOUD_FREQUENCY 4.5
#define GRAIN_FREQUENCY 400.0
#define CELL_FREQUENCY 9.0
#define BLOCK_FREQUENCY 24.0

/* An irrational-looking ratio keeps the octaves' lattices from lining up. */
#define N_OCTAVES 12
#define LOWEST_OCTAVE 2.0
#define OCTAVE_RATIO 1.68
#define HIGHEST_FREQUENCY 600.0

typedef struct
{
  guint width, height;
  gdouble extent_x, extent_y; /* in units */
  guint seed;
  gfloat *values;
} FloatImage;

static gfloat
random_fraction (const FloatImage *map, guint layer, gint x, gint y)
{
  return (gfloat) (dissolve_hash (map->seed, layer, x, y) >> 8) / (1 << 24);
}

/* The four knots of a periodic cubic B-spline that affect a texel. Its kernel
 * is nearly round, so the lattice does not show. */
typedef struct
{
  gsize knot[4];
  gfloat weight[4];
} Taps;

static Taps
spline_taps (guint texel, guint n_texels, guint n_knots, gfloat phase)
{
  const gdouble position = (texel + 0.5) * n_knots / n_texels + phase;
  const gsize first = (gsize) position;
  const gfloat t = (gfloat) (position - floor (position)), s = 1 - t;

  return (Taps){
    { first % n_knots, (first + 1) % n_knots, (first + 2) % n_knots,
        (first + 3) % n_knots },
    { s * s * s / 6, (4 - 3 * t * t * (2 - t)) / 6,
        (4 - 3 * s * s * (2 - s)) / 6, t * t * t / 6 },
  };
}

static inline gfloat
interpolate (const Taps *taps, const gfloat *knots, gsize stride)
{
  return taps->weight[0] * knots[taps->knot[0] * stride] +
      taps->weight[1] * knots[taps->knot[1] * stride] +
      taps->weight[2] * knots[taps->knot[2] * stride] +
      taps->weight[3] * knots[taps->knot[3] * stride];
}

static guint
count_across (gdouble extent, gdouble frequency)
{
  return (guint) CLAMP (round (extent * frequency), 1, MAX_TEXELS);
}

static void
add_octave (FloatImage *map, guint octave, gdouble frequency, gfloat amplitude)
{
  const gsize width = map->width;
  const guint columns = count_across (map->extent_x, frequency);
  const guint rows = count_across (map->extent_y, frequency);
  g_autofree Taps *across = g_new (Taps, width);
  g_autofree gfloat *knots = g_new0 (gfloat, columns);
  g_autofree gfloat *lines = g_new0 (gfloat, rows * width);

  for (guint x = 0; x < width; x++)
    across[x] =
        spline_taps (x, width, columns, random_fraction (map, octave, -1, 0));

  for (guint row = 0; row < rows; row++) {
    for (guint column = 0; column < columns; column++)
      knots[column] =
          amplitude * random_fraction (map, octave, (gint) column, (gint) row);
    for (gsize x = 0; x < width; x++)
      lines[row * width + x] = interpolate (&across[x], knots, 1);
  }

  for (guint y = 0; y < map->height; y++) {
    const Taps down = spline_taps (
        y, map->height, rows, random_fraction (map, octave, 0, -1));
    for (gsize x = 0; x < width; x++)
      map->values[y * width + x] += interpolate (&down, lines + x, width);
  }
}

/* The octaves have fixed frequencies and the scale only shifts their weights,
 * so an animated scale morphs smoothly and the map still wraps. */
static void
paint_fractal (FloatImage *map, gdouble peak, gdouble falloff)
{
  /* Features cannot outgrow the frame. From there on they get smoother. */
  if (peak < LOWEST_OCTAVE) {
    falloff += 0.3 * log2 (LOWEST_OCTAVE / peak);
    peak = LOWEST_OCTAVE;
  }

  for (guint octave = 0; octave < N_OCTAVES; octave++) {
    const gdouble frequency = LOWEST_OCTAVE * pow (OCTAVE_RATIO, octave);
    const gdouble amplitude =
        pow (frequency / peak, frequency < peak ? 3 * falloff : -falloff);
    if (amplitude > 1e-4)
      add_octave (map, octave, frequency, (gfloat) amplitude);
  }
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
    gint column = ((gint) center_x - radius_x + 2 * width) % width;

    for (gint x = (gint) center_x - radius_x; x <= (gint) center_x + radius_x;
         x++) {
      const gfloat dx = ((gfloat) x - center_x) / cell_width;
      const gfloat room = row[column] + depth;

      if (room > 0 && dx * dx + dy * dy < room * room)
        row[column] = sqrtf (dx * dx + dy * dy) - depth;
      column = column + 1 < width ? column + 1 : 0;
    }
  }
}

/* Round holes that open at scattered points, some earlier than others. */
static void
paint_cells (FloatImage *map, gdouble frequency)
{
  frequency = MAX (frequency, 1);
  const gint columns = (gint) count_across (map->extent_x, frequency);
  const gint rows = (gint) count_across (map->extent_y, frequency);
  const gfloat cell_width = (gfloat) (map->width / map->extent_x / frequency);
  const gfloat cell_height = (gfloat) (map->height / map->extent_y / frequency);

  for (gint row = 0; row < rows; row++) {
    for (gint column = 0; column < columns; column++) {
      const gfloat x = (gfloat) column + random_fraction (map, 0, column, row);
      const gfloat y = (gfloat) row + random_fraction (map, 1, column, row);
      min_with_cone (map, x * (gfloat) map->width / (gfloat) columns,
          y * (gfloat) map->height / (gfloat) rows, cell_width, cell_height,
          1.5f + 0.5f * random_fraction (map, 2, column, row));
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
  gfloat *value = map->values;

  for (guint y = 0; y < map->height; y++) {
    const gint row = block_index (y, map->height, map->extent_y * frequency);
    for (guint x = 0; x < map->width; x++)
      *value++ = random_fraction (
          map, 0, block_index (x, map->width, map->extent_x * frequency), row);
  }
}

static DissolveGrayImage *
quantize (const FloatImage *map, GError **error)
{
  g_autoptr (DissolveGrayImage) image =
      dissolve_gray_image_new (map->width, map->height, error);
  if (!image)
    return NULL;

  const gsize n_pixels = dissolve_gray_image_n_pixels (image);
  gfloat low = G_MAXFLOAT, high = -G_MAXFLOAT;
  for (gsize i = 0; i < n_pixels; i++) {
    low = MIN (low, map->values[i]);
    high = MAX (high, map->values[i]);
  }

  const gfloat gain = G_MAXUINT16 / MAX (high - low, 1e-6f);
  for (gsize i = 0; i < n_pixels; i++)
    image->pixels[i] = (guint16) ((map->values[i] - low) * gain);
  return dissolve_gray_image_equalize (image, error);
}

static DissolveGrayImage *
gradient_new (GError **error)
{
  DissolveGrayImage *image =
      dissolve_gray_image_new (1, GRADIENT_TEXELS, error);

  for (guint y = 0; image && y < GRADIENT_TEXELS; y++)
    image->pixels[y] =
        (guint16) lround ((1 - (y + 0.5) / GRADIENT_TEXELS) * G_MAXUINT16);
  return image;
}

static gdouble
scaled (gdouble frequency, gdouble scale)
{
  return frequency / MAX (scale, frequency / HIGHEST_FREQUENCY);
}

DissolveGrayImage *
dissolve_pattern_new (const DissolvePatternParams *params, GError **error)
{
  if (params->kind == DISSOLVE_PATTERN_GRADIENT)
    return gradient_new (error);
  if (params->kind == DISSOLVE_PATTERN_NONE)
    return dissolve_gray_image_new (1, 1, error);

  const gdouble extent = sqrt (params->aspect);
  const gdouble density = params->kind == DISSOLVE_PATTERN_CRYSTALS
      ? DISSOLVE_CRYSTAL_TEXELS_PER_UNIT
      : TEXELS_PER_UNIT;
  const guint width = count_across (extent, density);
  const guint height = count_across (1 / extent, density);
  g_autofree gfloat *values = g_new0 (gfloat, (gsize) width * height);
  FloatImage map = { width, height, extent, 1 / extent, params->seed, values };

  switch (params->kind) {
    case DISSOLVE_PATTERN_CELLS:
      paint_cells (&map, scaled (CELL_FREQUENCY, params->scale));
      break;
    case DISSOLVE_PATTERN_GRAIN:
      paint_fractal (&map, scaled (GRAIN_FREQUENCY, params->scale), 3);
      break;
    case DISSOLVE_PATTERN_BLOCKS:
      paint_blocks (&map, scaled (BLOCK_FREQUENCY, params->scale));
      break;
    case DISSOLVE_PATTERN_CRYSTALS:
      dissolve_crystals_grow (
          params->seed, params->scale, width, height, values);
      break;
    default:
      paint_fractal (&map, scaled (CLOUD_FREQUENCY, params->scale), 1.1);
      break;
  }
  return quantize (&map, error);
}
