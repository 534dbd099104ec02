/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* The log categories that several files share. */
GST_DEBUG_CATEGORY_EXTERN (gst_dissolve_bin_debug);
GST_DEBUG_CATEGORY_EXTERN (gst_dissolve_control_debug);
GST_DEBUG_CATEGORY_EXTERN (gst_dissolve_render_debug);
GST_DEBUG_CATEGORY_EXTERN (gst_dissolve_transition_debug);

void gst_dissolve_debug_init (void);

G_END_DECLS
