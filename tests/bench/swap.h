/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Applies each setting in `chosen`, or a default list, to a live stream. Prints
 * the time of the slowest frame after each change. */
void measure_swaps (gint width, gint height, const gchar *const *chosen);
