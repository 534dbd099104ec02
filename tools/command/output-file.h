/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output is written under another name, and takes its own once it is whole.
 * A failure or a signal removes it. */

#pragma once

#include "options.h"

/* Fails unless the output may be written, and gives a descriptor to write to.
 */
gint output_file_begin (const Options *options, GStrv maps);
void output_file_finish (const Options *options, gint file);
