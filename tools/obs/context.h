/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "module.h"

/* OBS's GL context, which any thread can enter. */
extern const DissolveContext obs_context;

/* Gives a texture the linear filtering and clamped edges that the core needs.
 */
void context_set_filtering (gs_texture_t *texture);
