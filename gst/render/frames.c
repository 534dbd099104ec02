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
      is_usable (&request->matte, context, max_side, error) &&
      is_usable (&request->out, context, max_side, error);
}

static gboolean
map_picture (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstMapFlags access, GstVideoFrame *frame, GstDissolveTexture *planes)
{
  /* Mapping may upload, which unbinds whatever is on the active unit. */
  gst_dissolve_state_bind_texture (&canvas->state, 0, 0);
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
provide_input (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstVideoFrame *frame, GstDissolveStandIn *stand_in,
    GstDissolveSampler first)
{
  GstDissolveTexture planes[GST_VIDEO_MAX_PLANES] = { 0 };

  if (!picture->buffer || frame->buffer)
    return TRUE;

  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (picture->buffer);
  if (sync)
    gst_gl_sync_meta_wait (sync, canvas->state.context);
  return map_picture (canvas, picture, GST_MAP_READ, frame, planes) &&
      gst_dissolve_stand_in_provide (stand_in, canvas, picture, planes, first);
}

static gboolean
provide_inputs (GstDissolveFrames *frames, GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, gboolean a, gboolean b)
{
  const GstDissolveRequest *request = canvas->request;

  return (!a ||
             provide_input (canvas, &request->a, &frames->a, &scratch->for_a,
                 GST_DISSOLVE_SAMPLER_A)) &&
      (!b ||
          provide_input (canvas, &request->b, &frames->b, &scratch->for_b,
              GST_DISSOLVE_SAMPLER_B));
}

gboolean
gst_dissolve_frames_map_for_field (GstDissolveFrames *frames,
    GstDissolveCanvas *canvas, GstDissolveScratch *scratch)
{
  const GstDissolveParams *params = canvas->request->params;
  const gboolean fits = params->sweep_fit == GST_DISSOLVE_SWEEP_FIT_CONTENT;

  return provide_inputs (frames, canvas, scratch,
             fits || params->picture_weight > 0, fits) &&
      provide_input (canvas, &canvas->request->matte, &frames->matte,
          &scratch->for_matte, GST_DISSOLVE_SAMPLER_MATTE);
}

gboolean
gst_dissolve_frames_map (GstDissolveFrames *frames, GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, guint16 tiles)
{
  return provide_inputs (frames, canvas, scratch, tiles & TILES_WITH_A,
             tiles & TILES_WITH_B) &&
      map_picture (canvas, &canvas->request->out, GST_MAP_WRITE, &frames->out,
          frames->planes);
}

void
gst_dissolve_frames_unmap (
    GstDissolveFrames *frames, const GstDissolveCanvas *canvas)
{
  GstVideoFrame *all[] = { &frames->a, &frames->b, &frames->matte,
    &frames->out };
  GstGLSyncMeta *sync =
      gst_buffer_get_gl_sync_meta (canvas->request->out.buffer);

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i]->buffer)
      gst_video_frame_unmap (all[i]);
  if (sync)
    gst_gl_sync_meta_set_sync_point (sync, canvas->state.context);
}
