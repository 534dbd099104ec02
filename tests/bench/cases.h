/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "trial.h"

/* Ends at a NULL name. */
extern const Case cases[];

const Case *case_named (const gchar *name);

/* Registers the elements that the cases compare ours with. */
void register_yardsticks (void);
