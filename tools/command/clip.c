/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clip.h"

#include <errno.h>

#include <glib/gstdio.h>

#include "cut-short.h"
#include "movie.h"
#include "picture.h"
#include "report.h"

static void
check_file (const gchar *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    fail (path, "%s", g_strerror (errno));
  if (S_ISDIR (status.st_mode))
    fail (path, "it is a folder");
  if (!S_ISREG (status.st_mode))
    fail (path, "it is not a regular file, and an input is read several times");
  if (status.st_size == 0)
    fail (path, "the file is empty");

  FILE *stream = g_fopen (path, "rbe");
  if (!stream)
    fail (path, "%s", g_strerror (errno));
  if (is_cut_short (stream, status.st_size))
    fail (path, "the file is cut short, as by a copy that did not finish");
  (void) fclose (stream);
}

Clip
clip_inspect (const gchar *path)
{
  Clip clip = { .path = path };

  check_file (path);
  clip.is_picture = picture_inspect (&clip);
  if (!clip.is_picture)
    movie_inspect (&clip);
  return clip;
}
