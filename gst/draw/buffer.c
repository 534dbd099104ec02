/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "buffer.h"

#include <gst/gl/gl.h>

#include "caps/formats.h"
#include "upload-meta.h"

#define FIELD_FLAGS \
  (GST_VIDEO_BUFFER_FLAG_INTERLACED | GST_VIDEO_BUFFER_FLAG_TFF)

DissolveFieldOrder
gst_dissolve_buffer_choose_field_order (GstBuffer *buffer,
    const GstVideoInfo *output, const DissolveFrame *lead,
    const DissolveFrame *other)
{
  const GstVideoFieldOrder order = GST_VIDEO_INFO_FIELD_ORDER (output);
  const DissolveFieldOrder shown =
      lead->field_order ? lead->field_order : other->field_order;

  if (!GST_VIDEO_INFO_IS_INTERLACED (output) ||
      (output->interlace_mode == GST_VIDEO_INTERLACE_MODE_MIXED && !shown))
    return DISSOLVE_FIELD_ORDER_PROGRESSIVE;

  GST_BUFFER_FLAG_SET (buffer, GST_VIDEO_BUFFER_FLAG_INTERLACED);
  if (order == GST_VIDEO_FIELD_ORDER_BOTTOM_FIELD_FIRST ||
      (order == GST_VIDEO_FIELD_ORDER_UNKNOWN &&
          shown == DISSOLVE_FIELD_ORDER_BOTTOM_FIRST))
    return DISSOLVE_FIELD_ORDER_BOTTOM_FIRST;
  GST_BUFFER_FLAG_SET (buffer, GST_VIDEO_BUFFER_FLAG_TFF);
  return DISSOLVE_FIELD_ORDER_TOP_FIRST;
}

gboolean
gst_dissolve_buffer_matches (
    const GstDissolveFrame *input, const GstDissolveFrame *output)
{
  return dissolve_is_copy (&input->desc, &output->desc) &&
      (gst_dissolve_upload_meta_get (input->buffer) ||
          gst_dissolve_formats_has_default_layout (
              input->buffer, output->info));
}

static void
copy_meta (GstBuffer *to, GstMeta *meta, GstBuffer *from)
{
  GstMetaTransformCopy whole = { FALSE, 0, -1 };

  if (meta->info->transform_func)
    meta->info->transform_func (
        to, meta, from, _gst_meta_transform_copy, &whole);
}

GstBuffer *
gst_dissolve_buffer_borrow (GstBuffer *blank, GstBuffer *frame)
{
  GstBuffer *buffer =
      gst_buffer_copy_region (frame, GST_BUFFER_COPY_MEMORY, 0, -1);
  GstDissolveUploadMeta *upload = gst_dissolve_upload_meta_get (frame);
  const GstGLSyncMeta *wanted_sync = gst_buffer_get_gl_sync_meta (blank);
  GstGLSyncMeta *frame_sync = gst_buffer_get_gl_sync_meta (frame);
  GstGLContext *context =
      ((GstGLBaseMemory *) gst_buffer_peek_memory (blank, 0))->context;
  gpointer state = NULL;

  gst_buffer_copy_into (buffer, blank, GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAGS (blank) & FIELD_FLAGS);
  for (GstMeta *meta; (meta = gst_buffer_iterate_meta (blank, &state));)
    if (meta->info->api != GST_GL_SYNC_META_API_TYPE)
      copy_meta (buffer, meta, blank);
  /* Either keeps the frame out of its pool while its memory is in use. */
  if (upload)
    copy_meta (buffer, &upload->meta, frame);
  else
    gst_buffer_add_parent_buffer_meta (buffer, frame);

  /* A fence does not survive a copy, so a new one follows the old. */
  if (frame_sync)
    gst_gl_sync_meta_wait (frame_sync, context);
  if (wanted_sync && !upload)
    gst_gl_sync_meta_set_sync_point (
        gst_buffer_add_gl_sync_meta (context, buffer), context);

  gst_buffer_unref (blank);
  return buffer;
}

static gboolean
has_tag (const GstMeta *meta, const gchar *tag)
{
  return gst_meta_api_type_has_tag (
      meta->info->api, g_quark_from_static_string (tag));
}

void
gst_dissolve_buffer_copy_metas (
    GstBuffer *buffer, GstBuffer *frame, gboolean is_repeat, gboolean is_moved)
{
  gpointer state = NULL;

  for (GstMeta *meta;
       frame && (meta = gst_buffer_iterate_meta (frame, &state));) {
    const GType api = meta->info->api;
    const gboolean is_of_memory = api == GST_GL_SYNC_META_API_TYPE ||
        has_tag (meta, GST_META_TAG_MEMORY_STR) ||
        has_tag (meta, GST_META_TAG_MEMORY_REFERENCE_STR);
    const gboolean has_positions =
        api == GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE ||
        has_tag (meta, GST_META_TAG_VIDEO_SIZE_STR);
    /* Captions are a stream of characters, which a repeat would double. A warp
     * has been applied. */
    const gboolean is_spent =
        (is_repeat && api == GST_VIDEO_CAPTION_META_API_TYPE) ||
        api == GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE;

    if (!is_of_memory && !is_spent && !(has_positions && is_moved))
      copy_meta (buffer, meta, frame);
  }
}

void
gst_dissolve_buffer_copy_metadata (
    GstBuffer *buffer, GstBuffer *frame, gboolean is_moved)
{
  gst_buffer_copy_into (
      buffer, frame, GST_BUFFER_COPY_FLAGS | GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  gst_dissolve_buffer_copy_metas (buffer, frame, FALSE, is_moved);
}

GstBuffer *
gst_dissolve_buffer_with_metadata (GstBuffer *pixels, GstBuffer *frame)
{
  GstBuffer *buffer = pixels;

  if (!gst_buffer_is_writable (pixels)) {
    GstVideoMeta *layout = gst_buffer_get_video_meta (pixels);

    buffer = gst_buffer_copy_region (pixels, GST_BUFFER_COPY_MEMORY, 0, -1);
    if (layout)
      copy_meta (buffer, &layout->meta, pixels);
    gst_buffer_add_parent_buffer_meta (buffer, pixels);
    gst_buffer_unref (pixels);
  }
  gst_dissolve_buffer_copy_metadata (buffer, frame, FALSE);
  return buffer;
}
