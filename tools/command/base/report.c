/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <libavutil/error.h>
#include <libavutil/log.h>

#define ERASE_LINE "\r\033[K"

static GMutex lock;
static gboolean has_status;
static _Thread_local gchar last_av_error[256];

/* Bytes go out as they came, whatever the locale, but a file's name must not
 * steer the terminal. */
G_GNUC_PRINTF (2, 0)
static gchar *
format_line (const gchar *subject, const gchar *format, va_list args)
{
  GString *text = g_string_new (NULL);

  if (subject)
    g_string_append_printf (text, "%s: ", subject);
  g_string_append_vprintf (text, format, args);
  for (gchar *c = text->str; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = '?';
  return g_string_free (text, FALSE);
}

/* Hold the lock. */
static void
print (gboolean is_status, const gchar *line)
{
  (void) fprintf (stderr, is_status ? "%s%s" : "%sgst-dissolve: %s\n",
      has_status ? ERASE_LINE : "", line);
  has_status = is_status;
}

/* The lock stays held, so the errors that follow from this one go unsaid. */
void
fail_with (gint status, const gchar *subject, const gchar *format, ...)
{
  va_list args;

  g_mutex_lock (&lock);
  va_start (args, format);
  print (FALSE, format_line (subject, format, args));
  va_end (args);
  quick_exit (status);
}

void
warn (const gchar *subject, const gchar *format, ...)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  static GHashTable *printed;
  va_list args;

  va_start (args, format);
  gchar *line = format_line (subject, format, args);
  va_end (args);
  if (!printed)
    printed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add (printed, line))
    print (FALSE, line);
}

void
show_status (const gchar *format, ...)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  va_list args;

  va_start (args, format);
  g_autofree gchar *line = format_line (NULL, format, args);
  va_end (args);
  if (isatty (STDERR_FILENO))
    print (TRUE, line);
}

void
keep_status (void)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (has_status)
    (void) fputc ('\n', stderr);
  has_status = FALSE;
}

G_GNUC_PRINTF (3, 0)
static void
keep_error (gpointer object, gint level, const gchar *format, va_list args)
{
  /* The higher bits are a color. */
  if ((level & 0xff) <= AV_LOG_ERROR)
    g_vsnprintf (last_av_error, sizeof last_av_error, format, args);
}

void
capture_av_log (void)
{
  av_log_set_callback (keep_error);
}

gchar *
describe_av_error (gint code)
{
  return *g_strstrip (last_av_error)
      ? g_strdup_printf ("%s (%s)", av_err2str (code), last_av_error)
      : g_strdup (av_err2str (code));
}

gint
check_av (gint result, const gchar *subject)
{
  if (result < 0)
    fail (subject, "%s", describe_av_error (result));
  *last_av_error = '\0';
  return result;
}

gpointer
check_memory (gpointer allocated)
{
  if (!allocated)
    fail (NULL, "there is not enough memory");
  return allocated;
}
