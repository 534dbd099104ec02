/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"
#include "dissolve.h"

/* A request for the renderer itself, and what it points to. */
typedef struct
{
  DissolveJob job;
  DissolveLook look;
  Frame *a, *b, *matte; /* NULL if missing */
  Frame *out; /* random bytes, which drawing must replace */
} RandomJob;

/* Any element, size, map and look, in the formats that need no more than
 * `need`. Every other seed is fire, and half of them have a camera's quirks. */
RandomJob *random_job_new (guint32 seed, DissolveGlRequirement need);
void random_job_free (RandomJob *random);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RandomJob, random_job_free)
