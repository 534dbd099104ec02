/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "runner.h"

/* The last entry has a NULL name. */
extern const Case cases[];

const Case *case_named (const gchar *name);

/* Registers emptyfilter and blitfilter, the baselines for our elements. */
void register_baseline_filters (void);
