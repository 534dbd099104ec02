/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stand-in.h"

#include <string.h>

void
gst_dissolve_stand_in_clear (
    GstDissolveStandIn *stand_in, GstGLContext *context)
{
  for (gsize round = 0; round < G_N_ELEMENTS (stand_in->planes); round++)
    gst_dissolve_textures_clear (
        stand_in->planes[round], GST_VIDEO_MAX_PLANES, context);
  *stand_in = (GstDissolveStandIn){ 0 };
}

static gboolean
run_round (GstDissolveStandIn *stand_in, GstDissolveCanvas *canvas,
    const GstDissolvePicture *input, guint round,
    const GstDissolveTexture *sources)
{
  const guint8 packing =
      gst_dissolve_place (input, &canvas->request->out).packing;
  GstDissolveBindings *bindings = &canvas->bindings;

  for (guint plane = 0; plane < stand_in->resampling.n_planes; plane++) {
    const GstDissolveResampleStep *step =
        &stand_in->resampling.steps[round][plane];
    const GstDissolveVariant variant = gst_dissolve_variant_for_resampling (
        input, &canvas->method, step, round, plane);
    const GstDissolveTexture *source =
        &sources[variant.a.packing == PACKED_IN_PAIRS ? 0 : plane];
    GstDissolveTexture *target = &stand_in->planes[round][plane];
    g_autoptr (GArray) area = gst_dissolve_rectangles_new (0, 0);

    g_array_index (area, GstVideoRectangle, 0) = step->area;
    gst_dissolve_texture_ensure (target, &canvas->state, step->size[0],
        step->size[1],
        gst_dissolve_plane_format (
            GST_VIDEO_INFO_FORMAT (input->info), packing, plane),
        GL_LINEAR);
    bindings->textures[GST_DISSOLVE_SAMPLER_SHOWN_PLANE] = source->id;
    bindings->textures[GST_DISSOLVE_SAMPLER_SHOWN_ALPHA] =
        sources[GST_VIDEO_COMP_A].id;
    gst_dissolve_uniforms_set_resampling (&bindings->uniforms, canvas->request,
        input->info, step, plane,
        (const guint[]){ source->width, source->height });
    if (!gst_dissolve_canvas_run (canvas, variant, target, area))
      return FALSE;
  }
  gst_dissolve_gpu_settle (canvas->gpu);
  return TRUE;
}

gboolean
gst_dissolve_stand_in_provide (GstDissolveStandIn *stand_in,
    GstDissolveCanvas *canvas, const GstDissolvePicture *input,
    const GstDissolveTexture *planes, GstDissolveSampler first)
{
  GstDissolveResampling resampling;

  gst_dissolve_resampling_init (&resampling, input, &canvas->request->out);
  const gboolean is_drawn = input->serial &&
      input->serial == stand_in->serial &&
      /* There is no padding, and telling -0 from 0 costs only a redraw. */
      /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
      memcmp (&resampling, &stand_in->resampling, sizeof resampling) == 0;

  if (resampling.n_rounds < stand_in->resampling.n_rounds)
    gst_dissolve_stand_in_clear (stand_in, canvas->state.context);
  stand_in->resampling = resampling;
  stand_in->serial = 0;
  for (guint round = 0; round < resampling.n_rounds; round++) {
    if (!is_drawn && !run_round (stand_in, canvas, input, round, planes))
      return FALSE;
    planes = stand_in->planes[round];
  }
  stand_in->serial = input->serial;

  for (guint plane = 0; plane < GST_VIDEO_MAX_PLANES; plane++)
    canvas->bindings.textures[first + plane] = planes[plane].id;
  return TRUE;
}
