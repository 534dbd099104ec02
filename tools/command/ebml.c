/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "ebml.h"

#include <string.h>

#include "big-endian.h"

#define NUMBER_SIZE 8
#define EIGHT_BYTE_SIZE (G_GUINT64_CONSTANT (1) << 56)

guint
ebml_open (GByteArray *bytes, guint32 id)
{
  ebml_head (bytes, id, 0);
  return bytes->len;
}

void
ebml_close (GByteArray *bytes, guint mark)
{
  write_big_endian (bytes->data + mark - NUMBER_SIZE, 8,
      EIGHT_BYTE_SIZE | (bytes->len - mark));
}

void
ebml_head (GByteArray *bytes, guint32 id, guint64 size)
{
  const guint id_size = (g_bit_storage (id) + 7) / 8;
  guint8 head[sizeof id + NUMBER_SIZE];

  write_big_endian (head, 4, id);
  write_big_endian (head + sizeof id, 8, EIGHT_BYTE_SIZE | size);
  g_byte_array_append (
      bytes, head + sizeof id - id_size, id_size + NUMBER_SIZE);
}

void
ebml_data (GByteArray *bytes, guint32 id, gconstpointer data, gsize size)
{
  ebml_head (bytes, id, size);
  g_byte_array_append (bytes, data, size);
}

void
ebml_text (GByteArray *bytes, guint32 id, const gchar *text)
{
  ebml_data (bytes, id, text, strlen (text));
}

void
ebml_uint (GByteArray *bytes, guint32 id, guint64 value)
{
  const guint64 big_endian = GUINT64_TO_BE (value);

  ebml_data (bytes, id, &big_endian, sizeof big_endian);
}

void
ebml_float (GByteArray *bytes, guint32 id, gdouble value)
{
  guint64 bits = 0;

  memcpy (&bits, &value, sizeof bits);
  ebml_uint (bytes, id, bits);
}
