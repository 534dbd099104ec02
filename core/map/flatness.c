/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flatness.h"

#include <math.h>

#include "constants.h"

#define N_SAMPLES 65536
#define MAX_LEVEL (DISSOLVE_HISTOGRAM_LEVELS - 1)

/* Standard deviations that a lossy codec gives a flat channel: by itself, and
 * as crosstalk from a wipe in another channel. */
#define CODING_NOISE 0.008
#define MAX_CROSSTALK 0.05
#define MAX_CROSSTALK_RATIO 0.25

/* Red is the default, so another signal must vary this much more. */
#define RED_PREFERENCE 1.2

/* A prime step does not keep to the same columns. */
static gsize
sample_position (guint64 i, gsize n_pixels)
{
  return n_pixels > N_SAMPLES ? i * 1000003 % n_pixels : i;
}

static void
add_pixel (
    DissolveHistograms *histograms, const guint8 levels[DISSOLVE_N_SIGNALS])
{
  const gboolean is_painted =
      levels[DISSOLVE_SIGNAL_ALPHA] > 0 || levels[DISSOLVE_SIGNAL_LUMA] > 0;

  for (guint signal = 0; signal < DISSOLVE_N_SIGNALS; signal++) {
    histograms->all[signal][levels[signal]]++;
    histograms->painted[signal][levels[signal]] += is_painted;
  }
}

void
dissolve_histograms_add_image (
    DissolveHistograms *histograms, const DissolveImage *image)
{
  const DissolveGrayImage *red = image->channels[DISSOLVE_CHANNEL_RED];
  const DissolveGrayImage *alpha = image->channels[DISSOLVE_CHANNEL_ALPHA];
  g_autoptr (DissolveGrayImage) luma =
      dissolve_image_get_channel (image, DISSOLVE_CHANNEL_LUMA);
  const gsize n_pixels = dissolve_gray_image_n_pixels (red);

  for (gsize i = 0; i < MIN (n_pixels, N_SAMPLES); i++) {
    const gsize at = sample_position (i, n_pixels);
    /* Equalizing would stretch noise too, so luma is judged as it is. */
    const guint8 levels[] = { red->pixels[at] >> 8, luma->pixels[at] >> 8,
      alpha ? alpha->pixels[at] >> 8 : MAX_LEVEL, luma->pixels[at] >> 8 };

    add_pixel (histograms, levels);
  }
}

void
dissolve_histograms_add_rgba (DissolveHistograms *histograms,
    const guint8 *rgba, guint width, guint height, gsize stride)
{
  const gsize n_pixels = (gsize) width * height;

  for (gsize i = 0; i < MIN (n_pixels, N_SAMPLES); i++) {
    const gsize at = sample_position (i, n_pixels);
    const guint8 *pixel = rgba + at / width * stride + at % width * 4;
    const guint8 red = pixel[0], green = pixel[1], blue = pixel[2];
    const guint8 levels[] = { red,
      (guint8) (LUMA_RED * red + LUMA_GREEN * green + LUMA_BLUE * blue + 0.5),
      pixel[3], MAX (red, MAX (green, blue)) };

    add_pixel (histograms, levels);
  }
}

/* The mean of (level - center) to that power, or 0 if there are no pixels. */
static gdouble
moment (const guint64 *histogram, gdouble center, guint power)
{
  gdouble count = 0, sum = 0;

  for (guint level = 0; level <= MAX_LEVEL; level++) {
    count += (gdouble) histogram[level];
    sum += (gdouble) histogram[level] *
        pow ((gdouble) level / MAX_LEVEL - center, power);
  }
  return count > 0 ? sum / count : 0;
}

static gdouble
deviation (const guint64 *histogram)
{
  return sqrt (moment (histogram, moment (histogram, 0, 1), 2));
}

static gdouble
interquartile_range (const guint64 *histogram)
{
  guint64 count = 0, below = 0;
  guint n_levels = 0;

  for (guint level = 0; level <= MAX_LEVEL; level++)
    count += histogram[level];
  for (guint level = 0; level <= MAX_LEVEL; level++) {
    below += histogram[level];
    n_levels += 4 * below > count && 4 * below < 3 * count;
  }
  return (gdouble) n_levels / MAX_LEVEL;
}

gdouble
dissolve_histograms_get_mean (
    const DissolveHistograms *histograms, DissolveSignal signal)
{
  return moment (histograms->all[signal], 0, 1);
}

gdouble
dissolve_histograms_get_deviation (
    const DissolveHistograms *histograms, DissolveSignal signal)
{
  return deviation (histograms->all[signal]);
}

gboolean
dissolve_histograms_is_flat (
    const DissolveHistograms *histograms, DissolveSignal signal)
{
  return deviation (histograms->all[signal]) <= CODING_NOISE;
}

/* Whether one histogram shows a wipe, and the other at most its crosstalk. */
static gboolean
outweighs (const guint64 *wipe, const guint64 *other)
{
  const gdouble strength = deviation (wipe);

  return strength > CODING_NOISE &&
      deviation (other) < MIN (MAX_CROSSTALK, MAX_CROSSTALK_RATIO * strength);
}

static DissolveSignal
find_best_color (const DissolveHistograms *histograms)
{
  const DissolveSignal best =
      deviation (histograms->all[DISSOLVE_SIGNAL_EQUALIZED_LUMA]) >
          RED_PREFERENCE * deviation (histograms->all[DISSOLVE_SIGNAL_RED])
      ? DISSOLVE_SIGNAL_EQUALIZED_LUMA
      : DISSOLVE_SIGNAL_RED;

  /* A wipe from red to yellow changes neither of those two. */
  return outweighs (
             histograms->all[DISSOLVE_SIGNAL_LUMA], histograms->all[best])
      ? DISSOLVE_SIGNAL_LUMA
      : best;
}

/* Alpha comes first, as the color under a transparent pixel may be anything. */
DissolveSignal
dissolve_histograms_find_best (const DissolveHistograms *histograms)
{
  return dissolve_histograms_is_flat (histograms, DISSOLVE_SIGNAL_ALPHA)
      ? find_best_color (histograms)
      : DISSOLVE_SIGNAL_ALPHA;
}

gboolean
dissolve_histograms_find_better (const DissolveHistograms *histograms,
    DissolveChannel channel, DissolveSignal *better)
{
  const guint64 *painted_alpha = histograms->painted[DISSOLVE_SIGNAL_ALPHA];

  *better = dissolve_histograms_find_best (histograms);

  /* Most programs store black where an image is transparent, so a wipe in alpha
   * has two levels of color. So has an opaque shape, which is a valid map, but
   * its alpha varies only along its outline. */
  if (*better == DISSOLVE_SIGNAL_ALPHA &&
      interquartile_range (painted_alpha) > CODING_NOISE &&
      outweighs (painted_alpha, histograms->painted[channel]))
    return TRUE;

  /* Luma is the right channel for any color, whether it is equalized or not. */
  if (*better == DISSOLVE_SIGNAL_EQUALIZED_LUMA &&
      channel == DISSOLVE_CHANNEL_LUMA)
    return FALSE;
  return outweighs (histograms->all[*better], histograms->all[channel]);
}
