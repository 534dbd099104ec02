/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

/* frei0r cannot return an error. This prints the cause and what is done about
 * it, once for the whole process. Any thread may call it. */
void report (const char *cause, const char *remedy);
