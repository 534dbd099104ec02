/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "upload-meta.h"

#include "caps/formats.h"
#include "converter.h"
#include "rotate.h"

GstDissolveUploadFormat *
gst_dissolve_upload_format_new (void)
{
  return g_atomic_rc_box_new0 (GstDissolveUploadFormat);
}

static void
format_clear (gpointer data)
{
  GstDissolveUploadFormat *format = data;

  g_clear_pointer (&format->converter, gst_video_converter_free);
}

void
gst_dissolve_upload_format_unref (GstDissolveUploadFormat *format)
{
  g_atomic_rc_box_release_full (format, format_clear);
}

static gboolean
meta_init (GstMeta *meta, gpointer params, GstBuffer *buffer)
{
  *(GstDissolveUploadMeta *) meta = (GstDissolveUploadMeta){ .meta = *meta };
  return TRUE;
}

static void
meta_free (GstMeta *meta, GstBuffer *buffer)
{
  GstDissolveUploadMeta *self = (GstDissolveUploadMeta *) meta;

  gst_clear_buffer (&self->uploaded);
  gst_clear_buffer (&self->drawable);
  gst_buffer_unref (self->frame);
  gst_dissolve_upload_format_unref (self->format);
}

static gboolean
meta_transform (
    GstBuffer *to, GstMeta *meta, GstBuffer *from, GQuark type, gpointer data)
{
  const GstDissolveUploadMeta *self = (GstDissolveUploadMeta *) meta;

  if (!GST_META_TRANSFORM_IS_COPY (type))
    return FALSE;
  gst_dissolve_upload_meta_add (to, self->format, gst_buffer_ref (self->frame));
  gst_buffer_replace (
      &gst_dissolve_upload_meta_get (to)->drawable, self->drawable);
  return TRUE;
}

static gpointer
register_meta (gpointer unused)
{
  static const gchar *tags[] = { GST_META_TAG_MEMORY_STR, NULL };

  return (gpointer) gst_meta_register (
      gst_meta_api_type_register ("GstDissolveUploadMetaAPI", tags),
      "GstDissolveUploadMeta", sizeof (GstDissolveUploadMeta), meta_init,
      meta_free, meta_transform);
}

static const GstMetaInfo *
get_info (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, register_meta, NULL);
}

void
gst_dissolve_upload_meta_add (
    GstBuffer *buffer, GstDissolveUploadFormat *format, GstBuffer *frame)
{
  GstDissolveUploadMeta *meta =
      (GstDissolveUploadMeta *) gst_buffer_add_meta (buffer, get_info (), NULL);

  meta->format = g_atomic_rc_box_acquire (format);
  meta->frame = frame;
}

GstDissolveUploadMeta *
gst_dissolve_upload_meta_get (GstBuffer *buffer)
{
  return buffer
      ? (GstDissolveUploadMeta *) gst_buffer_get_meta (buffer, get_info ()->api)
      : NULL;
}

GstBuffer *
gst_dissolve_buffer_copy_deep (GstBuffer *buffer)
{
  const GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (buffer);

  if (!meta)
    return gst_buffer_copy_deep (buffer);

  /* With no memory, this leaves out the metas that describe memory. */
  GstBuffer *copy =
      gst_buffer_copy_region (buffer, GST_BUFFER_COPY_METADATA, 0, -1);
  gst_dissolve_upload_meta_add (
      copy, meta->format, gst_buffer_copy_deep (meta->frame));
  return copy;
}

/* Takes the frame, and either converts it or rotates it. */
static GstBuffer *
transform (GstDissolveUploadFormat *format, GstBuffer *frame, gboolean rotates)
{
  const GstVideoInfo *in = rotates ? &format->converted : &format->stored;
  const GstVideoInfo *out = rotates ? &format->drawable : &format->converted;
  g_autoptr (GstBuffer) input = frame;
  GstVideoFrame from, to;

  if (!input || !gst_video_frame_map (&from, in, input, GST_MAP_READ))
    return NULL;
  if (!rotates && !format->converter)
    format->converter = gst_dissolve_converter_new (in, out);

  GstBuffer *buffer = gst_buffer_new_allocate (NULL, out->size, NULL);
  gst_video_frame_map (&to, out, buffer, GST_MAP_WRITE);
  if (rotates)
    gst_dissolve_rotate (&to, &from, format->rotation);
  else
    gst_dissolve_converter_run (format->converter, from, to);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return buffer;
}

GstBuffer *
gst_dissolve_buffer_get_pixels (GstBuffer *buffer)
{
  GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (buffer);

  if (!meta || meta->drawable)
    return meta ? meta->drawable : buffer;

  GstDissolveUploadFormat *format = meta->format;
  meta->drawable = gst_buffer_ref (meta->frame);
  if (format->stored.finfo != format->converted.finfo)
    meta->drawable = transform (format, meta->drawable, FALSE);
  if (format->rotation)
    meta->drawable = transform (format, meta->drawable, TRUE);
  return meta->drawable;
}

static void
unmap_frame (gpointer frame)
{
  gst_video_frame_unmap (frame);
}

static void
release_frame (gpointer frame)
{
  g_atomic_rc_box_release_full (frame, unmap_frame);
}

/* A frame from a GL pool, or from gldownload, only looks like system memory. */
static gboolean
has_textures (
    GstBuffer *pixels, const GstVideoInfo *info, GstGLContext *context)
{
  GstMemory *first =
      gst_buffer_n_memory (pixels) == GST_VIDEO_INFO_N_PLANES (info)
      ? gst_buffer_peek_memory (pixels, 0)
      : NULL;
  const GstGLMemory *texture = (GstGLMemory *) first;

  return first && gst_is_gl_memory (first) &&
      texture->tex_target == GST_GL_TEXTURE_TARGET_2D &&
      texture->info.finfo == info->finfo &&
      texture->info.width == info->width &&
      texture->info.height == info->height &&
      gst_gl_context_can_share (context, texture->mem.context);
}

/* OpenGL ES 2.0 cannot skip the padding of a row. */
static GstBuffer *
remove_padding (
    GstBuffer *pixels, const GstVideoInfo *info, GstGLContext *context)
{
  GstVideoFrame from, to;

  if (gst_dissolve_formats_has_default_layout (pixels, info) ||
      !gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 2, 0) ||
      gst_gl_context_check_gl_version (context, GST_GL_API_GLES2, 3, 0) ||
      !gst_video_frame_map (&from, info, pixels, GST_MAP_READ))
    return gst_buffer_ref (pixels);

  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  gst_video_frame_map (&to, info, buffer, GST_MAP_WRITE);
  gst_video_frame_copy (&to, &from);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return buffer;
}

/* Unlike glupload, this makes no pixel buffer, which would cost one more copy.
 */
static GstBuffer *
upload (GstBuffer *pixels, const GstVideoInfo *info, GstGLContext *context)
{
  GstVideoFrame mapped;

  if (!pixels || has_textures (pixels, info, context))
    return pixels ? gst_buffer_ref (pixels) : NULL;

  g_autoptr (GstBuffer) packed = remove_padding (pixels, info, context);
  if (!gst_video_frame_map (&mapped, info, packed, GST_MAP_READ))
    return NULL;

  /* Each plane is a memory of its own, with no gap before it. */
  GstVideoInfo planes = mapped.info;
  planes.size = 0;
  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (&planes); i++) {
    planes.offset[i] = planes.size;
    planes.size += gst_gl_get_plane_data_size (&planes, NULL, i);
  }

  GstVideoFrame *frame = g_atomic_rc_box_dup (sizeof mapped, &mapped);
  g_autoptr (GstAllocator) allocator =
      gst_allocator_find (GST_GL_MEMORY_ALLOCATOR_NAME);
  GstBuffer *buffer = gst_buffer_new ();

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (&planes); i++) {
    GstGLVideoAllocationParams *params =
        gst_gl_video_allocation_params_new_wrapped_data (context, NULL, &planes,
            i, NULL, GST_GL_TEXTURE_TARGET_2D,
            gst_gl_format_from_video_info (context, &planes, i), frame->data[i],
            g_atomic_rc_box_acquire (frame), release_frame);
    GstMemory *memory = GST_MEMORY_CAST (gst_gl_base_memory_alloc (
        GST_GL_BASE_MEMORY_ALLOCATOR (allocator), &params->parent));

    /* The data is the frame's, which others may be reading. */
    GST_MINI_OBJECT_FLAG_SET (memory, GST_MEMORY_FLAG_READONLY);
    gst_buffer_append_memory (buffer, memory);
    gst_gl_allocation_params_free (&params->parent);
  }
  release_frame (frame);
  gst_buffer_add_video_meta_full (buffer, GST_VIDEO_FRAME_FLAG_NONE,
      GST_VIDEO_INFO_FORMAT (&planes), planes.width, planes.height,
      GST_VIDEO_INFO_N_PLANES (&planes), planes.offset, planes.stride);
  return buffer;
}

GstBuffer *
gst_dissolve_buffer_get_textures (GstBuffer *buffer, GstGLContext *context)
{
  GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (buffer);

  if (!meta || meta->format->is_gl)
    return gst_dissolve_buffer_get_pixels (buffer);
  if (!meta->uploaded)
    meta->uploaded = upload (gst_dissolve_buffer_get_pixels (buffer),
        &meta->format->drawable, context);
  return meta->uploaded;
}
