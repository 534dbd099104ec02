/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mp4.h"

#include <string.h>

#include "big-endian.h"

#define HEADER_SIZE 8
#define LONG_HEADER_SIZE 16
#define HANDLER_TYPE_OFFSET 8

typedef struct
{
  const guint8 *at, *end;
} Span;

typedef struct
{
  const guint8 *type;
  Span content;
  gboolean is_cut_short;
} Box;

static gboolean
take_box (Span *span, Box *box)
{
  const gsize left = span->end - span->at;

  if (left < HEADER_SIZE)
    return FALSE;

  guint64 size = read_big_endian (span->at, 4);
  const gsize header = size == 1 ? LONG_HEADER_SIZE : HEADER_SIZE;
  if (size == 1 && left >= header)
    size = read_big_endian (span->at + HEADER_SIZE, 8);
  if (size < header)
    return FALSE;

  *box = (Box){ span->at + 4,
    { span->at + header, span->at + MIN (size, left) }, size > left };
  span->at = box->content.end;
  return TRUE;
}

static gboolean
has_type (const Box *box, const gchar *type)
{
  return memcmp (box->type, type, 4) == 0;
}

/* The content of the next box of that type. It is empty if there is none. */
static Span
find_box (Span *span, const gchar *type)
{
  for (Box box; take_box (span, &box);)
    if (has_type (&box, type))
      return box.content;
  return (Span){ span->end, span->end };
}

/* Phones append data that is no box, so only a box of media counts. */
gboolean
mp4_is_cut_short (const guint8 *file, gsize size)
{
  Span span = { file, file + size };

  for (Box box; take_box (&span, &box);)
    if (box.is_cut_short)
      return has_type (&box, "mdat") || has_type (&box, "moov") ||
          has_type (&box, "moof");
  return FALSE;
}

gboolean
mp4_has_sound (const guint8 *file, gsize size)
{
  Span movie = find_box (&(Span){ file, file + size }, "moov"), track;

  while (track = find_box (&movie, "trak"), track.at < track.end) {
    Span media = find_box (&track, "mdia");
    const Span handler = find_box (&media, "hdlr");

    if (handler.end - handler.at >= HANDLER_TYPE_OFFSET + 4 &&
        memcmp (handler.at + HANDLER_TYPE_OFFSET, "soun", 4) == 0)
      return TRUE;
  }
  return FALSE;
}
