/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tiff-stream.h"

#include "base/error.h"

static tmsize_t
read_bytes (thandle_t data, void *bytes, tmsize_t size)
{
  DissolveTiffStream *self = data;
  const tmsize_t length = (tmsize_t) fread (bytes, 1, size, self->stream);

  self->is_truncated |= length < size;
  return length;
}

static tmsize_t
write_nothing (thandle_t data, void *bytes, tmsize_t size)
{
  return 0;
}

static toff_t
seek (thandle_t data, toff_t offset, int whence)
{
  const DissolveTiffStream *self = data;

  return fseek (self->stream, (glong) offset, whence) == 0
      ? (toff_t) ftell (self->stream)
      : (toff_t) -1;
}

static int
leave_open (thandle_t data)
{
  return 0;
}

static toff_t
get_size (thandle_t data)
{
  const toff_t position = seek (data, 0, SEEK_CUR);
  const toff_t size = seek (data, 0, SEEK_END);

  seek (data, position, SEEK_SET);
  return size;
}

G_GNUC_PRINTF (4, 0)
static int
keep_first_message (TIFF *tiff, void *message, const char *module,
    const char *format, va_list arguments)
{
  gchar **text = message;

  if (text && !*text)
    *text = g_strdup_vprintf (format, arguments);
  return TRUE;
}

void
dissolve_tiff_stream_open (DissolveTiffStream *self, FILE *stream)
{
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  *self = (DissolveTiffStream){ .stream = stream };
  TIFFOpenOptionsSetMaxSingleMemAlloc (options, DISSOLVE_TIFF_MAX_BLOCK_SIZE);
  TIFFOpenOptionsSetErrorHandlerExtR (
      options, keep_first_message, &self->message);
  TIFFOpenOptionsSetWarningHandlerExtR (options, keep_first_message, NULL);
  self->tiff = TIFFClientOpenExt ("TIFF", "rm", self, read_bytes, write_nothing,
      seek, leave_open, get_size, NULL, NULL, options);
  TIFFOpenOptionsFree (options);
  /* An error that libtiff recovered from does not explain a later failure. */
  if (self->tiff)
    g_clear_pointer (&self->message, g_free);
}

void
dissolve_tiff_stream_clear (DissolveTiffStream *self)
{
  g_clear_pointer (&self->tiff, TIFFClose);
  g_clear_pointer (&self->message, g_free);
}

gboolean
dissolve_tiff_stream_fail (const DissolveTiffStream *self, GError **error)
{
  if (self->is_truncated)
    g_set_error (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, "the file is truncated");
  else
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "libtiff cannot read it (%s)",
        self->message ? self->message : "it is damaged");
  return FALSE;
}
