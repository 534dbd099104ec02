/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fractal.h"

#include <math.h>
#include <string.h>

/* Features per unit at a scale of 1. */
#define CLOUD_FREQUENCY 4.5
#define GRAIN_FREQUENCY 400.0

/* An irrational-looking ratio keeps the octaves' lattices from lining up. */
#define N_OCTAVES 12
#define LOWEST_OCTAVE 2.0
#define OCTAVE_RATIO 1.68
#define FAINTEST_OCTAVE 1e-4

/* The ranks are counted on one texel in this many, along each axis. */
#define RANK_STRIDE 2

/* A position on the scale is the octave with the most weight, as a real number.
 * It is below 0 for features larger than the frame. */
static gdouble
position_of (const DissolvePatternParams *params)
{
  const gdouble peak = dissolve_pattern_scale_frequency (params,
      params->kind == DISSOLVE_PATTERN_GRAIN ? GRAIN_FREQUENCY
                                             : CLOUD_FREQUENCY);

  return log (peak / LOWEST_OCTAVE) / log (OCTAVE_RATIO);
}

/* Below 0 a blend is only close to the sum, so the steps are shorter there. */
gint
dissolve_fractal_get_step (const DissolvePatternParams *params)
{
  const gdouble position = position_of (params);

  return (gint) floor (position < 0 ? 2 * position : position);
}

static gdouble
position_of_step (gint step)
{
  return step < 0 ? step / 2.0 : step;
}

/* The octaves' weights, which add up to 1. */
static void
find_weights (
    DissolvePattern kind, gdouble position, gdouble weights[N_OCTAVES])
{
  /* Features cannot outgrow the frame. From there on they get smoother. */
  const gdouble falloff = (kind == DISSOLVE_PATTERN_GRAIN ? 3 : 1.1) +
      0.3 * log2 (OCTAVE_RATIO) * MAX (-position, 0);
  gdouble sum = 0;

  for (guint i = 0; i < N_OCTAVES; i++) {
    const gdouble above = i - MAX (position, 0);

    weights[i] = pow (OCTAVE_RATIO, (above < 0 ? 3 : -1) * falloff * above);
    sum += weights[i];
  }
  for (guint i = 0; i < N_OCTAVES; i++)
    weights[i] /= sum;
}

/* Between two steps, the weights on each side of the peak keep their ratios. So
 * a blend that is right for one octave is right for all. */
gdouble
dissolve_fractal_get_blend (const DissolvePatternParams *params)
{
  const gint step = dissolve_fractal_get_step (params), octave = MAX (step, 0);
  gdouble first[N_OCTAVES], second[N_OCTAVES], wanted[N_OCTAVES];

  find_weights (params->kind, position_of_step (step), first);
  find_weights (params->kind, position_of_step (step + 1), second);
  find_weights (params->kind, position_of (params), wanted);
  return (wanted[octave] - first[octave]) / (second[octave] - first[octave]);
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

/* An octave's rows of knots, each interpolated to the image's width. */
typedef struct
{
  gfloat *lines;
  guint n_lines;
  gfloat phase; /* down */
} Octave;

static Octave
octave_new (const DissolvePatternParams *params, guint index, gsize width)
{
  const gdouble frequency = LOWEST_OCTAVE * pow (OCTAVE_RATIO, index);
  const guint columns = dissolve_pattern_count (params, 0, frequency),
              rows = dissolve_pattern_count (params, 1, frequency);
  const gfloat phase = dissolve_pattern_random (params, index, -1, 0);
  g_autofree Taps *across = g_new (Taps, width);
  g_autofree gfloat *knots = g_new0 (gfloat, columns);
  gfloat *lines = g_new0 (gfloat, rows * width);

  for (guint x = 0; x < width; x++)
    across[x] = spline_taps (x, width, columns, phase);

  for (guint row = 0; row < rows; row++) {
    for (guint column = 0; column < columns; column++)
      knots[column] =
          dissolve_pattern_random (params, index, (gint) column, (gint) row);
    for (gsize x = 0; x < width; x++) {
      const gsize *knot = across[x].knot;
      const gfloat *weight = across[x].weight;

      lines[row * width + x] = weight[0] * knots[knot[0]] +
          weight[1] * knots[knot[1]] + weight[2] * knots[knot[2]] +
          weight[3] * knots[knot[3]];
    }
  }
  return (
      Octave){ lines, rows, dissolve_pattern_random (params, index, 0, -1) };
}

/* Adds an octave to one row of both layers. */
static void
add_octave (gfloat *restrict first, gfloat *restrict second, gsize width,
    const gfloat *restrict lines, Taps down, gfloat first_weight,
    gfloat second_weight)
{
  for (gsize x = 0; x < width; x++) {
    const gfloat value = down.weight[0] * lines[down.knot[0] * width + x] +
        down.weight[1] * lines[down.knot[1] * width + x] +
        down.weight[2] * lines[down.knot[2] * width + x] +
        down.weight[3] * lines[down.knot[3] * width + x];

    first[x] += first_weight * value;
    second[x] += second_weight * value;
  }
}

void
dissolve_fractal_paint (
    const DissolvePatternParams *params, DissolveGrayImage *const layers[2])
{
  const gint step = dissolve_fractal_get_step (params);
  const gsize width = layers[0]->width;
  const guint height = layers[0]->height;
  g_autofree gfloat *sums = g_new (gfloat, 2 * width);
  gdouble weights[2][N_OCTAVES];
  Octave octaves[N_OCTAVES] = { 0 };

  for (gint layer = 0; layer < 2; layer++)
    find_weights (
        params->kind, position_of_step (step + layer), weights[layer]);
  for (guint i = 0; i < N_OCTAVES; i++)
    if (MAX (weights[0][i], weights[1][i]) > FAINTEST_OCTAVE)
      octaves[i] = octave_new (params, i, width);

  for (guint y = 0; y < height; y++) {
    memset (sums, 0, 2 * width * sizeof *sums);
    for (guint i = 0; i < N_OCTAVES; i++)
      if (octaves[i].lines)
        add_octave (sums, sums + width, width, octaves[i].lines,
            spline_taps (y, height, octaves[i].n_lines, octaves[i].phase),
            (gfloat) weights[0][i], (gfloat) weights[1][i]);
    for (gsize layer = 0; layer < 2; layer++) {
      guint16 *row = dissolve_gray_image_row (layers[layer], y);

      for (gsize x = 0; x < width; x++)
        row[x] = (guint16) (sums[layer * width + x] * G_MAXUINT16);
    }
  }
  for (guint i = 0; i < N_OCTAVES; i++)
    g_free (octaves[i].lines);
}

void
dissolve_fractal_find_ranks (DissolveGrayImage *const layers[2], gdouble blend,
    guint16 *ranks, guint n_ranks)
{
  const gfloat gain = (gfloat) (n_ranks - 1) / G_MAXUINT16,
               second_gain = gain * (gfloat) blend,
               first_gain = gain - second_gain;
  /* The number of samples in the interval that starts at each level. */
  g_autofree guint *counts = g_new0 (guint, n_ranks);
  guint total = 0, darker = 0;

  for (guint y = 0; y < layers[0]->height; y += RANK_STRIDE) {
    const guint16 *first = dissolve_gray_image_row (layers[0], y),
                  *second = dissolve_gray_image_row (layers[1], y);

    for (guint x = 0; x < layers[0]->width; x += RANK_STRIDE, total++)
      counts[(gint) (first_gain * (gfloat) first[x] +
          second_gain * (gfloat) second[x])]++;
  }
  for (guint i = 0; i < n_ranks; darker += counts[i++])
    ranks[i] = (guint16) ((gdouble) darker / total * G_MAXUINT16);
}
