/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "field.h"

G_BEGIN_DECLS

/* Each may take three frames' worth of video memory. */
#define DISSOLVE_MAX_CACHED_FIELDS 8

/* Fields that are kept ready for looks that may come. Start from all zeros. */
typedef struct
{
  DissolveField *fields[DISSOLVE_MAX_CACHED_FIELDS]; /* NULL if vacant */
  guint ages[DISSOLVE_MAX_CACHED_FIELDS]; /* in frames since it was asked for */
} DissolveFieldCache;

/* These give a place in `fields`, or NULL. */
DissolveField **dissolve_field_cache_find (DissolveFieldCache *cache,
    const DissolveJob *job, const DissolveGlCaps *caps);
DissolveField **dissolve_field_cache_find_vacancy (DissolveFieldCache *cache);
/* Call once a frame. It finds one that has not been asked for in a long time.
 */
DissolveField **dissolve_field_cache_age (DissolveFieldCache *cache);

G_END_DECLS
