/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "held-look.h"

void
dissolve_held_look_clear (DissolveHeldLook *look)
{
  g_clear_pointer (&look->map_file, dissolve_image_unref);
  g_clear_pointer (&look->shader_file, dissolve_shader_file_unref);
}

void
dissolve_held_look_set (DissolveHeldLook *look, const DissolveJob *job)
{
  if (job->look == &look->values)
    return;
  dissolve_held_look_clear (look);
  look->values = *job->look;
  look->map_file = job->map_file ? dissolve_image_ref (job->map_file) : NULL;
  look->shader_file = dissolve_shader_file_ref (job->shader_file);
}

DissolveJob
dissolve_held_look_apply (DissolveHeldLook *look, const DissolveJob *job)
{
  DissolveJob result = *job;

  look->values.amount = job->look->amount;
  result.look = &look->values;
  result.map_file = look->map_file;
  result.shader_file = look->shader_file;
  return result;
}
