/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

/* Call with the lock for each second that the output has waited for one frame.
 * It says why. Returns FALSE if the frame can never come. */
gboolean gst_dissolve_watchdog_check (GstDissolveStream *stream, guint seconds);

G_END_DECLS
