/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:plugin-dissolve
 *
 * Dissolve and burn effects on the GPU.
 */

#include "config.h"

#include "debug.h"
#include "gstdissolve.h"
#include "gstdissolvetransition.h"
#include "gstgldissolve.h"
#include "gstgldissolvetransition.h"

static gboolean
plugin_init (GstPlugin *plugin)
{
  gst_dissolve_debug_init ();
  return GST_ELEMENT_REGISTER (gldissolve, plugin) &&
      GST_ELEMENT_REGISTER (gldissolvetransition, plugin) &&
      GST_ELEMENT_REGISTER (dissolve, plugin) &&
      GST_ELEMENT_REGISTER (dissolvetransition, plugin);
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, dissolve,
    "Dissolve and burn effects on the GPU", plugin_init, VERSION, "LGPL",
    PACKAGE, PACKAGE_ORIGIN)
