/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frames.h"

/* A style's passes may read A wherever its air lies. */
#define TILES_WITH_A \
  (GST_DISSOLVE_STYLED_TILES | GST_DISSOLVE_TILE_DRAW_A | \
      GST_DISSOLVE_TILE_COPY_A)
#define TILES_WITH_B \
  (GST_DISSOLVE_TILE_BURN | GST_DISSOLVE_TILE_AIR_OVER_B | \
      GST_DISSOLVE_TILE_DRAW_B | GST_DISSOLVE_TILE_COPY_B)

static gboolean
is_usable (const GstDissolvePicture *picture, GstGLContext *context,
    guint max_side, GError **error)
{
  const GstVideoInfo *info = picture->info;

  if (info && (guint) MAX (info->width, info->height) > max_side) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "A %dx%d frame is larger than this GPU's limit of %u pixels a side",
        info->width, info->height, max_side);
    return FALSE;
  }

  if (info &&
      (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_ALTERNATE ||
          info->interlace_mode == GST_VIDEO_INTERLACE_MODE_FIELDS)) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "Video whose fields come apart (interlace-mode=%s) cannot be drawn: put deinterlace before glupload",
        gst_video_interlace_mode_to_string (info->interlace_mode));
    return FALSE;
  }

  for (guint i = 0;
       picture->buffer && i < gst_buffer_n_memory (picture->buffer); i++) {
    GstMemory *memory = gst_buffer_peek_memory (picture->buffer, i);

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

gboolean
gst_dissolve_frames_check (const GstDissolveRequest *request,
    GstGLContext *context, guint max_side, GError **error)
{
  return is_usable (&request->a, context, max_side, error) &&
      is_usable (&request->b, context, max_side, error) &&
      is_usable (&request->out, context, max_side, error);
}

static gboolean
map_picture (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstMapFlags access, GstVideoFrame *frame, GstDissolveTexture *planes)
{
  if (!gst_video_frame_map (frame, picture->info, picture->buffer,
          access | GST_MAP_GL | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    frame->buffer = NULL;
    g_set_error (canvas->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "A frame could not be mapped as a texture");
    return FALSE;
  }

  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (frame); i++) {
    GstGLMemory *memory = (GstGLMemory *) frame->map[i].memory;

    g_assert (memory);
    planes[i] = (GstDissolveTexture){
      .id = memory->tex_id,
      .width = memory->tex_width,
      .height = gst_gl_memory_get_texture_height (memory),
    };
    if (access == GST_MAP_WRITE)
      planes[i].format =
          gst_dissolve_sized_format (memory->mem.context, memory->tex_format);
  }
  return TRUE;
}

static gboolean
map_input (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstVideoFrame *frame, GstDissolveTexture *planes)
{
  if (!picture->buffer)
    return TRUE;

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (picture->buffer);
  if (sync)
    gst_gl_sync_meta_wait (sync, canvas->state.context);
  return map_picture (canvas, picture, GST_MAP_READ, frame, planes);
}

gboolean
gst_dissolve_frames_map (GstDissolveFrames *frames, GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, guint16 tiles)
{
  const GstDissolveRequest *request = canvas->request;
  GstDissolveTexture a[GST_VIDEO_MAX_PLANES] = { 0 },
                     b[GST_VIDEO_MAX_PLANES] = { 0 };

  *frames = (GstDissolveFrames){ 0 };
  /* Mapping may upload, which unbinds whatever is on the active unit. */
  gst_dissolve_state_bind_texture (&canvas->state, 0, 0);
  if ((tiles & TILES_WITH_A &&
          !map_input (canvas, &request->a, &frames->a, a)) ||
      (tiles & TILES_WITH_B &&
          !map_input (canvas, &request->b, &frames->b, b)) ||
      !map_picture (
          canvas, &request->out, GST_MAP_WRITE, &frames->out, frames->planes))
    return FALSE;

  return (!frames->a.buffer ||
             gst_dissolve_stand_in_provide (&scratch->for_a, canvas,
                 &request->a, a, GST_DISSOLVE_SAMPLER_A)) &&
      (!frames->b.buffer ||
          gst_dissolve_stand_in_provide (
              &scratch->for_b, canvas, &request->b, b, GST_DISSOLVE_SAMPLER_B));
}

void
gst_dissolve_frames_unmap (
    GstDissolveFrames *frames, const GstDissolveCanvas *canvas)
{
  GstVideoFrame *all[] = { &frames->a, &frames->b, &frames->out };
  GstGLSyncMeta *sync =
      gst_buffer_get_gl_sync_meta (canvas->request->out.buffer);

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i]->buffer)
      gst_video_frame_unmap (all[i]);
  if (sync)
    gst_gl_sync_meta_set_sync_point (sync, canvas->state.context);
}
