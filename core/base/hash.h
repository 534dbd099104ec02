/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* A random 32-bit number that depends only on the arguments, so that a seed
 * gives the same noise on every machine and in every release. */
static inline guint32
dissolve_hash (guint32 seed, guint32 layer, guint32 x, guint32 y)
{
  const guint32 words[] = { seed, layer, x, y, 0 };
  guint32 state = 0x2545f491;

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++) {
    state = (state ^ words[i]) * 0x9e3779b1;
    state ^= state >> 15;
  }
  return state;
}
