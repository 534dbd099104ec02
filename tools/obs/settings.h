/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A source's settings as OBS stores them: the name of a look, and the settings
 * that the user has changed. Their keys are the properties' names. */

#pragma once

#include "module.h"

#define KEY_LOOK "look"
#define KEY_LOOK_LOCATION "look-location"
#define KEY_NEW_SEED "new-seed"

/* The named look, with the user's values on top. What is wrong is left out, and
 * logged unless `source` is NULL. */
void settings_read_look (
    obs_data_t *settings, const obs_source_t *source, DissolveLook *look);

/* Makes the named look's values the defaults, which a panel then shows. */
void settings_set_defaults (obs_data_t *settings);
