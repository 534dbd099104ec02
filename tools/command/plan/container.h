/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What an output's extension stands for, and which encoders write it. */

#pragma once

#include "options/options.h"

typedef struct
{
  const gchar *name;
  const gchar *encoders[4]; /* best first, up to a NULL */
  enum AVPixelFormat pixels;
} Codec;

typedef struct
{
  const gchar *extension;
  const gchar *muxer;
  const Codec *video, *deep_video;
  const Codec *alpha_video; /* NULL if it keeps no alpha */
  const Codec *audio;

  /* From --encoder, or NULL. */
  const AVCodec *video_encoder, *audio_encoder;
} Container;

/* Fails if the extension is unknown, or if an option does not suit it. */
Container container_choose (const Options *options);

/* Whether the container and the chosen encoder can both keep alpha. */
gboolean container_keeps_alpha (const Container *container);

/* The best one that is installed. Warns if that is a fallback. */
const AVCodec *codec_find_encoder (const Codec *codec);
/* The one of its pixel formats that is nearest to the wanted one. */
enum AVPixelFormat encoder_choose_pixels (
    const AVCodec *encoder, enum AVPixelFormat wanted);
