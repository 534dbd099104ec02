/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame-maker.h"

#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_control_debug

static GstFlowReturn
post_error (GstElement *element, const GError *error)
{
  if (error->domain == GST_RESOURCE_ERROR)
    gst_element_message_full (element, GST_MESSAGE_ERROR, error->domain,
        error->code, g_strdup (error->message), NULL, __FILE__, GST_FUNCTION,
        __LINE__);
  else
    GST_ELEMENT_ERROR (element, LIBRARY, INIT,
        ("This GL driver cannot compile the dissolve shader"),
        ("%s", error->message));
  return GST_FLOW_ERROR;
}

GstFlowReturn
gst_dissolve_frame_maker_draw (GstDissolveFrameMaker *maker,
    GstElement *element, GstGLContext *context, GstDissolveRequest request)
{
  g_autoptr (GError) error = NULL;

  if (!context)
    return GST_FLOW_NOT_NEGOTIATED;

  /* The application may replace the context at any time. Noticing it here keeps
   * the renderer in the streaming thread's hands alone. */
  if (maker->renderer &&
      gst_dissolve_renderer_get_context (maker->renderer) != context)
    gst_dissolve_frame_maker_clear (maker);
  if (!maker->renderer) {
    GST_INFO_OBJECT (element, "drawing with %" GST_PTR_FORMAT, context);
    maker->renderer = gst_dissolve_renderer_new (context);
  }

  g_autoptr (GstDissolveImage) map = gst_dissolve_control_get_map (
      gst_dissolve_control_of (element), request.map_loader, request.params,
      gst_dissolve_display_aspect (request.out.info), &request.map_is_file,
      &error);
  request.map = map;
  if (!map || !gst_dissolve_renderer_run (maker->renderer, &request, &error))
    return post_error (element, error);
  maker->is_rehearsed = TRUE;

  if (request.params->backend == GST_DISSOLVE_BACKEND_COMPUTE &&
      !gst_dissolve_renderer_used_compute (maker->renderer) &&
      !maker->has_warned_of_backend) {
    maker->has_warned_of_backend = TRUE;
    GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
        ("Compute shaders are not available, so a fragment shader is used"),
        ("They need GL 4.3, or ES 3.1 and an 8-bit format."));
  }
  return GST_FLOW_OK;
}

GstFlowReturn
gst_dissolve_frame_maker_rehearse (GstDissolveFrameMaker *maker,
    GstElement *element, GstGLContext *context, GstDissolveRequest request)
{
  request.out.buffer = NULL;
  return maker->is_rehearsed
      ? GST_FLOW_OK
      : gst_dissolve_frame_maker_draw (maker, element, context, request);
}

gboolean
gst_dissolve_frame_maker_lacks_alpha (GstDissolveFrameMaker *maker,
    GstElement *element, const GstDissolveParams *params,
    const GstVideoInfo *output)
{
  const gboolean had_warned = maker->has_warned_of_alpha;

  maker->has_warned_of_alpha = !gst_dissolve_params_is_opaque (params) &&
      !gst_dissolve_has_full_alpha (output->finfo);
  if (had_warned || !maker->has_warned_of_alpha)
    return FALSE;

  GST_ELEMENT_WARNING (element, STREAM, FORMAT,
      ("background-color is not opaque, but %s cannot hold its alpha: it is drawn opaque until the stream changes to RGBA",
          GST_VIDEO_INFO_NAME (output)),
      (NULL));
  return TRUE;
}

void
gst_dissolve_frame_maker_clear (GstDissolveFrameMaker *maker)
{
  g_clear_pointer (&maker->renderer, gst_dissolve_renderer_free);
  *maker = (GstDissolveFrameMaker){ 0 };
}
