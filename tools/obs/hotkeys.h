/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The filter's hotkeys. OBS gives a filter none of its own, so they belong to
 * the source that it is on, and are saved with that. */

#pragma once

#include "module.h"

#define KEY_TARGET_AMOUNT "target-amount"

/* Initialize it to zeros. */
typedef struct
{
  obs_hotkey_id in, out;
  gchar *filter_name; /* NULL while they are not registered */
} Hotkeys;

/* Call this on every frame. It registers them, and follows the filter's name.
 */
void hotkeys_update (Hotkeys *hotkeys, obs_source_t *filter);
void hotkeys_clear (Hotkeys *hotkeys);

/* What the hotkeys do. Any thread may call it. */
void burn_to (obs_source_t *filter, gdouble amount);
