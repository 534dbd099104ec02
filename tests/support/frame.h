/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

/* A video frame in system memory, in its format's default layout. */
typedef struct
{
  GstVideoInfo info;
  GstClockTime time; /* stream time, for a frame that came out of a pipeline */
  GstClockTime duration;
  guint flags; /* the buffer's interlacing flags */
  guint8 *data;
} Frame;

enum
{
  RED,
  GREEN,
  BLUE,
  ALPHA
};

#define FOR_EACH_PIXEL(frame, x, y) \
  for (gint y = 0; (y) < (frame)->info.height; (y)++) \
    for (gint x = 0; (x) < (frame)->info.width; (x)++)

#define FOR_EACH_SAMPLE(frame, c, x, y) \
  for (guint c = 0; (c) < GST_VIDEO_INFO_N_COMPONENTS (&(frame)->info); (c)++) \
    for (gint y = 0; (y) < GST_VIDEO_INFO_COMP_HEIGHT (&(frame)->info, c); \
         (y)++) \
      for (gint x = 0; (x) < GST_VIDEO_INFO_COMP_WIDTH (&(frame)->info, c); \
           (x)++)

Frame *frame_new (GstVideoFormat format, gint width, gint height);
Frame *frame_new_solid (gint width, gint height, guint32 argb);
/* Random codes in every channel, alpha included. */
Frame *frame_new_random (
    GstVideoFormat format, gint width, gint height, guint32 seed);
Frame *frame_new_opaque (gint width, gint height, guint32 seed);
Frame *frame_from_sample (GstSample *sample);
GstBuffer *frame_to_buffer (const Frame *frame);
void frame_free (gpointer frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Frame, frame_free)

guint8 *frame_component (const Frame *frame, guint component, gint x, gint y);
/* Get and set one sample of a YUV format, or of 8-bit or 16-bit RGB. x and y
 * are in the component's own, possibly subsampled, coordinates. */
gint frame_code (const Frame *frame, guint component, gint x, gint y);
void frame_set_code (Frame *frame, guint component, gint x, gint y, gint code);
/* Every sample of component c has the value codes[c]. */
Frame *frame_new_flat (GstVideoFormat format, gint width, gint height,
    const gchar *colorimetry, const gint codes[]);

gint frame_max_difference (const Frame *a, const Frame *b);

/* The functions below take only RGBA frames. */
guint8 *frame_at (const Frame *frame, gint x, gint y);
guint32 frame_argb (const Frame *frame, gint x, gint y);
/* Compares premultiplied channels, so the color of transparent pixels does not
 * count. */
gdouble frame_mean_difference (const Frame *a, const Frame *b);
/* 0 for an opaque frame, and 1 for a fully transparent one. */
gdouble frame_mean_transparency (const Frame *frame);
