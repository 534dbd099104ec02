/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* All that the command says, which goes to standard error. Any thread may call
 * these. A subject is the file or option that the text is about, or NULL. */

#pragma once

#include <gst/gst.h>

/* These end the program at once. What must be undone is at_quick_exit(). */
G_NORETURN void fail_with (gint status, const gchar *subject,
    const gchar *format, ...) G_GNUC_PRINTF (3, 4);
#define fail(...) fail_with (1, __VA_ARGS__)
#define fail_usage(...) fail_with (2, __VA_ARGS__)

void warn (const gchar *subject, const gchar *format, ...) G_GNUC_PRINTF (2, 3);

/* Replaces the last status line. Only a terminal shows it. */
void show_status (const gchar *format, ...) G_GNUC_PRINTF (1, 2);
void keep_status (void);

/* Makes a file the subject of what the element and its children post. */
void set_subject (GstElement *element, const gchar *path);
/* Fails at an error, and passes on the first warning about each subject. */
void report_message (GstMessage *message);
/* For a pipeline whose bus nobody reads, but for its EOS. */
void report_errors_of (GstElement *pipeline, gboolean with_warnings);
