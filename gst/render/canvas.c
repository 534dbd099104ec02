/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "canvas.h"

#include <string.h>

#define STRIP_HEIGHT 256

gboolean
gst_dissolve_canvas_use (GstDissolveCanvas *canvas, GstDissolveVariant variant,
    const GstDissolveTexture *target)
{
  if (!gst_dissolve_textures_had_memory (&canvas->state, canvas->error))
    return FALSE;

  GstDissolveProgram *program =
      gst_dissolve_program_find (canvas->programs, &variant);
  if (!program) {
    program = gst_dissolve_program_new (
        canvas->state.context, &variant, canvas->error);
    if (!program)
      return FALSE;
    g_ptr_array_add (canvas->programs, program);
  }

  canvas->bindings.uniforms.target_size[0] = (gfloat) target->width;
  canvas->bindings.uniforms.target_size[1] = (gfloat) target->height;
  gst_dissolve_program_use (program, &canvas->state, &canvas->bindings);
  return TRUE;
}

gboolean
gst_dissolve_canvas_run (GstDissolveCanvas *canvas, GstDissolveVariant variant,
    const GstDissolveTexture *target, const GArray *rectangles)
{
  if (rectangles->len == 0)
    return TRUE;
  if (!gst_dissolve_canvas_use (canvas, variant, target))
    return FALSE;
  if (!variant.compute)
    return gst_dissolve_gpu_draw (
        canvas->gpu, target, rectangles, canvas->error);
  gst_dissolve_gpu_dispatch (canvas->gpu, &canvas->state, target, rectangles);
  return gst_dissolve_textures_had_memory (&canvas->state, canvas->error);
}

gboolean
gst_dissolve_canvas_run_pass (GstDissolveCanvas *canvas, guint pass,
    const GstDissolveTexture *target, const GArray *rectangles)
{
  const gboolean ok = gst_dissolve_canvas_run (canvas,
      gst_dissolve_variant_for_pass (canvas->request, &canvas->method, pass),
      target, rectangles);

  gst_dissolve_gpu_settle (canvas->gpu);
  return ok;
}

gboolean
gst_dissolve_canvas_run_whole_pass (
    GstDissolveCanvas *canvas, guint pass, const GstDissolveTexture *target)
{
  const guint step = canvas->gives_way ? STRIP_HEIGHT : target->height;

  for (guint top = 0; top < target->height; top += step) {
    g_autoptr (GArray) strip = gst_dissolve_rectangles_new (
        target->width, MIN (step, target->height - top));

    g_array_index (strip, GstVideoRectangle, 0).y = (gint) top;
    if (!gst_dissolve_canvas_run_pass (canvas, pass, target, strip))
      return FALSE;
    if (canvas->gives_way)
      canvas->state.context->gl_vtable->Finish ();
  }
  return TRUE;
}

gboolean
gst_dissolve_canvas_fill (GstDissolveCanvas *canvas, const gfloat color[4],
    const GstDissolveTexture *target, const GArray *rectangles)
{
  GstDissolveUniforms *uniforms = &canvas->bindings.uniforms;

  if (!canvas->method.shades_fills) {
    gst_dissolve_gpu_fill (canvas->gpu, target, color, rectangles);
    return TRUE;
  }
  memcpy (uniforms->fill_color, color, sizeof uniforms->fill_color);
  return gst_dissolve_canvas_run (canvas,
      gst_dissolve_variant_for_pass (
          canvas->request, &canvas->method, GST_DISSOLVE_PASS_FILL),
      target, rectangles);
}

void
gst_dissolve_canvas_provide_for_pass (
    GstDissolveCanvas *canvas, guint index, GstDissolveTexture *texture)
{
  guint size[2];

  gst_dissolve_style_of (canvas->request->params)
      ->passes[index]
      .get_size (&canvas->bindings.uniforms.field, size);
  gst_dissolve_texture_ensure (
      texture, &canvas->state, size[0], size[1], GST_GL_RGBA, GL_LINEAR);
  canvas->bindings.textures[GST_DISSOLVE_SAMPLER_OF_STYLE + index] =
      texture->id;
}

void
gst_dissolve_canvas_provide_field (
    GstDissolveCanvas *canvas, GstDissolveTexture *texture)
{
  const gfloat *size = canvas->bindings.uniforms.field.frame_size;

  gst_dissolve_texture_ensure (texture, &canvas->state, (guint) size[0],
      (guint) size[1], GST_GL_RGBA, GL_NEAREST);
  canvas->bindings.textures[GST_DISSOLVE_SAMPLER_FIELD] = texture->id;
}

void
gst_dissolve_canvas_provide_composed (
    GstDissolveCanvas *canvas, GstDissolveTexture *texture)
{
  const GstVideoInfo *output = canvas->request->out.info;

  gst_dissolve_texture_ensure (texture, &canvas->state, output->width,
      output->height,
      gst_dissolve_is_deep (output->finfo) ? GST_GL_RGBA16 : GST_GL_RGBA,
      GL_NEAREST);
  canvas->bindings.textures[GST_DISSOLVE_SAMPLER_COMPOSED] = texture->id;
}
