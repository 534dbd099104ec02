/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a clip's channels hold. */

#pragma once

#include "clip.h"

/* As noise-channel numbers them. */
typedef enum
{
  CHANNEL_RED,
  CHANNEL_LUMA,
  CHANNEL_ALPHA,
  N_CHANNELS
} Channel;

typedef struct
{
  gdouble first_mean[N_CHANNELS]; /* of the first frame, from 0 to 1 */
  gboolean varies[N_CHANNELS]; /* within a frame, or from one to another */
} Levels;

/* Decodes the clip until `awaited` varies, or to its end. */
Levels levels_measure (const Clip *clip, Channel awaited);
