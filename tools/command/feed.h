/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "clip.h"

/* A bin with a pad "src" that gives the clip's frames in GL memory, for an
 * output like `drawn`. */
GstElement *feed_new (const Clip *clip, const GstVideoInfo *drawn);
/* Adds only what gives those frames in plain memory, and returns its last
 * element. */
GstElement *feed_add_frames (
    GstElement *bin, const Clip *clip, const GstVideoInfo *drawn);

/* Adds a feed to the pipeline of a transition's pad, links it and starts it. */
void feed_plug (GstElement *feed, GstPad *input);
/* Stops it, releases that pad, and frees it. */
void feed_unplug (GstElement *feed);
