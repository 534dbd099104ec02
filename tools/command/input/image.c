/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>
#include <libavutil/imgutils.h>

/* The red of an RGBA pixel. */
#define TYPE_GRAY_IN_RGBA (TYPE_GRAY_8 | EXTRA_SH (3))

void
image_check_size (const gchar *path, gint width, gint height)
{
  if (MAX (width, height) > MAX_SIDE)
    fail (path, "it is %dx%d, and no side may be over %d", width, height,
        MAX_SIDE);
}

AVFrame *
image_copy_pixels (const guint8 *pixels, gint width, gint height, gint stride,
    gboolean has_alpha)
{
  AVFrame *frame = video_frame_new (&(VideoFormat){ width, height,
      has_alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24, { 1, 1 }, AVCOL_PRI_BT709,
      AVCOL_TRC_IEC61966_2_1, .is_full_range = TRUE });

  av_image_copy_plane (frame->data[0], frame->linesize[0], pixels, stride,
      width * (has_alpha ? 4 : 3), height);
  frame->pts = 0;
  return frame;
}

void
image_set_profile (AVFrame *frame, gconstpointer profile, gsize size)
{
  AVFrameSideData *side_data = check_memory (
      av_frame_new_side_data (frame, AV_FRAME_DATA_ICC_PROFILE, size));

  memcpy (side_data->data, profile, size);
}

AVFrame *
image_read (const gchar *path, gint width, gint height)
{
  gint own_width = 0, own_height = 0;
  GdkPixbufFormat *format =
      gdk_pixbuf_get_file_info (path, &own_width, &own_height);
  g_autoptr (GError) error = NULL;

  image_check_size (path, own_width, own_height);
  g_autoptr (GdkPixbuf) stored =
      format && gdk_pixbuf_format_is_scalable (format) && width > 0
      ? gdk_pixbuf_new_from_file_at_scale (path, width, height, FALSE, &error)
      : gdk_pixbuf_new_from_file (path, &error);
  if (!stored)
    fail (path, "%s", error->message);

  g_autoptr (GdkPixbuf) upright =
      check_memory (gdk_pixbuf_apply_embedded_orientation (stored));
  AVFrame *frame = image_copy_pixels (gdk_pixbuf_read_pixels (upright),
      gdk_pixbuf_get_width (upright), gdk_pixbuf_get_height (upright),
      gdk_pixbuf_get_rowstride (upright), gdk_pixbuf_get_has_alpha (upright));
  const gchar *encoded = gdk_pixbuf_get_option (stored, "icc-profile");

  if (encoded) {
    gsize size = 0;
    g_autofree guchar *profile = g_base64_decode (encoded, &size);

    image_set_profile (frame, profile, size);
  }
  return frame;
}

/* NULL for a damaged profile, and for CMYK, which is RGB once it is decoded. */
static cmsHTRANSFORM
create_transform (const AVFrameSideData *data)
{
  cmsHPROFILE profile = cmsOpenProfileFromMem (data->data, data->size);

  if (!profile)
    return NULL;

  cmsHPROFILE srgb = cmsCreate_sRGBProfile ();
  cmsHTRANSFORM transform = cmsCreateTransform (profile,
      cmsGetColorSpace (profile) == cmsSigGrayData ? TYPE_GRAY_IN_RGBA
                                                   : TYPE_RGBA_8,
      srgb, TYPE_RGBA_8, INTENT_PERCEPTUAL, 0);

  cmsCloseProfile (profile);
  cmsCloseProfile (srgb);
  return transform;
}

void
image_apply_profile (const gchar *path, AVFrame **frame)
{
  const AVFrameSideData *profile =
      av_frame_get_side_data (*frame, AV_FRAME_DATA_ICC_PROFILE);
  cmsHTRANSFORM transform = profile ? create_transform (profile) : NULL;

  if (profile && !transform)
    warn (path, "its color profile is ignored, as it is not for RGB or gray");
  if (!transform)
    return;

  VideoFormat srgb = video_format_of (*frame);
  g_auto (Filter) filter = { 0 };

  srgb = video_format_with (srgb, AV_PIX_FMT_RGBA);
  srgb.primaries = AVCOL_PRI_BT709;
  srgb.transfer = AVCOL_TRC_IEC61966_2_1;
  video_convert (&filter, frame, srgb);
  check_av (av_frame_make_writable (*frame), path);
  for (gint y = 0; y < srgb.height; y++) {
    guint8 *row = video_frame_row (*frame, 0, y);

    cmsDoTransform (transform, row, row, srgb.width);
  }
  cmsDeleteTransform (transform);
}
