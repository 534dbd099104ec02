/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

#include <errno.h>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <libavutil/avstring.h>
#include <libavutil/intreadwrite.h>

#define HEAD_SIZE 4096
#define BRAND_OFFSET 8
#define ASF_SIZE_OFFSET 40

/* gdk-pixbuf would give only the first frame, or drop the color profile. */
#define FFMPEG_IMAGES "apng,gif,webp_pipe"

/* FFmpeg hides the length of a WMV whose size is wrong. */
static gboolean
is_truncated_asf (const gchar head[HEAD_SIZE], goffset size)
{
  static const gchar file_properties[] =
      "\xa1\xdc\xab\x8c\x47\xa9\xcf\x11\x8e\xe4\x00\xc0\x0c\x20\x53\x65";
  const gchar *found = memmem (head, HEAD_SIZE - ASF_SIZE_OFFSET - 8,
      file_properties, sizeof file_properties - 1);

  /* It may lack 5%, as the index at its end is not needed. */
  return found && AV_RL64 (found + ASF_SIZE_OFFSET) / 20 * 19 > (guint64) size;
}

static void
read_head (const gchar *path, gchar head[HEAD_SIZE])
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    fail (path, "%s", g_strerror (errno));
  if (S_ISDIR (status.st_mode))
    fail (path, "it is a folder");
  if (!S_ISREG (status.st_mode))
    fail (path, "it is not a regular file, and an input is read several times");

  FILE *file = g_fopen (path, "rb");
  if (!file)
    fail (path, "%s", g_strerror (errno));
  if (fread (head, 1, HEAD_SIZE - 1, file) == 0)
    fail (path, "%s", ferror (file) ? g_strerror (errno) : "the file is empty");
  if (dissolve_is_truncated (file) || is_truncated_asf (head, status.st_size))
    fail (path, CUT_SHORT);
  (void) fclose (file);
}

/* FFmpeg would give one tile of it, or drop its alpha. */
static gboolean
is_heif_photo (const gchar head[HEAD_SIZE])
{
  return g_str_has_prefix (head + BRAND_OFFSET, "hei") ||
      g_str_has_prefix (head + BRAND_OFFSET, "mif1") ||
      g_str_has_prefix (head + BRAND_OFFSET, "avif");
}

SourceType
source_identify (const gchar *path)
{
  gchar head[HEAD_SIZE] = "";

  read_head (path, head);
  if (strstr (head, "<ges "))
    fail (path, "it is a GES project; docs/ges.md says how to render one");
  if (strstr (head, "#EXTM3U"))
    fail (path, "it is a playlist; give the files themselves");
  if (webp_is_animated (head, HEAD_SIZE))
    return SOURCE_ANIMATED_WEBP;

  const AVInputFormat *format = demuxer_probe (path);

  /* Only its name tells Motion JPEG from a photo with more images attached. */
  if (av_match_ext (path, "mjpeg,mjpg"))
    return SOURCE_VIDEO;
  /* gdk-pixbuf may or may not turn a PNG, and FFmpeg never does. */
  if (format &&
      (av_match_name (format->name, FFMPEG_IMAGES) ||
          exif_find_orientation (path) > 1))
    return SOURCE_FFMPEG_IMAGE;
  if (gdk_pixbuf_get_file_info (path, NULL, NULL))
    return SOURCE_PIXBUF_IMAGE;
  if (is_heif_photo (head))
    fail (path, "HEIC and AVIF need gdk-pixbuf's loader (heif-gdk-pixbuf)");
  return format && g_str_has_suffix (format->name, "_pipe")
      ? SOURCE_FFMPEG_IMAGE
      : SOURCE_VIDEO;
}
