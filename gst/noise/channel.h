/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "constants.h"

/* The part of a picture that is read as a map. */
typedef enum
{
  GST_DISSOLVE_CHANNEL_RED = CHANNEL_RED,
  GST_DISSOLVE_CHANNEL_LUMA = CHANNEL_LUMA,
  GST_DISSOLVE_CHANNEL_ALPHA = CHANNEL_ALPHA,
} GstDissolveChannel;

#define GST_DISSOLVE_N_CHANNELS (GST_DISSOLVE_CHANNEL_ALPHA + 1)
