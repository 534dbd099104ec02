/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A cache of prefetched fields, for looks that a live stream may switch to. */

#pragma once

#include "field.h"

G_BEGIN_DECLS

/* Each field may take as much video memory as three frames. */
#define DISSOLVE_MAX_CACHED_FIELDS 8

/* Initialize it to zeros. */
typedef struct
{
  DissolveField *fields[DISSOLVE_MAX_CACHED_FIELDS]; /* NULL if free */
  guint ages[DISSOLVE_MAX_CACHED_FIELDS]; /* frames since the last lookup */
} DissolveFieldCache;

/* These return a pointer into `fields`, or NULL. */
DissolveField **dissolve_field_cache_find (DissolveFieldCache *cache,
    const DissolveJob *job, const DissolveGlCaps *caps);
DissolveField **dissolve_field_cache_find_free_slot (DissolveFieldCache *cache);
/* Call this once per frame. It returns a field that has not been looked up for
 * a long time, if there is one. */
DissolveField **dissolve_field_cache_age (DissolveFieldCache *cache);

G_END_DECLS
