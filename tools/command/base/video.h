/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The format of video frames, and converting them on the CPU. */

#pragma once

#include "dissolve.h"
#include "filter.h"

/* The largest texture that GPUs commonly take. */
#define MAX_SIDE 16384
#define MAX_CLIP_SECONDS 86400

typedef struct
{
  gint width, height;
  enum AVPixelFormat pixels;
  AVRational pixel_aspect;
  enum AVColorPrimaries primaries;
  enum AVColorTransferCharacteristic transfer;
  enum AVColorSpace matrix;
  gboolean is_full_range;
  enum AVChromaLocation chroma_location;
} VideoFormat;

VideoFormat video_format_of (const AVFrame *frame);
/* The same colors in other pixels. */
VideoFormat video_format_with (VideoFormat format, enum AVPixelFormat pixels);
/* RGBA with enough bits for the format. */
VideoFormat video_format_with_rgba (VideoFormat format);
/* Swaps the sides, if the orientation does. */
VideoFormat video_format_orient (
    VideoFormat format, DissolveOrientation orientation);

gboolean video_format_is_rgb (const VideoFormat *format);
gboolean video_format_is_deep (const VideoFormat *format);
gboolean video_format_has_alpha (const VideoFormat *format);
gboolean video_format_is_hdr (const VideoFormat *format);
/* Its matrix, or what players assume if it states none. */
enum AVColorSpace video_format_get_matrix (const VideoFormat *format);

/* For the core. The result has no pixel format and no planes. */
DissolveFrame video_format_describe (const VideoFormat *format);
DissolveColorSpace video_format_get_color_space (const VideoFormat *format);

/* Its pixels are not initialized. */
AVFrame *video_frame_new (const VideoFormat *format);
/* Replaces all of the frame's metadata. */
void video_frame_tag (AVFrame *frame, const VideoFormat *format);

static inline guint8 *
video_frame_row (const AVFrame *frame, gint plane, gint y)
{
  return frame->data[plane] + (gssize) y * frame->linesize[plane];
}

/* Replaces the frame with one in another size, pixel format, matrix or range.
 * The primaries and the transfer function are only relabeled. */
void video_convert (Filter *filter, AVFrame **frame, VideoFormat to);
