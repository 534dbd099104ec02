/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "input/input.h"
#include "options/options.h"

/* container.c: what an output's extension stands for, and which encoders write
 * it. */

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

/* format.c: the output's format, as the options, the inputs and the container
 * decide. */

#define SAMPLE_RATE 48000
#define OPAQUE_BLACK 0xff000000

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

/* matte.c: the file of --matte, and how it is read. */

typedef struct
{
  Clip clip;
  gint64 span; /* fitted to each burn; 0 if it plays at its own speed */
} Matte;

/* Fails if it cannot be used. What it shows settles what the options leave
 * open. The looks get the mode, channel and direction to read it with. */
Matte matte_inspect (const Options *options, Looks *looks);

/* timeline.c: when each clip plays and burns. The core's schedule lays the
 * clips out, and this rounds their times to frames. The video and the audio
 * both follow it. */

typedef struct
{
  /* Each entry's `input` is its Clip. The first and last entries have none:
   * they are the background that --in burns from and --out burns to. */
  DissolveSchedule schedule;
  AVRational frame_duration;
  gint64 n_frames, length;
  gboolean has_burns;
} Timeline;

/* Burns that do not fit a clip shrink in proportion, with a warning. */
Timeline timeline_new (
    const Options *options, const Clip *clips, AVRational frame_rate);

const DissolveClip *timeline_get_entry (const Timeline *timeline, guint number);
/* When that frame starts. */
gint64 timeline_get_time (const Timeline *timeline, gint64 frame);
DissolveScene timeline_get_scene (const Timeline *timeline, gint64 frame);

/* All that is settled before the first frame. It lasts to the end, and any
 * thread may read it. */
typedef struct
{
  Options options;
  Container container; /* all zeros for a window */
  Looks looks;
  Matte matte; /* all zeros if there is none */
  Clip *clips;
  OutputFormat format;
  Timeline timeline;
} Project;
