/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the examples share: writing a file, and showing progress. */

#pragma once

#include <gst/gst.h>

/* Ends the program, and removes an output file that it has begun. */
G_NORETURN void fail (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Never put a user's text in a description: set it as a property instead. */
GstElement *parse_pipeline (const gchar *description);
/* A borrowed reference. */
GstElement *child (GstElement *pipeline, const gchar *name);

/* Describes a sink for raw video named "video_out", which writes the kind of
 * file that the path's extension names. */
gchar *describe_output (const gchar *path);

/* Returns the path to write to. The file takes its own name once it is whole,
 * so a failure loses nothing. It must not be the input, if there is one. */
const gchar *begin_output (const gchar *path, const gchar *input);

/* Plays to the end or to Ctrl-C, and frees the pipeline. Shows progress if it
 * is given a duration. */
void run_pipeline (GstElement *pipeline, GstClockTime duration);
