/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Errors, warnings and progress, which all go to standard error. Any thread may
 * call these. A subject is the file or option that the text is about, or
 * NULL. */

#pragma once

#include <stdlib.h>

#include <glib.h>

/* Only a terminal shows a status or a result. */
typedef enum
{
  REPORT_STATUS, /* the next line replaces it */
  REPORT_RESULT,
  REPORT_WARNING, /* the same text is printed only once */
  REPORT_ERROR,
} ReportType;

void report (ReportType type, const gchar *subject, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);

#define warn(...) report (REPORT_WARNING, __VA_ARGS__)
/* These end the program at once. What must be undone is at_quick_exit(). */
#define fail(...) (report (REPORT_ERROR, __VA_ARGS__), quick_exit (1))
#define fail_usage(...) (report (REPORT_ERROR, __VA_ARGS__), quick_exit (2))

/* Call it after each frame, from one thread. */
void show_progress (gint64 n_done, gint64 n_frames);

/* A callback for FFmpeg's log, which prints nothing. */
void keep_av_error (gpointer object, gint level, const gchar *format,
    va_list args) G_GNUC_PRINTF (3, 0);
/* Describes an error code, with the last error that this thread logged. */
gchar *describe_av_error (gint code);

/* Each returns its argument, unless that is an error code or NULL. */
gint check_av (gint result, const gchar *subject);
gpointer check_memory (gpointer allocated);
