/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "field-cache.h"

/* In frames. A transition prefetches only one of its inputs per frame, so a
 * field must last many frames without a lookup. */
#define MAX_AGE 300

DissolveField **
dissolve_field_cache_find (DissolveFieldCache *cache, const DissolveJob *job,
    const DissolveGlCaps *caps)
{
  const DissolvePlan plan = dissolve_plan_for (job, caps);

  for (gsize i = 0; i < DISSOLVE_MAX_CACHED_FIELDS; i++) {
    if (cache->fields[i] &&
        dissolve_field_is_ready (cache->fields[i], job, &plan)) {
      cache->ages[i] = 0;
      return &cache->fields[i];
    }
  }
  return NULL;
}

DissolveField **
dissolve_field_cache_find_free_slot (DissolveFieldCache *cache)
{
  for (gsize i = 0; i < DISSOLVE_MAX_CACHED_FIELDS; i++)
    if (!cache->fields[i])
      return &cache->fields[i];
  return NULL;
}

DissolveField **
dissolve_field_cache_age (DissolveFieldCache *cache)
{
  DissolveField **stale = NULL;

  for (gsize i = 0; i < DISSOLVE_MAX_CACHED_FIELDS; i++) {
    cache->ages[i] = cache->fields[i] ? cache->ages[i] + 1 : 0;
    if (cache->ages[i] > MAX_AGE)
      stale = &cache->fields[i];
  }
  return stale;
}
