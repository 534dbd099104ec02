/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The filter's hotkeys. OBS gives a filter none of its own, so they belong to
 * the source that it is on, and are saved with that. */

#pragma once

#include "module.h"

#define KEY_TARGET_AMOUNT "target-amount"

typedef struct
{
  obs_source_t *filter;
  /* OBS's hotkey lock guards these. */
  obs_hotkey_id in, out;
  const obs_source_t *owner; /* NULL while they are not registered */
} Hotkeys;

void hotkeys_init (Hotkeys *hotkeys, obs_source_t *filter);
void hotkeys_clear (Hotkeys *hotkeys);

/* Registers them on the filter's source, if that has changed. */
void hotkeys_update (Hotkeys *hotkeys);
/* The same from a tick, whose lock a hotkey's callback may be waiting for. */
void hotkeys_update_soon (Hotkeys *hotkeys);

/* What the hotkeys do. Any thread may call it. */
void burn_to (obs_source_t *filter, gdouble amount);
