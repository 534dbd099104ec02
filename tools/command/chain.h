/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Building pipelines. No text of the user's goes through a launch line. */

#pragma once

#include <gst/gst.h>

/* Makes an element with those properties in the bin, and links `after` to it
 * unless that is NULL. Gives a borrowed reference. */
GstElement *chain_add (GstElement *bin, GstElement *after, const gchar *factory,
    ...) G_GNUC_NULL_TERMINATED;
/* The same for an element that is made already. */
GstElement *chain_append (
    GstElement *bin, GstElement *after, GstElement *element);
GstElement *chain_add_frame_queue (GstElement *bin, GstElement *after);
void chain_link (GstElement *from, GstElement *to);

/* Of the element's first source or sink pad. */
void chain_probe_output (
    GstElement *element, GstPadProbeCallback on_buffer, gpointer data);
void chain_probe_input (
    GstElement *element, GstPadProbeCallback on_buffer, gpointer data);

/* Stops a pipeline and frees it. */
void chain_close (GstElement *pipeline);
