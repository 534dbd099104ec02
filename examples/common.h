/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the examples share: reading and writing files, and showing progress. */

#pragma once

#include <gst/gst.h>

/* Ends the program, and removes an output file that it has begun. */
G_NORETURN void fail (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Never put a user's text in a description: set it as a property instead. */
GstElement *parse_pipeline (const gchar *description);
/* A borrowed reference. */
GstElement *child (GstElement *pipeline, const gchar *name);

typedef struct
{
  gchar *uri;
  GstClockTime duration;
  gboolean has_audio;
} Clip;

Clip inspect_clip (const gchar *path);

/* These follow a uridecodebin, and give upright video in GL memory, or sound.
 */
#define DECODED_VIDEO \
  "video/x-raw ! queue ! videoconvert ! videoflip video-direction=auto ! " \
  "taginject tags=image-orientation=rotate-0 ! videoconvert ! glupload"
#define DECODED_AUDIO "audio/x-raw ! queue ! audioconvert ! audioresample"

/* Describes a sink for raw video named "video_out", and one for sound named
 * "audio_out", which write the kind of file that the path's extension names. */
gchar *describe_output (const gchar *path, gboolean has_audio);

/* Returns the path to write to. The file takes its own name once it is whole,
 * so a failure loses nothing. It must not be one of the inputs. */
const gchar *begin_output (
    const gchar *path, const gchar *input, const gchar *other_input);

/* Plays to the end or to Ctrl-C, and frees the pipeline. Shows progress if it
 * is given a duration. */
void run_pipeline (GstElement *pipeline, GstClockTime duration);
