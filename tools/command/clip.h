/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

/* What is known of an input before anything plays. */
typedef struct
{
  const gchar *path;
  gboolean is_picture; /* read by gdk-pixbuf: a still or a GIF */

  GstVideoInfo video; /* as it is stored; its rate is 0 if it has none */
  gboolean is_sideways;
  gboolean has_alpha;
  GstClockTime origin; /* running time of its first frame */
  GstClockTime length; /* GST_CLOCK_TIME_NONE for a still */

  /* Of a movie's packets, in running time. */
  GstClockTime last_frame, longest_step;
  gboolean is_timed_by_count; /* they are evenly spaced, and few have a time */

  gboolean is_muted; /* any sound that it has is ignored */
  gint channels; /* 0 if it has no sound */
  gboolean has_unplaced_channels;
} Clip;

/* Reads the file through, and fails if it cannot be used. */
Clip clip_inspect (const gchar *path);
/* The same, for a file of which only the picture is wanted. */
Clip clip_inspect_muted (const gchar *path);
