/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Whether a file states that it is longer than it is. Demuxers and gdk-pixbuf
 * give what there is of one, and say nothing. */
gboolean is_cut_short (const guint8 *file, gsize size);
