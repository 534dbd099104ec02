/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The form of the output, from the options, the inputs and the container. */

#pragma once

#include <gst/audio/audio.h>

#include "clip.h"
#include "container.h"
#include "looks.h"

typedef struct
{
  const Container *container; /* NULL for a window */
  const Codec *codec;

  GstVideoInfo drawn; /* what the elements give */
  GstVideoColorimetry coded; /* what the encoder is given */
  gboolean is_deep;
  guint background;

  GstAudioInfo sound; /* with no channels if there is none */
} Target;

/* `drawable` is from graphics_get_formats(). */
Target target_choose (const Options *options, const Container *container,
    const Clip *clips, const Looks *looks, const GstCaps *drawable);

/* Its frames, in a format or a list of them, in caps' syntax. */
GstCaps *target_get_caps (const Target *target, const gchar *formats,
    const GstVideoColorimetry *color);
