/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What is known of an input before anything is drawn. */

#pragma once

#include "source.h"

/* All zeros for what a file does not state. */
typedef struct
{
  AVMasteringDisplayMetadata mastering;
  AVContentLightMetadata light;
} HdrMetadata;

typedef struct
{
  const gchar *path;
  SourceType type;

  VideoFormat video; /* of its first frame, as that is stored */
  DissolveOrientation orientation;
  HdrMetadata hdr;
  AVRational frame_rate; /* 0 for an image */

  gint64 origin; /* the time of its first frame */
  gint64 length; /* 0 for a still */
  gint channels; /* 0 if it has no audio, or that is not wanted */
} Clip;

/* Reads the file through, and fails if it cannot be used. */
Clip clip_inspect (const gchar *path, gboolean wants_audio);

/* Whether any pixel is not opaque. It may have to decode every frame. */
gboolean clip_is_transparent (const Clip *clip);
