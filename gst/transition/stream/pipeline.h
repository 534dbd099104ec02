/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pipeline around the transition. Call these without the lock. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* A reference to the outermost bin, or to the element if it is in none. */
GstElement *gst_dissolve_pipeline_find (gpointer element);

/* Pushes a flushing seek upstream, while the running time goes on. */
gboolean gst_dissolve_pipeline_seek_in_place (
    GstElement *element, GstPad *pad, GstEvent *seek, gboolean is_live);

G_END_DECLS
