/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "debug.h"

#include "dissolve.h"

GST_DEBUG_CATEGORY (gst_dissolve_bin_debug);
GST_DEBUG_CATEGORY (gst_dissolve_control_debug);
GST_DEBUG_CATEGORY (gst_dissolve_render_debug);
GST_DEBUG_CATEGORY (gst_dissolve_transition_debug);

G_GNUC_PRINTF (5, 0)
static void
log_for_core (DissolveLogLevel level, const gchar *file, const gchar *function,
    gint line, const gchar *format, va_list args)
{
#ifndef GST_DISABLE_GST_DEBUG
  static const GstDebugLevel levels[] = {
    [DISSOLVE_LOG_WARNING] = GST_LEVEL_WARNING,
    [DISSOLVE_LOG_DEBUG] = GST_LEVEL_DEBUG,
    [DISSOLVE_LOG_TRACE] = GST_LEVEL_LOG,
  };

  gst_debug_log_valist (gst_dissolve_render_debug, levels[level], file,
      function, line, NULL, format, args);
#endif
}

void
gst_dissolve_debug_init (void)
{
  GST_DEBUG_CATEGORY_INIT (
      gst_dissolve_bin_debug, "dissolvebin", 0, "dissolve bins");
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_control_debug, "gldissolvecontrol", 0,
      "dissolve properties and timing");
  GST_DEBUG_CATEGORY_INIT (
      gst_dissolve_render_debug, "gldissolverender", 0, "dissolve renderer");
  GST_DEBUG_CATEGORY_INIT (gst_dissolve_transition_debug,
      "gldissolvetransition", 0, "dissolve transition");
  dissolve_log_set_func (log_for_core);
}
