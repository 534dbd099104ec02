/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

/* Under ASan, what is allocated before this call does not count as a leak. */
void start_watching_for_leaks (void);
