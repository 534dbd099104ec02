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

DissolveField **
dissolve_field_cache_take_turn (DissolveFieldCache *cache,
    const DissolveJob *job, const DissolveGlCaps *caps)
{
  DissolveField **own = dissolve_field_cache_find (cache, job, caps);
  DissolveField **free_slot = dissolve_field_cache_find_free_slot (cache);
  gsize oldest = 0;

  if (own)
    return own;
  for (gsize i = 1; i < DISSOLVE_MAX_CACHED_FIELDS; i++)
    if (cache->ages[i] > cache->ages[oldest])
      oldest = i;
  if (free_slot && cache->ages[oldest] <= DISSOLVE_MAX_CACHED_FIELDS) {
    *free_slot = dissolve_field_new ();
    return free_slot;
  }
  cache->ages[oldest] = 0;
  return &cache->fields[oldest];
}

void
dissolve_field_cache_clear (DissolveFieldCache *cache, const DissolveGl *gl)
{
  for (gsize i = 0; i < DISSOLVE_MAX_CACHED_FIELDS; i++)
    if (cache->fields[i])
      dissolve_field_free (g_steal_pointer (&cache->fields[i]), gl);
}
