/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "messages.h"

#include "dissolve.h"

GError *
gst_dissolve_error_convert (GError *error)
{
  static const GstResourceError codes[] = {
    [DISSOLVE_ERROR_NOT_FOUND] = GST_RESOURCE_ERROR_NOT_FOUND,
    [DISSOLVE_ERROR_UNKNOWN_LOOK] = GST_RESOURCE_ERROR_NOT_FOUND,
    [DISSOLVE_ERROR_OPEN] = GST_RESOURCE_ERROR_OPEN_READ,
    [DISSOLVE_ERROR_READ] = GST_RESOURCE_ERROR_READ,
    [DISSOLVE_ERROR_WRITE] = GST_RESOURCE_ERROR_WRITE,
    [DISSOLVE_ERROR_NO_MEMORY] = GST_RESOURCE_ERROR_NO_SPACE_LEFT,
    [DISSOLVE_ERROR_SETTINGS] = GST_RESOURCE_ERROR_SETTINGS,
    [DISSOLVE_ERROR_NO_GL] = GST_RESOURCE_ERROR_SETTINGS,
    [DISSOLVE_ERROR_SHADER] = GST_RESOURCE_ERROR_FAILED,
    [DISSOLVE_ERROR_SHADER_FILE] = GST_RESOURCE_ERROR_SETTINGS,
    [DISSOLVE_ERROR_EXISTS] = GST_RESOURCE_ERROR_WRITE,
  };

  if (error->domain == DISSOLVE_ERROR) {
    error->domain = GST_RESOURCE_ERROR;
    error->code = codes[error->code];
  }
  return error;
}

void
gst_dissolve_post_error (gpointer element, GstMessageType type,
    const GError *error, const gchar *debug)
{
  g_autoptr (GError) converted =
      gst_dissolve_error_convert (g_error_copy (error));

  gst_element_message_full (element, type, converted->domain, converted->code,
      g_strdup (converted->message), g_strdup (debug), __FILE__, GST_FUNCTION,
      __LINE__);
}

void
gst_dissolve_post_no_alpha (gpointer element)
{
  GST_ELEMENT_ERROR (element, STREAM, FORMAT,
      ("Downstream takes no format with alpha for the holes. Set an opaque background-color, or add a converter that takes one"),
      (NULL));
}
