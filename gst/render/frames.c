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
    GstMapFlags access, GstVideoFrame *frame)
{
  if (gst_video_frame_map (frame, picture->info, picture->buffer,
          access | GST_MAP_GL | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return TRUE;

  frame->buffer = NULL;
  g_set_error (canvas->error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
      "A frame could not be mapped as a texture");
  return FALSE;
}

static gboolean
map_input (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstDissolveSampler first, GstVideoFrame *frame)
{
  if (!picture->buffer)
    return TRUE;

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (picture->buffer);
  if (sync)
    gst_gl_sync_meta_wait (sync, canvas->state.context);
  if (!map_picture (canvas, picture, GST_MAP_READ, frame))
    return FALSE;

  for (guint plane = 0; plane < GST_VIDEO_FRAME_N_PLANES (frame); plane++)
    canvas->bindings.textures[first + plane] = *(guint *) frame->data[plane];
  return TRUE;
}

gboolean
gst_dissolve_frames_map (
    GstDissolveFrames *frames, GstDissolveCanvas *canvas, guint16 tiles)
{
  const GstDissolveRequest *request = canvas->request;

  *frames = (GstDissolveFrames){ 0 };
  /* Mapping may upload, which unbinds whatever is on the active unit. */
  gst_dissolve_state_bind_texture (&canvas->state, 0, 0);
  if ((tiles & TILES_WITH_A &&
          !map_input (
              canvas, &request->a, GST_DISSOLVE_SAMPLER_A, &frames->a)) ||
      (tiles & TILES_WITH_B &&
          !map_input (
              canvas, &request->b, GST_DISSOLVE_SAMPLER_B, &frames->b)) ||
      !map_picture (canvas, &request->out, GST_MAP_WRITE, &frames->out))
    return FALSE;

  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (&frames->out); i++) {
    const GstGLMemory *memory = (GstGLMemory *) frames->out.map[i].memory;

    g_assert (memory);
    frames->planes[i] = (GstDissolveTexture){
      .id = memory->tex_id,
      .width = GST_VIDEO_FRAME_COMP_WIDTH (&frames->out, i),
      .height = GST_VIDEO_FRAME_COMP_HEIGHT (&frames->out, i),
      .format =
          gst_dissolve_sized_format (memory->mem.context, memory->tex_format),
    };
  }
  return TRUE;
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
