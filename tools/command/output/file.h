/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output is written under another name, and takes its own once it is whole.
 * A failure or a signal removes it. There is one in a process. */

#pragma once

#include "plan/plan.h"

/* Fails unless the output may be written. Call it before any thread starts.
 * Returns a muxer that has the file open. */
AVFormatContext *output_file_begin (const Plan *plan);
void output_file_finish (const Options *options, AVFormatContext *muxer);
