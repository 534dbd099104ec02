/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a clip's channels hold. */

#pragma once

#include "clip.h"

/* The first three are as noise-channel numbers them. */
typedef enum
{
  CHANNEL_RED,
  CHANNEL_LUMA,
  CHANNEL_ALPHA,
  CHANNEL_BRIGHTEST, /* of red, green and blue */
  N_CHANNELS
} Channel;

typedef struct
{
  gdouble first_mean[N_CHANNELS]; /* of the first frame, from 0 to 1 */
  /* The standard deviation, within and between frames, in the same range. */
  gdouble spread[N_CHANNELS];
} Levels;

/* Decodes the clip until `awaited` plainly varies, or to its end. */
Levels levels_measure (const Clip *clip, Channel awaited);
