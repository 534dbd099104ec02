/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output's format, as the options, the inputs and the container decide. */

#pragma once

#include "container.h"
#include "input/clip.h"
#include "options/looks.h"

#define SAMPLE_RATE 48000

typedef struct
{
  VideoFormat video;
  AVRational frame_rate;
  HdrMetadata hdr;
  guint background; /* ARGB; opaque if the video has no alpha */
  AVChannelLayout layout; /* it has no channels if there is no audio */

  /* NULL for a window, or for no audio. */
  const AVCodec *video_encoder, *audio_encoder;
} OutputFormat;

/* `container` is NULL for a window. */
OutputFormat output_format_choose (const Options *options,
    const Container *container, const Clip *clips, const Looks *looks);
