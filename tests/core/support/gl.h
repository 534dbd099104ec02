/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL that the test setup asks for. Each function aborts if there is none.
 */

#pragma once

#include "dissolve.h"

/* Free it with dissolve_context_clear(). */
DissolveContext open_context (void);

/* With backend=auto, it draws with the setup's backend. */
DissolveOffscreen *open_offscreen (void);

/* Draws into a new frame that is like the job's output. */
DissolveFrame draw_offscreen (
    DissolveOffscreen *offscreen, const DissolveJob *job);
