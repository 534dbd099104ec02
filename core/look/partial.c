/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "partial.h"

#include "values.h"

void
dissolve_partial_look_init (
    DissolvePartialLook *partial, const DissolveLook *look, DissolveScope scope)
{
  *partial = (DissolvePartialLook){ 0 };
  dissolve_look_init (&partial->look);
  if (look)
    dissolve_look_copy (&partial->look, look, scope);
  DISSOLVE_FOR_EACH_SETTING (setting)
    partial->is_set[setting - dissolve_settings] = setting->scope <= scope;
}

void
dissolve_partial_look_apply (
    const DissolvePartialLook *partial, DissolveLook *look, DissolveScope scope)
{
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= scope && dissolve_partial_look_has (partial, setting))
      dissolve_setting_copy (setting, look, &partial->look);
}
