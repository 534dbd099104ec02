/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Errors, warnings and progress, which all go to standard error. Any thread may
 * call these. A subject is the file or option that the text is about, or
 * NULL. */

#pragma once

#include <glib.h>

/* These end the program at once. What must be undone is at_quick_exit(). */
G_NORETURN void fail_with (gint status, const gchar *subject,
    const gchar *format, ...) G_GNUC_PRINTF (3, 4);
#define fail(...) fail_with (1, __VA_ARGS__)
#define fail_usage(...) fail_with (2, __VA_ARGS__)

/* The same text is printed only once. */
void warn (const gchar *subject, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Replaces the last status line. Only a terminal shows it. */
void show_status (const gchar *format, ...) G_GNUC_PRINTF (1, 2);
void keep_status (void);

/* Silences FFmpeg's log. */
void capture_av_log (void);
/* Describes an error code, with the last error that this thread logged. */
gchar *describe_av_error (gint code);

/* Each returns its argument, unless that is an error code or NULL. */
gint check_av (gint result, const gchar *subject);
gpointer check_memory (gpointer allocated);
