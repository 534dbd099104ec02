/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the channel that a map or a matte is drawn in. */

#pragma once

#include "image/image.h"

G_BEGIN_DECLS

#define DISSOLVE_HISTOGRAM_LEVELS 256

/* What noise-channel and noise-equalize together make of a pixel. */
typedef enum
{
  DISSOLVE_SIGNAL_RED = DISSOLVE_CHANNEL_RED,
  DISSOLVE_SIGNAL_LUMA = DISSOLVE_CHANNEL_LUMA,
  DISSOLVE_SIGNAL_ALPHA = DISSOLVE_CHANNEL_ALPHA,
  /* In a matte, this is the brightest of red, green and blue. */
  DISSOLVE_SIGNAL_EQUALIZED_LUMA,
  DISSOLVE_N_SIGNALS
} DissolveSignal;

/* The settings that select it, as a user would write them. */
const gchar *dissolve_signal_get_settings (DissolveSignal signal);

/* Of one image, or summed over several frames. It starts as all zeros. */
typedef struct
{
  guint64 all[DISSOLVE_N_SIGNALS][DISSOLVE_HISTOGRAM_LEVELS];
  /* Without the pixels that are transparent black. */
  guint64 painted[DISSOLVE_N_SIGNALS][DISSOLVE_HISTOGRAM_LEVELS];
} DissolveHistograms;

/* Each counts a sample of the pixels, and takes about a millisecond. */
void dissolve_histograms_add_image (
    DissolveHistograms *histograms, const DissolveImage *image);
void dissolve_histograms_add_rgba (DissolveHistograms *histograms,
    const guint8 *rgba, guint width, guint height, gsize stride);

/* The mean and the standard deviation, on a scale from 0 to 1. */
gdouble dissolve_histograms_get_mean (
    const DissolveHistograms *histograms, DissolveSignal signal);
gdouble dissolve_histograms_get_deviation (
    const DissolveHistograms *histograms, DissolveSignal signal);

/* Whether it varies by no more than a lossy codec's noise. */
gboolean dissolve_histograms_is_flat (
    const DissolveHistograms *histograms, DissolveSignal signal);

/* For a user who has not chosen a channel. */
DissolveSignal dissolve_histograms_find_best (
    const DissolveHistograms *histograms);

/* For one who has. It fails unless `channel` is clearly the wrong choice. */
gboolean dissolve_histograms_find_better (const DissolveHistograms *histograms,
    DissolveChannel channel, DissolveSignal *better);

G_END_DECLS
