/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "plan/plan.h"

/* Renders the plan, and encodes its video and audio into the muxer. */
void write_reel (const Plan *plan, AVFormatContext *muxer);
