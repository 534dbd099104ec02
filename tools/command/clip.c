/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clip.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "cut-short.h"
#include "movie.h"
#include "mp4.h"
#include "picture.h"
#include "report.h"

#define HEAD_SIZE 256
#define BRAND_OFFSET 8

/* Their readers give only the first frame. */
static gboolean
is_animated_png_or_webp (const gchar head[HEAD_SIZE])
{
  return (g_str_has_prefix (head, "\x89PNG") &&
             memmem (head, HEAD_SIZE, "acTL", 4)) ||
      (g_str_has_prefix (head + BRAND_OFFSET, "WEBPVP8X") &&
          memmem (head, HEAD_SIZE, "ANIM", 4));
}

/* It would pass for an MP4 with no tracks. */
static gboolean
is_heif_photo (const gchar head[HEAD_SIZE])
{
  return g_str_has_prefix (head + BRAND_OFFSET, "hei") ||
      g_str_has_prefix (head + BRAND_OFFSET, "mif1") ||
      g_str_has_prefix (head + BRAND_OFFSET, "avif");
}

static GMappedFile *
open_file (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    fail (path, "%s", g_strerror (errno));
  if (S_ISDIR (status.st_mode))
    fail (path, "it is a folder");
  if (!S_ISREG (status.st_mode))
    fail (path, "it is not a regular file, and an input is read several times");
  if (status.st_size == 0)
    fail (path, "the file is empty");

  GMappedFile *file = g_mapped_file_new (path, FALSE, &error);
  if (!file)
    fail (path, "%s", error->message);
  return file;
}

static Clip
inspect (const gchar *path, gboolean is_muted)
{
  Clip clip = { .path = path, .is_muted = is_muted };
  g_autoptr (GMappedFile) file = open_file (path);
  const guint8 *bytes = (const guint8 *) g_mapped_file_get_contents (file);
  const gsize size = g_mapped_file_get_length (file);
  gchar head[HEAD_SIZE] = "";

  memcpy (head, bytes, MIN (size, HEAD_SIZE - 1));
  if (is_cut_short (bytes, size))
    fail (path, "the file is cut short, as by a copy that did not finish");
  clip.is_picture = picture_inspect (&clip);
  if (!clip.is_picture && is_heif_photo (head))
    fail (path, "HEIC and AVIF need gdk-pixbuf's loader (heif-gdk-pixbuf)");
  if (!clip.is_picture)
    movie_inspect (&clip);
  if (is_animated_png_or_webp (head))
    warn (path, "only its first frame is used; convert it to a video or a GIF");
  if (!is_muted && !clip.channels && mp4_has_sound (bytes, size))
    warn (path, "its sound is left out, as GStreamer skips so short a track");
  return clip;
}

Clip
clip_inspect (const gchar *path)
{
  return inspect (path, FALSE);
}

Clip
clip_inspect_muted (const gchar *path)
{
  return inspect (path, TRUE);
}
