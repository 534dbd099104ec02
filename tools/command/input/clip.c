/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clip.h"

#include "base/report.h"
#include "image.h"
#include "measure.h"

/* A lossy codec may take this much off an opaque pixel's alpha. */
#define ALPHA_NOISE 2

/* From the frame, or else from its container. */
static gconstpointer
find_side_data (const Source *source, const AVFrame *frame,
    enum AVFrameSideDataType in_frame, enum AVPacketSideDataType in_stream)
{
  const AVFrameSideData *found = av_frame_get_side_data (frame, in_frame);

  if (found)
    return found->data;
  return source->decoder
      ? stream_get_side_data (source->decoder->stream, in_stream)
      : NULL;
}

static DissolveOrientation
find_orientation (const Source *source, const AVFrame *frame)
{
  enum
  {
    X = DISSOLVE_ORIENT_FLIP_X,
    Y = DISSOLVE_ORIENT_FLIP_Y,
    T = DISSOLVE_ORIENT_TRANSPOSE,
  };
  static const DissolveOrientation by_exif[] = { 0, 0, X, X | Y, Y, T, T | X,
    T | X | Y, T | Y };
  const gint32 *m = find_side_data (
      source, frame, AV_FRAME_DATA_DISPLAYMATRIX, AV_PKT_DATA_DISPLAYMATRIX);
  const AVDictionaryEntry *exif =
      av_dict_get (frame->metadata, "Orientation", NULL, 0);

  /* The matrix takes (x, y) to (m0 x + m3 y, m1 x + m4 y). */
  if (m && ABS ((gint64) m[1]) > ABS ((gint64) m[0]))
    return T | (m[3] < 0 ? X : 0) | (m[1] < 0 ? Y : 0);
  if (m)
    return (m[0] < 0 ? X : 0) | (m[4] < 0 ? Y : 0);

  const guint64 code = exif ? g_ascii_strtoull (exif->value, NULL, 10) : 0;
  return code < G_N_ELEMENTS (by_exif) ? by_exif[code] : 0;
}

static HdrMetadata
find_hdr_metadata (const Source *source, const AVFrame *frame)
{
  const AVMasteringDisplayMetadata *mastering =
      find_side_data (source, frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
          AV_PKT_DATA_MASTERING_DISPLAY_METADATA);
  const AVContentLightMetadata *light = find_side_data (source, frame,
      AV_FRAME_DATA_CONTENT_LIGHT_LEVEL, AV_PKT_DATA_CONTENT_LIGHT_LEVEL);
  HdrMetadata hdr = { 0 };

  if (mastering)
    hdr.mastering = *mastering;
  if (light)
    hdr.light = *light;
  return hdr;
}

Clip
clip_inspect (const gchar *path, gboolean wants_audio)
{
  Clip clip = { path, source_identify (path), .frame_rate = { 0, 1 } };
  g_auto (Source) source = source_open (path, clip.type, 0, 0);
  AVFrame *frame = source_read (&source);
  const gboolean is_interlaced = frame_is_interlaced (frame);
  guint n_frames = 0;

  image_check_size (path, frame->width, frame->height);
  clip.video = video_format_of (frame);
  clip.orientation = find_orientation (&source, frame);
  clip.hdr = find_hdr_metadata (&source, frame);
  clip.origin = frame->pts;
  frame_free (frame);

  if (source.decoder)
    measure_clip (&clip, is_interlaced, wants_audio);
  for (; source.webp && (frame = source_read (&source)); frame_free (frame))
    n_frames++;
  if (n_frames > 0)
    clip.length = webp_get_time (source.webp);
  if (clip.length > MAX_CLIP_SECONDS * SECOND)
    fail (path, "it is longer than 24 hours");
  return clip;
}

static gboolean
has_transparent_pixel (const AVFrame *rgba)
{
  for (gint y = 0; y < rgba->height; y++) {
    const guint8 *row = video_frame_row (rgba, 0, y);

    for (gint x = 0; x < rgba->width; x++)
      if (row[4 * x + 3] < G_MAXUINT8 - ALPHA_NOISE)
        return TRUE;
  }
  return FALSE;
}

gboolean
clip_is_transparent (const Clip *clip)
{
  if (!video_format_has_alpha (&clip->video))
    return FALSE;

  const VideoFormat rgba = video_format_with (clip->video, AV_PIX_FMT_RGBA);
  g_auto (Source) source = source_open (clip->path, clip->type, 0, 0);
  g_auto (Filter) filter = { 0 };
  gboolean is_transparent = FALSE;

  for (AVFrame *frame; !is_transparent && (frame = source_read (&source));
       frame_free (frame)) {
    video_convert (&filter, &frame, &rgba);
    is_transparent = has_transparent_pixel (frame);
  }
  return is_transparent;
}
