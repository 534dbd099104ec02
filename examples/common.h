/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the examples share: writing a file, and showing progress. */

#pragma once

#include <gst/gst.h>

/* Prints the message, removes any unfinished output file, and exits. */
G_NORETURN void fail (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Never put a user's text in a description: set it as a property instead. */
GstElement *parse_pipeline (const gchar *description);
/* Returns a borrowed reference to the element with that name. */
GstElement *child (GstElement *pipeline, const gchar *name);

/* Returns the launch line of a raw video sink named "video_out". The path's
 * extension selects the container and the codec. */
gchar *describe_output (const gchar *path);

/* Returns a temporary path to write to. run_pipeline() renames the file to
 * `path` when it is complete, so a failure leaves an existing file intact. */
const gchar *begin_output (const gchar *path);

/* Plays until EOS or Ctrl-C, then frees the pipeline. Prints its progress. */
void run_pipeline (GstElement *pipeline, GstClockTime duration);
