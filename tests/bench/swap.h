/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Makes each change, or else the usual ones, on a live stream, and prints the
 * worst frame after it. */
void measure_swaps (gint width, gint height, const gchar *const *chosen);
