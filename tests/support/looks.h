/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "dissolve.h"
#include "player.h"

/* Sets the burn style to the one that the seed counts to, and all else that
 * shapes the picture at random. It leaves the lead-in, tint, background and
 * timing alone. */
void set_random_look (Player *player, guint32 seed);
