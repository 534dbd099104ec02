/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The file of --matte, and how it is read. */

#pragma once

#include "input/clip.h"
#include "options/looks.h"

typedef struct
{
  Clip clip;
  gint64 span; /* fitted to each burn; 0 if it plays at its own speed */
} Matte;

/* Fails if it cannot be used. What it shows settles what the options leave
 * open. The looks get the mode, channel and direction to read it with. */
Matte matte_inspect (const Options *options, Looks *looks);
