/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Changes the style, the map file and the pattern's scale on a live stream, and
 * prints the worst frame of each. */
void measure_swaps (gint width, gint height, const gchar *const *chosen);
