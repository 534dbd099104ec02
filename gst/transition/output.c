/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output.h"

#include <math.h>

#include <gst/gl/gl.h>

#include "formats.h"

static GstCaps *
prefer (GstCaps *caps, const gchar *field, const gchar *value)
{
  if (!value)
    return caps;

  g_autoptr (GstCaps) wish =
      gst_caps_new_simple ("video/x-raw", field, G_TYPE_STRING, value, NULL);
  gst_caps_set_features (wish, 0, gst_caps_features_new_any ());
  if (gst_caps_can_intersect (caps, wish))
    gst_caps_take (
        &caps, gst_caps_intersect_full (caps, wish, GST_CAPS_INTERSECT_FIRST));
  return caps;
}

static gint
fixate_side (GstStructure *structure, const gchar *field, gdouble wish)
{
  gint side = 1;

  gst_structure_fixate_field_nearest_int (
      structure, field, (gint) CLAMP (round (wish), 1, G_MAXINT));
  gst_structure_get_int (structure, field, &side);
  return side;
}

/* Whatever downstream leaves open keeps the picture's shape. */
static void
fixate_size (GstStructure *structure, const GstVideoInfo *lead)
{
  g_autoptr (GstStructure) trial = gst_structure_copy (structure);
  const gboolean keeps_size =
      fixate_side (trial, "width", lead->width) == lead->width &&
      fixate_side (trial, "height", lead->height) == lead->height;
  gint par_n = keeps_size ? lead->par_n : 1,
       par_d = keeps_size ? lead->par_d : 1;

  if (!gst_structure_has_field (structure, "pixel-aspect-ratio"))
    gst_structure_set (
        structure, "pixel-aspect-ratio", GST_TYPE_FRACTION, par_n, par_d, NULL);
  gst_structure_fixate_field_nearest_fraction (
      structure, "pixel-aspect-ratio", par_n, par_d);
  gst_structure_get_fraction (structure, "pixel-aspect-ratio", &par_n, &par_d);

  const gdouble shape =
      gst_dissolve_display_aspect (lead) * par_d / MAX (par_n, 1);
  const gint height = fixate_side (trial, "height", lead->height);
  const gint width = fixate_side (structure, "width", height * shape);
  fixate_side (structure, "height",
      fabs (width - height * shape) < 1 ? height : width / shape);
}

void
gst_dissolve_wish_add (GstDissolveWish *wish, const GstVideoInfo *input)
{
  if (wish->lead.width == 0) {
    *wish =
        (GstDissolveWish){ *input, input->finfo, input->fps_n, input->fps_d };
    return;
  }

  /* Unequal formats meet in the deeper one, and else in RGBA. */
  const guint depth = GST_VIDEO_FORMAT_INFO_DEPTH (wish->format, 0);
  if (GST_VIDEO_INFO_COMP_DEPTH (input, 0) > depth)
    wish->format = input->finfo;
  else if (input->finfo != wish->format && depth == 8)
    wish->format = gst_video_format_get_info (GST_VIDEO_FORMAT_RGBA);

  if (gst_util_fraction_compare (
          input->fps_n, input->fps_d, wish->fps_n, wish->fps_d) > 0) {
    wish->fps_n = input->fps_n;
    wish->fps_d = input->fps_d;
  }
}

gboolean
gst_dissolve_wish_equals (const GstDissolveWish *a, const GstDissolveWish *b)
{
  return a->format == b->format && a->fps_n == b->fps_n &&
      a->fps_d == b->fps_d &&
      (!a->format || gst_video_info_is_equal (&a->lead, &b->lead));
}

GstCaps *
gst_dissolve_output_choose_caps (GstCaps *allowed, const GstDissolveWish *wish)
{
  const GstVideoInfo *lead = &wish->lead;
  GstCaps *caps = prefer (gst_caps_ref (allowed), "format", wish->format->name);

  caps = prefer (caps, "format", "RGBA");
  caps = prefer (caps, "interlace-mode",
      gst_video_interlace_mode_to_string (lead->interlace_mode));
  caps = gst_caps_make_writable (gst_caps_truncate (caps));

  GstStructure *structure = gst_caps_get_structure (caps, 0);
  gst_structure_fixate_field (structure, "format");
  fixate_size (structure, lead);
  gst_structure_fixate_field_nearest_fraction (structure, "framerate",
      wish->fps_n > 0 ? wish->fps_n : GST_DISSOLVE_FALLBACK_FRAME_RATE,
      wish->fps_n > 0 ? wish->fps_d : 1);

  const GstVideoFormat format = gst_video_format_from_string (
      gst_structure_get_string (structure, "format"));
  if (GST_VIDEO_FORMAT_INFO_IS_YUV (gst_video_format_get_info (format)) ==
      GST_VIDEO_INFO_IS_YUV (lead)) {
    g_autofree gchar *colorimetry =
        gst_video_colorimetry_to_string (&lead->colorimetry);
    g_autofree gchar *chroma_site =
        gst_video_chroma_site_to_string (lead->chroma_site);

    caps = prefer (
        prefer (caps, "colorimetry", colorimetry), "chroma-site", chroma_site);
  }
  return gst_caps_fixate (caps);
}

gboolean
gst_dissolve_output_matches (
    const GstDissolveShownFrame *frame, const GstVideoInfo *output)
{
  const GstDissolvePicture picture = gst_dissolve_shown_frame_picture (frame);

  return gst_dissolve_is_copy (&picture, output) &&
      gst_dissolve_formats_is_plainly_laid_out (frame->buffer, output);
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
gst_dissolve_output_borrow (GstBuffer *blank, GstBuffer *frame)
{
  GstBuffer *buffer =
      gst_buffer_copy_region (frame, GST_BUFFER_COPY_MEMORY, 0, -1);
  const GstGLSyncMeta *wanted_sync = gst_buffer_get_gl_sync_meta (blank);
  GstGLSyncMeta *frame_sync = gst_buffer_get_gl_sync_meta (frame);
  GstGLContext *context =
      ((GstGLBaseMemory *) gst_buffer_peek_memory (blank, 0))->context;
  gpointer state = NULL;

  gst_buffer_copy_into (buffer, blank, GST_BUFFER_COPY_TIMESTAMPS, 0, -1);
  for (GstMeta *meta; (meta = gst_buffer_iterate_meta (blank, &state));)
    if (meta->info->api != GST_GL_SYNC_META_API_TYPE)
      copy_meta (buffer, meta, blank);
  /* Keeps the frame out of its pool while its memory is in use. */
  gst_buffer_add_parent_buffer_meta (buffer, frame);

  /* A fence does not survive a copy, so a new one follows the old. */
  if (frame_sync)
    gst_gl_sync_meta_wait (frame_sync, context);
  if (wanted_sync)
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
gst_dissolve_output_copy_metas (GstBuffer *buffer, const GstVideoInfo *output,
    const GstDissolveShownFrame *frame)
{
  const GstDissolvePicture picture = gst_dissolve_shown_frame_picture (frame);
  const gboolean is_fitted =
      frame->buffer && gst_dissolve_needs_fitting (&picture, output);
  gpointer state = NULL;

  for (GstMeta *meta; frame->buffer &&
       (meta = gst_buffer_iterate_meta (frame->buffer, &state));) {
    const GType api = meta->info->api;
    const gboolean is_of_memory = api == GST_GL_SYNC_META_API_TYPE ||
        has_tag (meta, GST_META_TAG_MEMORY_STR) ||
        has_tag (meta, GST_META_TAG_MEMORY_REFERENCE_STR);
    const gboolean has_positions =
        api == GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE ||
        has_tag (meta, GST_META_TAG_VIDEO_SIZE_STR);
    /* Captions are a stream of characters, which a repeat would double. */
    const gboolean is_spent =
        frame->is_repeat && api == GST_VIDEO_CAPTION_META_API_TYPE;

    if (!is_of_memory && !is_spent && !(has_positions && is_fitted))
      copy_meta (buffer, meta, frame->buffer);
  }
}
