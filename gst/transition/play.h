/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* One turn of the streaming thread: it pushes a frame, or ends the output, or
 * waits. `negotiate` is the base class's. Hold no lock. */
void gst_dissolve_play (GstDissolveShow *show, gboolean is_late,
    gboolean (*negotiate) (GstAggregator *));

G_END_DECLS
