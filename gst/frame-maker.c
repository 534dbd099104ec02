/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame-maker.h"

#include "debug.h"
#include "render/alpha.h"
#include "render/traits.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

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

static GstDissolveMapSpec
find_map (const GstDissolveFrameOrder *order)
{
  const GstDissolveParams *params = order->request.params;
  const GstDissolvePicture *out = &order->request.out;
  const gboolean is_sideways = out->turn & TURN_SIDEWAYS;
  GstDissolveMapSpec map = {
    .file = order->map_loader
        ? gst_dissolve_map_loader_get (order->map_loader)
        : gst_dissolve_control_get_map_file (
              gst_dissolve_control_of (order->element), order->is_live),
    .channel = params->noise_channel,
    .equalize = params->noise_equalize,
    .recipe = { params->noise_pattern, params->noise_seed, params->noise_scale,
        gst_dissolve_display_aspect (out->info, out->turn) },
  };

  gst_dissolve_map_spec_fit (&map,
      is_sideways ? out->info->height : out->info->width,
      is_sideways ? out->info->width : out->info->height,
      params->noise_fit == GST_DISSOLVE_FIT_COVER);
  return map;
}

/* The application may replace the context at any time. Noticing it here keeps
 * the renderer in the streaming thread's hands alone. */
static void
ensure_renderer (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order)
{
  if (maker->renderer &&
      gst_dissolve_renderer_get_context (maker->renderer) != order->context)
    gst_dissolve_frame_maker_clear (maker);
  if (!maker->renderer) {
    GST_INFO_OBJECT (
        order->element, "drawing with %" GST_PTR_FORMAT, order->context);
    maker->renderer = gst_dissolve_renderer_new (
        order->context, gst_dissolve_traits_of (order->context));
  }
}

static gboolean
get_ready (GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order,
    GstDissolveRequest *request, GError **error)
{
  const gboolean was_rehearsed = maker->is_rehearsed;

  maker->is_rehearsed = TRUE;
  if (order->is_live && !maker->preparer) {
    maker->preparer =
        gst_dissolve_preparer_new (maker->renderer, request, error);
    return maker->preparer != NULL;
  }
  if (order->is_live) {
    gst_dissolve_preparer_choose_look (maker->preparer, request);
    return TRUE;
  }
  /* A frame that burns compiles only what it needs. */
  return was_rehearsed || !gst_dissolve_request_is_idle (request) ||
      gst_dissolve_renderer_get_ready (maker->renderer, request, error);
}

static void
warn_of_backend (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order)
{
  const GstDissolveRequest *request = &order->request;

  if (request->params->backend != GST_DISSOLVE_BACKEND_COMPUTE ||
      maker->has_warned_of_backend ||
      gst_dissolve_method_for (
          request, gst_dissolve_renderer_get_traits (maker->renderer))
          .compute)
    return;

  maker->has_warned_of_backend = TRUE;
  GST_ELEMENT_WARNING (order->element, RESOURCE, SETTINGS,
      ("Compute shaders are not available, so a fragment shader is used"),
      ("They need GL 4.3, or ES 3.1 and an 8-bit format."));
}

GstFlowReturn
gst_dissolve_frame_maker_make (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order)
{
  GstDissolveRequest request = order->request;
  GstDissolveParams params;
  g_autoptr (GError) error = NULL;

  if (!request.out.buffer && maker->is_rehearsed && !order->is_live)
    return GST_FLOW_OK;
  if (!order->context)
    return GST_FLOW_NOT_NEGOTIATED;
  ensure_renderer (maker, order);

  g_auto (GstDissolveMapSpec) map = find_map (order);
  request.map = map;
  gst_dissolve_request_simplify (&request, &params);
  gst_dissolve_channel_check_run (
      &maker->channel_check, order->element, &request);
  if (!get_ready (maker, order, &request, &error) ||
      (request.out.buffer &&
          !gst_dissolve_renderer_draw (maker->renderer, &request, &error)))
    return post_error (order->element, error);

  warn_of_backend (maker, order);
  return GST_FLOW_OK;
}

void
gst_dissolve_frame_maker_foresee (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order)
{
  GstDissolveRequest request = order->request;
  GstDissolveParams params;

  if (maker->preparer) {
    g_auto (GstDissolveMapSpec) map = find_map (order);

    request.map = map;
    gst_dissolve_request_simplify (&request, &params);
    gst_dissolve_preparer_foresee (maker->preparer, &request);
  }
}

gboolean
gst_dissolve_frame_maker_finds_opaque (
    const GstDissolveFrameMaker *maker, const GstDissolvePicture *picture)
{
  return maker->renderer &&
      gst_dissolve_is_software (
          gst_dissolve_renderer_get_traits (maker->renderer)) &&
      gst_dissolve_alpha_is_opaque (picture->buffer, picture->info);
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
      ("background-color is not opaque, but %s cannot hold its alpha: it is drawn opaque until the stream changes to a format that can",
          GST_VIDEO_INFO_NAME (output)),
      (NULL));
  return TRUE;
}

void
gst_dissolve_frame_maker_clear (GstDissolveFrameMaker *maker)
{
  g_clear_pointer (&maker->preparer, gst_dissolve_preparer_free);
  g_clear_pointer (&maker->renderer, gst_dissolve_renderer_free);
  gst_dissolve_channel_check_clear (&maker->channel_check);
  *maker = (GstDissolveFrameMaker){ 0 };
}
