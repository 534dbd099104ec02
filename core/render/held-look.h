/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "job/job.h"

G_BEGIN_DECLS

/* A job's look with its files, kept so that a later frame can be drawn with it.
 * Initialize it to zeros. */
typedef struct
{
  DissolveLook values;
  /* References, or NULL. */
  DissolveImage *map_file;
  DissolveShaderFile *shader_file;
} DissolveHeldLook;

/* The job may have this very look. */
void dissolve_held_look_set (DissolveHeldLook *look, const DissolveJob *job);
void dissolve_held_look_clear (DissolveHeldLook *look);

/* Returns the job with this look, at the job's own amount. */
DissolveJob dissolve_held_look_apply (
    DissolveHeldLook *look, const DissolveJob *job);

G_END_DECLS
