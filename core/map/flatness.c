/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flatness.h"

#define N_SAMPLES 65536
#define N_LEVELS 256
/* JPEG spreads one level over this many. */
#define BAND 5

/* A channel's variety is the share of its pixels that lie outside its most
 * common band of levels. */
#define MAX_WHEN_FLAT 0.02
#define LEAST_RATIO 10
#define LEAST_OF_A_WIPE 0.25

typedef struct
{
  guint counts[DISSOLVE_N_CHANNELS][N_LEVELS];
} Census;

static guint
level_at (const DissolveImage *image, guint channel, gsize at)
{
  if (image->channels[channel])
    return image->channels[channel]->pixels[at] >> 8;
  return channel == DISSOLVE_CHANNEL_LUMA
      ? image->channels[DISSOLVE_CHANNEL_RED]->pixels[at] >> 8
      : N_LEVELS - 1;
}

static void
take_census (const DissolveImage *image, Census *all, Census *painted)
{
  const gsize n_pixels =
      dissolve_gray_image_n_pixels (image->channels[DISSOLVE_CHANNEL_RED]);
  /* A prime stride does not keep to the same columns. */
  const gsize stride = n_pixels > N_SAMPLES ? 1000003 : 1;

  for (guint64 i = 0; i < MIN (n_pixels, N_SAMPLES); i++) {
    const gsize at = i * stride % n_pixels;
    const gboolean is_painted =
        level_at (image, DISSOLVE_CHANNEL_ALPHA, at) > 0 ||
        level_at (image, DISSOLVE_CHANNEL_LUMA, at) > 0;

    for (guint channel = 0; channel < DISSOLVE_N_CHANNELS; channel++) {
      const guint level = level_at (image, channel, at);

      all->counts[channel][level]++;
      painted->counts[channel][level] += is_painted;
    }
  }
}

static gdouble
variety (const Census *census, DissolveChannel channel)
{
  const guint *counts = census->counts[channel];
  guint total = 0, in_band = 0, fullest = 0;

  for (guint level = 0; level < N_LEVELS; level++) {
    total += counts[level];
    in_band += counts[level] - (level < BAND ? 0 : counts[level - BAND]);
    fullest = MAX (fullest, in_band);
  }
  return total ? (total - fullest) / (gdouble) total : 0;
}

DissolveChannel
dissolve_find_better_channel (
    const DissolveImage *image, DissolveChannel channel)
{
  Census all = { 0 }, painted = { 0 };

  take_census (image, &all, &painted);

  /* Most programs store black where a picture is transparent. That is no
   * variety in a wipe that is drawn in alpha. */
  if (variety (&painted, channel) < MAX_WHEN_FLAT &&
      variety (&painted, DISSOLVE_CHANNEL_ALPHA) > LEAST_OF_A_WIPE)
    return DISSOLVE_CHANNEL_ALPHA;

  const gdouble own = variety (&all, channel);
  DissolveChannel best = channel;

  for (guint other = 0; other < DISSOLVE_N_CHANNELS; other++)
    if (own < MAX_WHEN_FLAT &&
        variety (&all, other) > LEAST_RATIO * variety (&all, best))
      best = other;
  return best;
}
