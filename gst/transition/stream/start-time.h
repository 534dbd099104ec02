/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

/* Gives the playhead its start time, as start-time-selection says. Returns
 * FALSE if the output cannot begin yet. The lock must be held. */
gboolean gst_dissolve_start_time_ensure (GstDissolveStream *stream);

G_END_DECLS
