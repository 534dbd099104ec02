/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inside the bins, a buffer may have this meta in place of memory. The meta
 * holds the frame as it came, and converts and uploads it only if it is drawn.
 * The buffer's caps describe the frame as it will be once it is drawn: upright,
 * and in the format that the element draws in. */

#pragma once

#include <gst/gl/gl.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* What all the frames with the same caps share. */
typedef struct
{
  GstVideoInfo stored; /* as the frames come */
  GstVideoInfo converted; /* the same, in a format that the renderer reads */
  GstVideoInfo drawable; /* the same again, after `rotation` */
  /* The CPU undoes the first, and the renderer the second. */
  DissolveOrientation rotation, orientation;
  gboolean is_gl;
  /* Atomic: the frames of a stream that is not live that went to a GPU. */
  gint n_sent_to_gpu;
  GstVideoConverter *converter; /* made on first use */
} GstDissolveUploadFormat;

GstDissolveUploadFormat *gst_dissolve_upload_format_new (void);
void gst_dissolve_upload_format_unref (GstDissolveUploadFormat *format);

typedef struct
{
  GstMeta meta;
  GstDissolveUploadFormat *format;
  GstBuffer *frame;
  GstBuffer *drawable, *uploaded; /* or NULL until they are needed */
} GstDissolveUploadMeta;

/* Takes the frame. */
void gst_dissolve_upload_meta_add (
    GstBuffer *buffer, GstDissolveUploadFormat *format, GstBuffer *frame);
/* NULL if the buffer is NULL, or has memory of its own. */
GstDissolveUploadMeta *gst_dissolve_upload_meta_get (GstBuffer *buffer);

/* These return a borrowed buffer with the pixels of any buffer in a drawable
 * format, or NULL if the frame cannot be mapped. The second is GL memory. */
GstBuffer *gst_dissolve_buffer_get_pixels (GstBuffer *buffer);
GstBuffer *gst_dissolve_buffer_get_textures (
    GstBuffer *buffer, GstGLContext *context);

/* As gst_buffer_copy_deep (), for any buffer. */
GstBuffer *gst_dissolve_buffer_copy_deep (GstBuffer *buffer);

G_END_DECLS
