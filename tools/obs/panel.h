/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "module.h"

/* Begins a panel with the choice of a look. */
obs_properties_t *panel_new (void);

/* Adds the core's settings in their groups. Only those that apply are shown. */
void panel_add_settings (obs_properties_t *panel, gboolean is_transition);
