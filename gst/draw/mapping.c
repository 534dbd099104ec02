/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mapping.h"

#include "upload-meta.h"

static gboolean
map (gpointer user_data, DissolveAccess access, DissolvePlane *planes)
{
  static const GstMapFlags flags[] = {
    [DISSOLVE_ACCESS_READ_TEXTURES] = GST_MAP_READ | GST_MAP_GL,
    [DISSOLVE_ACCESS_WRITE_TEXTURES] = GST_MAP_WRITE | GST_MAP_GL,
    [DISSOLVE_ACCESS_READ_MEMORY] = GST_MAP_READ,
  };
  GstDissolveMapping *self = user_data;
  GstBuffer *buffer = self->pixels = access == DISSOLVE_ACCESS_READ_MEMORY
      ? gst_dissolve_buffer_get_pixels (self->frame->buffer)
      : gst_dissolve_buffer_get_textures (self->frame->buffer, self->context);
  GstVideoFrame *mapped = &self->mapped;

  if (!buffer)
    return FALSE;

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (buffer);

  if (sync && access == DISSOLVE_ACCESS_READ_TEXTURES)
    gst_gl_sync_meta_wait (sync, self->context);
  if (!gst_video_frame_map (mapped, self->frame->info, buffer,
          flags[access] | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return FALSE;

  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (mapped); i++) {
    GstGLMemory *memory = (GstGLMemory *) mapped->map[i].memory;

    if (access == DISSOLVE_ACCESS_READ_MEMORY)
      planes[i] = (DissolvePlane){ .data = mapped->data[i],
        .stride = GST_VIDEO_FRAME_PLANE_STRIDE (mapped, i) };
    else if (memory)
      planes[i] = (DissolvePlane){ .texture = memory->tex_id,
        .width = memory->tex_width,
        .height = gst_gl_memory_get_texture_height (memory) };
  }
  return TRUE;
}

static void
unmap (gpointer user_data, DissolveAccess access)
{
  GstDissolveMapping *self = user_data;
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (self->pixels);

  gst_video_frame_unmap (&self->mapped);
  if (sync && access == DISSOLVE_ACCESS_WRITE_TEXTURES)
    gst_gl_sync_meta_set_sync_point (sync, self->context);
}

DissolveFrame
gst_dissolve_mapping_init (GstDissolveMapping *mapping,
    const GstDissolveFrame *frame, GstGLContext *context)
{
  static const DissolveFrameFuncs funcs = { map, unmap };
  DissolveFrame desc = frame->desc;

  mapping->frame = frame;
  mapping->context = context;
  desc.funcs = &funcs;
  desc.user_data = mapping;
  return desc;
}

gboolean
gst_dissolve_mapping_check (
    const GstDissolveFrame *frame, GstGLContext *context, GError **error)
{
  const GstVideoInfo *info = frame->info;
  const GstDissolveUploadMeta *meta =
      gst_dissolve_upload_meta_get (frame->buffer);
  GstBuffer *buffer = meta && meta->format->is_gl ? meta->frame : frame->buffer;

  if (info &&
      (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE ||
          info->interlace_mode == GST_VIDEO_INTERLACE_MODE_FIELDS)) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "Video whose fields come apart (interlace-mode=%s) cannot be drawn: put deinterlace before glupload",
        gst_video_interlace_mode_to_string (info->interlace_mode));
    return FALSE;
  }
  for (guint i = 0; buffer && i < gst_buffer_n_memory (buffer); i++) {
    GstMemory *memory = gst_buffer_peek_memory (buffer, i);

    if (!gst_is_gl_memory (memory) ||
        !gst_gl_context_can_share (
            context, ((GstGLBaseMemory *) memory)->context)) {
      g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
          "A frame is not in GL memory that this element's GL context can use");
      return FALSE;
    }
  }
  return TRUE;
}
