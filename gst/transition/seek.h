/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* Moves the output and every input, or nothing. Hold no lock. */
gboolean gst_dissolve_seek (GstDissolveShow *show, GstEvent *seek);

/* Has another thread seek the inputs that are astray. Needs the lock. */
void gst_dissolve_seek_repair (GstDissolveShow *show);

/* Whether every input that a seek must move says that it can seek. Needs the
 * lock. */
gboolean gst_dissolve_seek_is_possible (GstDissolveShow *show);

G_END_DECLS
