/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A cache of fields that are not in use: for looks that a live stream may
 * switch to, or for streams that take turns. */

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

/* For streams that take turns. Returns the slot to swap the current field with.
 * It holds the job's own field if that is cached. Otherwise it holds a field
 * that no stream uses any more, or a new one. */
DissolveField **dissolve_field_cache_take_turn (DissolveFieldCache *cache,
    const DissolveJob *job, const DissolveGlCaps *caps);

/* Call this on the GL thread. */
void dissolve_field_cache_clear (
    DissolveFieldCache *cache, const DissolveGl *gl);

G_END_DECLS
