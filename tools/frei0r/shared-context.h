/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one headless GL context, on which all instances draw. Any thread may call
 * these. */

#pragma once

#include "dissolve.h"

/* The context is created for the first frame that needs it, and is freed with
 * the last reference. */
void shared_context_ref (void);
void shared_context_unref (void);

/* Loads the files that the job's look names, and draws it. Reports a failure,
 * and returns FALSE. */
gboolean shared_context_draw (const DissolveJob *job);
