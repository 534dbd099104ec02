/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps the elements that feed a pad from changing state. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Takes the state lock of each element from `sinkpad` up to the source. Freeing
 * the array, on the same thread, releases the locks. `is_running` is FALSE if
 * the application has stopped or unlinked one of the elements. */
GPtrArray *gst_dissolve_lock_upstream (GstPad *sinkpad, gboolean *is_running);

G_END_DECLS
