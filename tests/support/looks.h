/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "dissolve.h"
#include "player.h"

/* Sets burn-style to `seed` modulo the number of styles, and the other settings
 * of the look to random values. It does not change the lead-in, tint,
 * background or timing. */
void set_random_look (Player *player, guint32 seed);
