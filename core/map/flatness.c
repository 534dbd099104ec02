/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flatness.h"

#include <math.h>

#include "base/hash.h"
#include "constants.h"

#define N_SAMPLES 65536
#define MAX_LEVEL (DISSOLVE_HISTOGRAM_LEVELS - 1)

/* Standard deviations that a lossy codec gives a flat channel: by itself, and
 * as crosstalk from a wipe in another channel. */
#define CODING_NOISE 0.008
#define MAX_CROSSTALK 0.05
#define MAX_CROSSTALK_RATIO 0.25

/* A channel is nearly flat if it spans so few levels, which JPEG gives a single
 * level, without this share of outliers at each end. */
#define JPEG_SPREAD (4.0 / MAX_LEVEL)
#define OUTLIERS 0.02

/* Red is the default, so another signal must vary this much more. */
#define RED_PREFERENCE 1.2

/* One random pixel from each equal run, so that no size leaves a part out. */
static gsize
sample_position (guint64 i, gsize n_pixels)
{
  return n_pixels > N_SAMPLES
      ? (i * n_pixels + dissolve_hash (0, 0, i, 0) % n_pixels) / N_SAMPLES
      : i;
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

/* The span of the levels, without that share of the pixels at each end. */
static gdouble
trimmed_range (const guint64 *histogram, gdouble share)
{
  gdouble count = 0, below = 0;
  guint n_levels = 0;

  for (guint level = 0; level <= MAX_LEVEL; level++)
    count += (gdouble) histogram[level];
  for (guint level = 0; level <= MAX_LEVEL; level++) {
    below += (gdouble) histogram[level];
    n_levels += below > share * count && below < (1 - share) * count;
  }
  return (gdouble) n_levels / MAX_LEVEL;
}

static gboolean
is_nearly_flat (const guint64 *histogram)
{
  return trimmed_range (histogram, OUTLIERS) <= JPEG_SPREAD;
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
  const guint64 *own = histograms->all[channel];

  /* Most programs store black where an image is transparent, so a wipe in alpha
   * has two levels of color. So has an opaque shape, which is a valid map, but
   * its alpha varies only along its outline. */
  *better = DISSOLVE_SIGNAL_ALPHA;
  if (trimmed_range (histograms->painted[*better], 0.25) > CODING_NOISE &&
      is_nearly_flat (histograms->painted[channel]))
    return TRUE;

  *better = find_best_color (histograms);
  /* Luma is the right channel for any color, whether it is equalized or not. */
  if (*better == DISSOLVE_SIGNAL_EQUALIZED_LUMA &&
      channel == DISSOLVE_CHANNEL_LUMA)
    *better = DISSOLVE_SIGNAL_LUMA;
  if (channel != DISSOLVE_CHANNEL_ALPHA &&
      outweighs (histograms->all[*better], own))
    return TRUE;

  if (is_nearly_flat (histograms->all[*better]))
    *better = DISSOLVE_SIGNAL_ALPHA;
  return is_nearly_flat (own) && !is_nearly_flat (histograms->all[*better]);
}

const gchar *
dissolve_signal_get_settings (DissolveSignal signal)
{
  static const gchar *const settings[] = {
    [DISSOLVE_SIGNAL_RED] = "noise-channel=red",
    [DISSOLVE_SIGNAL_LUMA] = "noise-channel=luma",
    [DISSOLVE_SIGNAL_ALPHA] = "noise-channel=alpha",
    [DISSOLVE_SIGNAL_EQUALIZED_LUMA] =
        "noise-channel=luma and noise-equalize=true",
  };

  return settings[signal];
}
