/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "plan/plan.h"

/* Renders the plan, and plays it through GStreamer's sinks. Closing the window
 * ends the program. */
void play_reel (const Plan *plan);
