/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where the picture and the sound go: into a file, or to a window. */

#pragma once

#include "target.h"

/* The name of the window's sink in the pipeline. */
#define WINDOW_NAME "window"

typedef struct
{
  GstElement *picture; /* takes GL memory */
  GstElement *sound; /* NULL if the target has none */
  gint priming; /* samples by which the sound will be late */
} Sinks;

Sinks sinks_add_window (GstElement *pipeline, const Target *target);
Sinks sinks_add_file (
    GstElement *pipeline, const Target *target, const gchar *path, gint file);
