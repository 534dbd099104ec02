/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a file's extension stands for. */

#pragma once

#include <gst/video/video.h>

typedef struct
{
  const gchar *name;
  const gchar *caps;
  const gchar *parser; /* that the muxer needs after some encoders, or NULL */
  const gchar *formats; /* a picture's, in caps' syntax */
  const gchar *deep_formats; /* NULL if it has only 8 bits */
  gint priming; /* samples of sound that no muxer tells a player to skip */
} Codec;

typedef struct
{
  const gchar *extension;
  const gchar *muxer;
  const Codec *video, *deep_video;
  const Codec *alpha_video; /* NULL if it keeps no alpha */
  const Codec *sound;
} Container;

extern const Codec prores_4444, vp9_with_alpha;

/* Fails if the extension is unknown. */
const Container *container_of (const gchar *path);
