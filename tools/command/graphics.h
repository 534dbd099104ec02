/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which GL the command draws with. */

#pragma once

#include <gst/gst.h>

/* Takes the screen if there is one, and else a GPU or Mesa's own rasterizer. */
void graphics_open (gboolean needs_window);

/* A pipeline whose elements use that. */
GstElement *graphics_new_pipeline (void);

/* The formats that the elements can draw on it. */
GstCaps *graphics_get_formats (void);
