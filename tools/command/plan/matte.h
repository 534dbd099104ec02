/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The file of --matte, and how it is read. */

#pragma once

#include "input/clip.h"
#include "options/looks.h"

typedef struct
{
  Clip clip;
  gboolean tracks; /* it is the incoming video's share, and not a map */
} Matte;

/* Fails if it cannot be used. What it shows settles what the options leave
 * open. The looks get the mode, channel and direction to read it with. */
Matte matte_inspect (const Options *options, Looks *looks);

/* The time that is fitted to each burn, or 0 if it plays at its own speed. */
static inline gint64
matte_get_span (const Matte *matte)
{
  return matte->tracks ? matte->clip.length : 0;
}
