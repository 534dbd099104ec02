/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* In MiB, as Linux reports them for this process. */
gdouble resident_memory (void);
gdouble peak_resident_memory (void);
void reset_peak_resident_memory (void);
