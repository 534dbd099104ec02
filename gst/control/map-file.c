/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element's map file: when it is loaded, and what the bus hears of it. */

#include "control-private.h"

#include "editor.h"

void
gst_dissolve_warn_of_bad_map (const GError *error, gpointer element)
{
  gst_element_message_full (element, GST_MESSAGE_WARNING, error->domain,
      error->code, g_strdup (error->message),
      g_strdup (gst_dissolve_is_in_editor (element)
              ? "The built-in pattern is used."
              : "The previous map stays in use."),
      __FILE__, GST_FUNCTION, __LINE__);
}

gboolean
gst_dissolve_control_start (GstDissolveControl *control)
{
  g_autoptr (GError) error = NULL;

  gst_dissolve_control_flush (control);
  gst_dissolve_control_complain (control);
  /* An error would keep the whole project from opening. */
  if (gst_dissolve_is_in_editor (control->element)) {
    gst_dissolve_map_loader_start_lenient (control->map_loader);
    return TRUE;
  }
  if (gst_dissolve_map_loader_start (control->map_loader, &error))
    return TRUE;

  gst_element_message_full (control->element, GST_MESSAGE_ERROR, error->domain,
      error->code, g_strdup (error->message), NULL, __FILE__, GST_FUNCTION,
      __LINE__);
  return FALSE;
}

void
gst_dissolve_control_stop (GstDissolveControl *control)
{
  gst_dissolve_map_loader_stop (control->map_loader);
}

GstDissolveArtwork *
gst_dissolve_control_get_map_file (
    GstDissolveControl *control, gboolean is_live)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_playing = GST_STATE (control->element) == GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (control->element);

  if (!is_live || !is_playing)
    gst_dissolve_map_loader_wait (control->map_loader);
  return gst_dissolve_map_loader_get (control->map_loader);
}
