/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "settings.h"

G_BEGIN_DECLS

/* Values for some of the settings, which is what a preset or a look file
 * holds. */
typedef struct
{
  DissolveLook look; /* the other settings have their defaults */
  guint8 is_set[DISSOLVE_MAX_SETTINGS];
  gboolean is_look_file; /* which has only what its author chose */
} DissolvePartialLook;

/* Takes the settings of that scope from `look`, or their defaults if that is
 * NULL. */
void dissolve_partial_look_init (DissolvePartialLook *partial,
    const DissolveLook *look, DissolveScope scope);

static inline gboolean
dissolve_partial_look_has (
    const DissolvePartialLook *partial, const DissolveSetting *setting)
{
  return partial->is_set[setting - dissolve_settings];
}

/* Copies the values that it has, as far as they are within the scope. */
void dissolve_partial_look_apply (const DissolvePartialLook *partial,
    DissolveLook *look, DissolveScope scope);

G_END_DECLS
