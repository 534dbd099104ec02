/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Still images. gdk-pixbuf reads them, as FFmpeg lacks some kinds of JPEG,
 * HEIC, and the orientation of a TIFF. */

#pragma once

#include "base/ffmpeg.h"

/* The image, upright, with its ICC profile as side data. An SVG is drawn at
 * that size, or at its own if the size is 0. */
AVFrame *image_read (const gchar *path, gint width, gint height);

/* Replaces a frame that has an ICC profile with one in sRGB. */
void image_apply_profile (const gchar *path, AVFrame **frame);
void image_set_profile (AVFrame *frame, gconstpointer profile, gsize size);

/* A frame of 8-bit sRGB, copied from those pixels. */
AVFrame *image_copy_pixels (const guint8 *pixels, gint width, gint height,
    gint stride, gboolean has_alpha);
/* Fails if a side is longer than the limit. */
void image_check_size (const gchar *path, gint width, gint height);
