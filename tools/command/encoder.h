/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "container.h"

typedef struct
{
  GstElement *last; /* gives the codec */
  gint priming; /* samples by which it delays sound */
} Encoder;

/* Adds the encoder of the highest rank that takes `raw`, with a converter
 * before it. `bitrate` is for one that has no setting of constant quality. */
Encoder encoder_add (GstElement *bin, GstElement *after, const Codec *codec,
    GstCaps *raw, guint64 bitrate);
