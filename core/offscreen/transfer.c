/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "transfer.h"

#include <string.h>

static gboolean
map (gpointer user_data, DissolveAccess access, DissolvePlane *planes)
{
  DissolveTransfer *self = user_data;
  const DissolveFrame *frame = self->frame;
  const DissolvePixelFormat *format = frame->format;
  DissolveGlState state;

  if (access == DISSOLVE_ACCESS_READ_MEMORY)
    return TRUE;

  dissolve_gl_state_save (&state, self->gl);
  for (guint i = 0; i < dissolve_pixel_format_n_planes (format); i++) {
    DissolveTexture *texture = &self->textures[i];

    dissolve_texture_ensure (texture, &state,
        dissolve_pixel_format_scale (format, i, 0, frame->width),
        dissolve_pixel_format_scale (format, i, 1, frame->height),
        dissolve_plane_format (format, format->packing, i), GL_LINEAR);
    if (access == DISSOLVE_ACCESS_READ_TEXTURES &&
        (!frame->serial || frame->serial != self->serial))
      dissolve_texture_upload (
          texture, &state, planes[i].data, planes[i].stride);
    planes[i].texture = texture->id;
  }
  dissolve_gl_state_restore (&state);

  const gboolean ok = dissolve_textures_check_memory (&state, &self->error);

  self->serial = ok ? frame->serial : 0;
  return ok;
}

static void
unmap (gpointer user_data, DissolveAccess access)
{
}

DissolveFrame
dissolve_transfer_wrap (DissolveTransfer *transfer, const DissolveFrame *frame)
{
  static const DissolveFrameFuncs funcs = { map, unmap };
  DissolveFrame wrapped = *frame;

  transfer->frame = frame;
  wrapped.funcs = &funcs;
  wrapped.user_data = transfer;
  /* The textures have no padding. */
  for (guint i = 0; i < DISSOLVE_MAX_PLANES; i++)
    wrapped.planes[i].width = wrapped.planes[i].height = 0;
  return wrapped;
}

/* ES reads a plane of one or two channels only as RGBA. */
static void
download_plane (const DissolveGl *gl, DissolveGpu *gpu,
    const DissolveTexture *texture, const DissolvePlane *plane)
{
  const gsize size = dissolve_texel_type_of (texture->format).size;
  const GLenum format = gl->is_es && size < 4 ? GL_RGBA8 : texture->format;
  const gsize step = dissolve_texel_type_of (format).size;

  if (step == size && plane->stride == size * texture->width) {
    dissolve_gpu_read (gpu, texture, format, plane->data);
    return;
  }

  g_autofree guint8 *texels =
      g_malloc_n ((gsize) texture->width * texture->height, step);

  dissolve_gpu_read (gpu, texture, format, texels);
  for (gsize y = 0; y < texture->height; y++) {
    const guint8 *from = texels + y * texture->width * step;
    guint8 *to = (guint8 *) plane->data + y * plane->stride;

    if (step == size)
      memcpy (to, from, size * texture->width);
    for (gsize x = 0; step != size && x < texture->width; x++)
      memcpy (to + x * size, from + x * step, size);
  }
}

void
dissolve_transfer_download (DissolveTransfer *transfer)
{
  const DissolveFrame *frame = transfer->frame;
  DissolveGpu *gpu = dissolve_gpu_new (transfer->gl);

  for (guint i = 0; i < dissolve_pixel_format_n_planes (frame->format); i++)
    download_plane (
        transfer->gl, gpu, &transfer->textures[i], &frame->planes[i]);
  dissolve_gpu_free (gpu);
}

void
dissolve_transfer_clear (DissolveTransfer *transfer)
{
  dissolve_textures_clear (
      transfer->textures, DISSOLVE_MAX_PLANES, transfer->gl);
}
