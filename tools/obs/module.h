/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <obs-module.h>

#include "dissolve.h"

extern const struct obs_source_info transition_info, filter_info;

/* Writes a line to OBS's log, with the source's name. */
void log_problem (
    const obs_source_t *source, const GError *error, const gchar *remedy);
