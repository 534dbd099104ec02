/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "renderer.h"

#include <math.h>
#include <string.h>

#include "gpu.h"

/* The size of the fire's small passes, per unit of noise.glsl. */
#define FIRE_TEXELS_PER_UNIT 384
#define FIRE_MAX_TEXELS 2048

/* With the map, this is all that the cached field depends on. */
typedef struct
{
  GstDissolveFieldUniforms uniforms;
  guint fire_seed; /* 0 without fire, else noise-seed + 1 */
  gboolean has_peak;
  gboolean compute;
} FieldKey;

struct _GstDissolveRenderer
{
  GstGLContext *context;
  GstDissolveGpu *gpu;
  GPtrArray *programs;
  guint max_side;
  gboolean compute;

  GstDissolveImage *map_image;
  gfloat map_bytes[4];
  guint lattice_seed;
  FieldKey field_key; /* zero while the field is stale */
  GstDissolveTexture map, lattice;
  GstDissolveTexture field, field_with_peak;
  GstDissolveTexture fire_source, fire_spread, fire_plume;
};

/* One request on its way through the GL thread. */
typedef struct
{
  GstDissolveRenderer *renderer;
  const GstDissolveRequest *request;
  GError **error;
  gboolean ok;
  GstDissolveState state;
  GstDissolveUniforms uniforms;
} Run;

static GstDissolveProgram *
find_program (GstDissolveRenderer *self, const GstDissolveVariant *variant,
    GError **error)
{
  for (guint i = 0; i < self->programs->len; i++)
    if (gst_dissolve_program_is_for (self->programs->pdata[i], variant))
      return self->programs->pdata[i];

  GstDissolveProgram *program =
      gst_dissolve_program_new (self->context, variant, error);
  if (program)
    g_ptr_array_add (self->programs, program);
  return program;
}

static gboolean
is_rehearsal (const Run *run)
{
  return run->request->out.buffer == NULL;
}

static gboolean
run_pass (Run *run, GstDissolvePass pass, guint plane,
    const GstDissolveTexture *target)
{
  GstDissolveRenderer *self = run->renderer;
  const GstDissolveVariant variant =
      gst_dissolve_variant_for (run->request, pass, plane, self->compute);
  GstDissolveProgram *program = find_program (self, &variant, run->error);

  if (!program || is_rehearsal (run))
    return program != NULL;

  run->uniforms.target_size[0] = (gfloat) target->width;
  run->uniforms.target_size[1] = (gfloat) target->height;
  gst_dissolve_program_use (program, &run->uniforms);
  if (!self->compute)
    return gst_dissolve_gpu_draw (self->gpu, target, run->error);
  gst_dissolve_gpu_dispatch (self->gpu, &run->state, target);
  return TRUE;
}

/* Draws one of our own textures, and binds it for the passes that follow. */
static gboolean
draw_texture (Run *run, GstDissolvePass pass, GstDissolveTexture *texture,
    GstDissolveUnit unit)
{
  const GstDissolveFieldUniforms *field = &run->uniforms.field;
  const gboolean is_field = unit == GST_DISSOLVE_UNIT_FIELD;
  const guint limit = MIN (FIRE_MAX_TEXELS, run->renderer->max_side);
  guint size[2];

  for (guint i = 0; i < 2; i++)
    size[i] = is_field
        ? (guint) field->frame_size[i]
        : MIN ((guint) ceilf (field->frame_extent[i] * FIRE_TEXELS_PER_UNIT),
              limit);
  gst_dissolve_texture_ensure (texture, &run->state, size[0], size[1],
      is_field ? GL_NEAREST : GL_LINEAR);

  if (!run_pass (run, pass, 0, texture))
    return FALSE;
  gst_dissolve_state_bind_texture (&run->state, unit, texture->id);
  return TRUE;
}

static gboolean
update_map (Run *run)
{
  GstDissolveRenderer *self = run->renderer;

  if (self->map_image != run->request->map) {
    g_clear_pointer (&self->map_image, gst_dissolve_image_unref);
    self->field_key = (FieldKey){ 0 };
    if (!gst_dissolve_texture_load_map (&self->map, &run->state,
            run->request->map, self->map_bytes, run->error))
      return FALSE;
    self->map_image = gst_dissolve_image_ref (run->request->map);
  }

  run->uniforms.map_size[0] = (gfloat) self->map.width;
  run->uniforms.map_size[1] = (gfloat) self->map.height;
  memcpy (run->uniforms.map_bytes, self->map_bytes, sizeof self->map_bytes);
  return TRUE;
}

static void
update_lattice (Run *run)
{
  GstDissolveRenderer *self = run->renderer;
  const guint seed = run->request->params->noise_seed;

  if (!self->lattice.id || self->lattice_seed != seed)
    gst_dissolve_texture_load_lattice (&self->lattice, &run->state, seed);
  self->lattice_seed = seed;
  gst_dissolve_state_bind_texture (
      &run->state, GST_DISSOLVE_UNIT_LATTICE, self->lattice.id);
}

/* Only a hole with no alpha at all needs to know about its neighbours. */
static gboolean
can_have_empty_holes (const GstDissolveRequest *request)
{
  if (request->is_transition)
    return gst_dissolve_has_full_alpha (request->out.info->finfo);
  return gst_dissolve_params_background_alpha (request->params) == 0;
}

static gboolean
update_field (Run *run, gboolean is_fire)
{
  GstDissolveRenderer *self = run->renderer;
  const FieldKey key = { run->uniforms.field,
    is_fire ? run->request->params->noise_seed + 1 : 0,
    can_have_empty_holes (run->request), self->compute };

  /* The key has no padding, and telling -0 from 0 costs only a redraw. */
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
  if (memcmp (&key, &self->field_key, sizeof key) == 0) {
    gst_dissolve_state_bind_texture (&run->state, GST_DISSOLVE_UNIT_FIELD,
        key.has_peak ? self->field_with_peak.id : self->field.id);
    return TRUE;
  }

  self->field_key = (FieldKey){ 0 };
  gst_dissolve_state_bind_texture (
      &run->state, GST_DISSOLVE_UNIT_MAP, self->map.id);
  if (!draw_texture (run, GST_DISSOLVE_PASS_FIELD, &self->field,
          GST_DISSOLVE_UNIT_FIELD) ||
      (key.has_peak &&
          !draw_texture (run, GST_DISSOLVE_PASS_PEAK, &self->field_with_peak,
              GST_DISSOLVE_UNIT_FIELD)))
    return FALSE;
  if (!is_rehearsal (run))
    self->field_key = key;
  return TRUE;
}

/* Everything that the picture pass reads, but for the inputs. */
static gboolean
update_textures (Run *run)
{
  GstDissolveRenderer *self = run->renderer;
  const gboolean is_fire =
      run->request->params->burn_style == GST_DISSOLVE_STYLE_FIRE;

  if (is_fire)
    update_lattice (run);
  if (!update_map (run) || !update_field (run, is_fire))
    return FALSE;

  return !is_fire ||
      (draw_texture (run, GST_DISSOLVE_PASS_FIRE_SOURCE, &self->fire_source,
           GST_DISSOLVE_UNIT_FIRE_SOURCE) &&
          draw_texture (run, GST_DISSOLVE_PASS_FIRE_SPREAD, &self->fire_spread,
              GST_DISSOLVE_UNIT_FIRE_PLUME) &&
          draw_texture (run, GST_DISSOLVE_PASS_FIRE_PLUME, &self->fire_plume,
              GST_DISSOLVE_UNIT_FIRE_PLUME));
}

static GstDissolveTexture
texture_of_plane (const GstVideoFrame *frame, guint plane)
{
  const GstGLMemory *memory = (GstGLMemory *) frame->map[plane].memory;
  GstGLFormat format = GST_GL_RGBA;
  guint type = 0;

  g_assert (memory);

  gst_gl_format_type_from_sized_gl_format (memory->tex_format, &format, &type);
  return (GstDissolveTexture){ memory->tex_id,
    GST_VIDEO_FRAME_COMP_WIDTH (frame, plane),
    GST_VIDEO_FRAME_COMP_HEIGHT (frame, plane),
    gst_gl_sized_gl_format_from_gl_format_type (
        memory->mem.context, format, type) };
}

/* The output is not mapped in a rehearsal. */
static gboolean
run_passes (Run *run, const GstVideoFrame *output)
{
  const GstVideoInfo *info = run->request->out.info;

  if (!update_textures (run))
    return FALSE;

  for (guint plane = 0; plane < GST_VIDEO_INFO_N_PLANES (info); plane++) {
    const GstDissolveTexture target = is_rehearsal (run)
        ? (GstDissolveTexture){ 0 }
        : texture_of_plane (output, plane);

    if (GST_VIDEO_INFO_IS_YUV (info))
      gst_dissolve_uniforms_set_plane (&run->uniforms, info, plane);
    if (!run_pass (run, GST_DISSOLVE_PASS_PICTURE, plane, &target))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_usable (const Run *run, const GstDissolvePicture *picture)
{
  const GstDissolveRenderer *self = run->renderer;
  const GstVideoInfo *info = picture->info;

  if (info && (guint) MAX (info->width, info->height) > self->max_side) {
    g_set_error (run->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "A %dx%d frame is larger than this GPU's limit of %u pixels a side",
        info->width, info->height, self->max_side);
    return FALSE;
  }

  for (guint i = 0;
       picture->buffer && i < gst_buffer_n_memory (picture->buffer); i++) {
    GstMemory *memory = gst_buffer_peek_memory (picture->buffer, i);

    if (!gst_is_gl_memory (memory) ||
        !gst_gl_context_can_share (
            self->context, ((GstGLBaseMemory *) memory)->context)) {
      g_set_error (run->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
          "A frame is not in GL memory that this element's GL context can use");
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
map_picture (Run *run, const GstDissolvePicture *picture, GstMapFlags access,
    GstVideoFrame *frame)
{
  if (!picture->buffer || is_rehearsal (run))
    return TRUE;

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (picture->buffer);
  if (sync && access == GST_MAP_READ)
    gst_gl_sync_meta_wait (sync, run->renderer->context);

  if (gst_video_frame_map (frame, picture->info, picture->buffer,
          access | GST_MAP_GL | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;

  frame->buffer = NULL;
  g_set_error (run->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
      "A frame could not be mapped as a texture");
  return FALSE;
}

static void
bind_input (Run *run, const GstVideoFrame *frame, guint input)
{
  for (guint plane = 0;
       frame->buffer && plane < GST_VIDEO_FRAME_N_PLANES (frame); plane++)
    gst_dissolve_state_bind_texture (&run->state,
        GST_DISSOLVE_UNIT_PLANES + 2 * plane + input,
        *(guint *) frame->data[plane]);
}

static void
run_in_gl_thread (GstGLContext *context, gpointer data)
{
  Run *run = data;
  GstDissolveRenderer *self = run->renderer;
  const GstDissolveRequest *request = run->request;
  GstVideoFrame frames[3] = { 0 };

  gst_dissolve_state_enter (&run->state, context);
  if (!self->gpu) {
    self->gpu = gst_dissolve_gpu_new (context);
    self->max_side = gst_dissolve_gl_get (context, GL_MAX_TEXTURE_SIZE);
  }
  self->compute = gst_dissolve_gpu_uses_compute (
      self->gpu, request->params->backend, request->out.info);

  /* Mapping may upload, which unbinds whatever is on the active unit. */
  gst_dissolve_state_bind_texture (&run->state, GST_DISSOLVE_UNIT_SPARE, 0);
  if (is_usable (run, &request->a) && is_usable (run, &request->b) &&
      is_usable (run, &request->out) &&
      map_picture (run, &request->a, GST_MAP_READ, &frames[0]) &&
      map_picture (run, &request->b, GST_MAP_READ, &frames[1]) &&
      map_picture (run, &request->out, GST_MAP_WRITE, &frames[2])) {
    bind_input (run, &frames[0], 0);
    bind_input (run, &frames[1], 1);
    run->ok = run_passes (run, &frames[2]);
  }

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    if (frames[i].buffer)
      gst_video_frame_unmap (&frames[i]);
  gst_dissolve_state_leave (&run->state);

  GstGLSyncMeta *sync = request->out.buffer
      ? gst_buffer_get_gl_sync_meta (request->out.buffer)
      : NULL;
  if (sync)
    gst_gl_sync_meta_set_sync_point (sync, context);
}

gboolean
gst_dissolve_renderer_run (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error)
{
  Run run = { .renderer = renderer, .request = request, .error = error };

  gst_dissolve_uniforms_init (&run.uniforms, request);
  gst_gl_context_thread_add (renderer->context, run_in_gl_thread, &run);
  return run.ok;
}

GstDissolveRenderer *
gst_dissolve_renderer_new (GstGLContext *context)
{
  GstDissolveRenderer *self = g_new0 (GstDissolveRenderer, 1);

  self->context = gst_object_ref (context);
  self->programs = g_ptr_array_new_with_free_func (
      (GDestroyNotify) gst_dissolve_program_free);
  return self;
}

static void
free_in_gl_thread (GstGLContext *context, gpointer data)
{
  GstDissolveRenderer *self = data;
  GstDissolveTexture *textures[] = { &self->map, &self->lattice, &self->field,
    &self->field_with_peak, &self->fire_source, &self->fire_spread,
    &self->fire_plume };

  for (gsize i = 0; i < G_N_ELEMENTS (textures); i++)
    gst_dissolve_texture_clear (textures[i], context);
  g_ptr_array_unref (self->programs);
  g_clear_pointer (&self->gpu, gst_dissolve_gpu_free);
}

void
gst_dissolve_renderer_free (GstDissolveRenderer *renderer)
{
  gst_gl_context_thread_add (renderer->context, free_in_gl_thread, renderer);
  g_clear_pointer (&renderer->map_image, gst_dissolve_image_unref);
  gst_object_unref (renderer->context);
  g_free (renderer);
}

GstGLContext *
gst_dissolve_renderer_get_context (const GstDissolveRenderer *renderer)
{
  return renderer->context;
}

gboolean
gst_dissolve_renderer_used_compute (const GstDissolveRenderer *renderer)
{
  return renderer->compute;
}
