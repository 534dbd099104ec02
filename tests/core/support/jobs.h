/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"

/* A job with frames in memory, and the look that it points to. */
typedef struct
{
  DissolveJob job;
  DissolveLook look;
} RandomJob;

/* Any kind of job, size, map and look, in the formats that need no more than
 * `need`. The first DISSOLVE_N_STYLES seeds draw each style in turn, with
 * flakes where it has any. After those, every other seed is fire. */
RandomJob *random_job_new (guint32 seed, DissolveGlRequirement need);
void random_job_free (RandomJob *random);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomJob, random_job_free)
