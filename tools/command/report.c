/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

#define SUBJECT_KEY "subject"
#define WARNED_KEY "has-warned"

static GMutex lock;
static gboolean has_status;

/* Bytes go out as they came, whatever the locale, but a file's name must not
 * steer the terminal. Hold the lock. */
G_GNUC_PRINTF (3, 0)
static void
print (
    gboolean is_status, const gchar *subject, const gchar *format, va_list args)
{
  g_autoptr (GString) text = g_string_new (is_status ? "" : "gst-dissolve: ");

  if (subject)
    g_string_append_printf (text, "%s: ", subject);
  g_string_append_vprintf (text, format, args);
  for (gchar *c = text->str; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = '?';
  (void) fprintf (stderr, "%s%s%s", has_status ? ERASE_LINE : "", text->str,
      is_status ? "" : "\n");
  has_status = is_status;
}

/* The lock stays held, so the errors that follow from this one go unsaid. */
void
fail_with (gint status, const gchar *subject, const gchar *format, ...)
{
  va_list args;

  g_mutex_lock (&lock);
  va_start (args, format);
  print (FALSE, subject, format, args);
  va_end (args);
  quick_exit (status);
}

void
warn (const gchar *subject, const gchar *format, ...)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  va_list args;

  va_start (args, format);
  print (FALSE, subject, format, args);
  va_end (args);
}

void
show_status (const gchar *format, ...)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  va_list args;

  va_start (args, format);
  if (isatty (STDERR_FILENO))
    print (TRUE, NULL, format, args);
  va_end (args);
}

void
keep_status (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (has_status)
    (void) fputc ('\n', stderr);
  has_status = FALSE;
}

void
set_subject (GstElement *element, const gchar *path)
{
  g_object_set_data_full (
      G_OBJECT (element), SUBJECT_KEY, g_strdup (path), g_free);
}

/* The nearest that has a subject, or else the topmost. */
static GstObject *
find_owner (GstObject *source)
{
  GstObject *owner = gst_object_ref (source), *parent;

  while (!g_object_get_data (G_OBJECT (owner), SUBJECT_KEY) &&
      (parent = gst_object_get_parent (owner))) {
    gst_object_unref (owner);
    owner = parent;
  }
  return owner;
}

/* GStreamer often keeps the cause for the last line of the debug text. */
static const gchar *
find_detail (gchar *debug)
{
  const gchar *last_line = debug ? strrchr (g_strchomp (debug), '\n') : NULL;

  return last_line ? last_line + 1 : NULL;
}

void
report_message (GstMessage *message)
{
  const gboolean is_error = GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR;
  g_autoptr (GError) error = NULL;
  g_autofree gchar *debug = NULL;

  if (is_error)
    gst_message_parse_error (message, &error, &debug);
  else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING)
    gst_message_parse_warning (message, &error, &debug);
  else
    return;

  g_autoptr (GstObject) owner = find_owner (GST_MESSAGE_SRC (message));
  const gchar *subject = g_object_get_data (G_OBJECT (owner), SUBJECT_KEY);
  const gchar *detail = find_detail (debug);
  g_autofree gchar *text = detail
      ? g_strdup_printf ("%s (%s)", error->message, detail)
      : g_strdup (error->message);

  if (g_error_matches (
          error, GST_STREAM_ERROR, GST_STREAM_ERROR_TYPE_NOT_FOUND))
    fail (subject, "it is no video or picture of a kind that can be read here");
  if (is_error)
    fail (subject, "%s", text);
  /* The check of the inputs has named the tracks that have no decoder. */
  if (!g_error_matches (
          error, GST_STREAM_ERROR, GST_STREAM_ERROR_CODEC_NOT_FOUND) &&
      g_object_replace_data (
          G_OBJECT (owner), WARNED_KEY, NULL, owner, NULL, NULL))
    warn (subject, "%s", text);
}

static GstBusSyncReply
report_at_once (GstBus *bus, GstMessage *message, gpointer with_warnings)
{
  if (with_warnings || GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    report_message (message);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    return GST_BUS_PASS;
  gst_message_unref (message);
  return GST_BUS_DROP;
}

void
report_errors_of (GstElement *pipeline, gboolean with_warnings)
{
  gst_bus_set_sync_handler (GST_ELEMENT_BUS (pipeline), report_at_once,
      GINT_TO_POINTER (with_warnings), NULL);
}
