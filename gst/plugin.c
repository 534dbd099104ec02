/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:plugin-dissolve
 *
 * Dissolve and burn effects on the GPU.
 */

#include "config.h"

#include "debug.h"
#include "gstgldissolve.h"
#include "gstgldissolvetransition.h"

GST_DEBUG_CATEGORY (gst_dissolve_control_debug);
GST_DEBUG_CATEGORY (gst_dissolve_transition_debug);

static gboolean
plugin_init (GstPlugin *plugin)
{
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_control_debug, "gldissolvecontrol", 0,
      "dissolve properties and timing");
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_transition_debug,
      "gldissolvetransition", 0, "dissolve transition");

  return GST_ELEMENT_REGISTER (gldissolve, plugin) &&
      GST_ELEMENT_REGISTER (gldissolvetransition, plugin);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, dissolve,
    "Dissolve and burn effects on the GPU", plugin_init, VERSION, "LGPL",
    PACKAGE, PACKAGE_ORIGIN)
