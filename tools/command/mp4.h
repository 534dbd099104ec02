/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What qtdemux does not tell of an MP4 or QuickTime file. Both give FALSE for a
 * file of another kind. */

#pragma once

#include <glib.h>

gboolean mp4_is_cut_short (const guint8 *file, gsize size);
/* qtdemux takes a track under a fifth of the file's length for a preview, and
 * drops it. */
gboolean mp4_has_sound (const guint8 *file, gsize size);
