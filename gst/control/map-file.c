/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element's map file: when it is loaded, and what the bus hears of it. */

#include "control-private.h"

#include "editor.h"
#include "messages.h"

void
gst_dissolve_warn_of_bad_map (const GError *error, gpointer element)
{
  gst_dissolve_post_error (element, GST_MESSAGE_WARNING, error,
      gst_dissolve_is_in_editor (element) ? "The built-in pattern is used."
                                          : "The previous map stays in use.");
}

gboolean
gst_dissolve_control_start (GstDissolveControl *control)
{
  g_autoptr (GError) error = NULL;

  gst_dissolve_control_flush (control);
  gst_dissolve_control_post_warning (control);
  /* An error would keep the whole project from opening. */
  if (gst_dissolve_is_in_editor (control->element)) {
    dissolve_map_loader_start_lenient (control->map_loader);
    return TRUE;
  }
  if (dissolve_map_loader_start (control->map_loader, &error))
    return TRUE;

  gst_dissolve_post_error (control->element, GST_MESSAGE_ERROR, error, NULL);
  return FALSE;
}

void
gst_dissolve_control_stop (GstDissolveControl *control)
{
  dissolve_map_loader_stop (control->map_loader);
  GST_OBJECT_LOCK (control->element);
  control->has_begun = FALSE;
  GST_OBJECT_UNLOCK (control->element);
}

DissolveImage *
gst_dissolve_control_get_map_file (
    GstDissolveControl *control, gboolean is_live)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_playing = GST_STATE (control->element) == GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (control->element);

  if (!is_live || !is_playing)
    dissolve_map_loader_wait (control->map_loader);
  return dissolve_map_loader_get (control->map_loader);
}
