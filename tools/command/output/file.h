/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output is written under another name, and takes its own once it is whole.
 * A failure or a signal removes it. There is one in a process. */

#pragma once

#include "options/looks.h"

/* Fails unless the output may be written. Call it before any thread starts. */
AVIOContext *output_file_begin (const Options *options, const Looks *looks);
/* For a muxer that reads back what it has written. */
const gchar *output_file_get_url (void);
void output_file_finish (const Options *options, AVIOContext *file);
