/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "debug.h"

GST_DEBUG_CATEGORY (gst_dissolve_control_debug);
GST_DEBUG_CATEGORY (gst_dissolve_render_debug);
GST_DEBUG_CATEGORY (gst_dissolve_transition_debug);

void
gst_dissolve_debug_init (void)
{
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_control_debug, "gldissolvecontrol", 0,
      "dissolve properties and timing");
  GST_DEBUG_CATEGORY_INIT (
      gst_dissolve_render_debug, "gldissolverender", 0, "dissolve renderer");
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_transition_debug,
      "gldissolvetransition", 0, "dissolve transition");
}
