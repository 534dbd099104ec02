/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The looks that the burns take in turn, each varied by --map and --set. */

#pragma once

#include "options.h"

typedef struct
{
  DissolveLook *at;
  DissolveImage **maps; /* each look's map file, or NULL */
  guint length;
  GPtrArray *assigned; /* the settings that --set names */
} Looks;

void looks_list (void);

/* Fails if a look, a setting or a map is bad. */
Looks looks_load (const Options *options);

gboolean looks_is_assigned (const Looks *looks, const gchar *setting);

/* Resets whatever would compete with a map for the order of the burn, except
 * for the settings of --set. */
void looks_let_map_lead (Looks *looks);
/* Warns of each setting of --set that no look uses. */
void looks_warn_of_unused_settings (const Looks *looks, const gchar *matte);

/* The look of the burn with that number, and its map file. */
DissolveLook looks_get (const Looks *looks, guint turn, DissolveImage **map);
