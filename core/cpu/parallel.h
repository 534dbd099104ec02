/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Calls `func` once for each index below `n`, on as many threads as there are
 * cores, and waits for all of them. */
void dissolve_parallel_for (
    guint n, void (*func) (guint index, gpointer data), gpointer data);

G_END_DECLS
