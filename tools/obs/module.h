/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <obs-module.h>

#include "dissolve.h"

extern const struct obs_source_info transition_info, filter_info;

/* Writes a line to OBS's log, with the source's name. */
void log_problem (
    const obs_source_t *source, const GError *error, const gchar *remedy);

/* In studio mode, OBS copies a scene at each take, with its filters and its
 * items' transitions. Nothing triggers those, and preparing them would make the
 * take late. */
static inline gboolean
is_scene_copy (obs_source_t *source)
{
  return obs_group_or_scene_from_source (source) && obs_obj_is_private (source);
}
