/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The file of --matte: how it is read, and playing it for one burn. */

#pragma once

#include "clip.h"
#include "looks.h"

typedef struct
{
  Clip clip;
  gboolean tracks; /* it is the incoming picture's share, and not a map */
} Matte;

/* Fails if it cannot be used. Settles what the options leave open by what it
 * shows, and gives the looks the channel and direction to read it with. */
Matte matte_inspect (const Options *options, Looks *looks);

/* How long a burn lasts if the options do not say, or 0 if it has no say. */
gdouble matte_get_seconds (const Matte *matte);

/* Puts it on the transition for a burn of so many seconds, and gives its feed.
 */
GstElement *matte_plug (const Matte *matte, GstElement *transition,
    const GstVideoInfo *drawn, gdouble seconds);
