/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Stills and GIFs. gdk-pixbuf reads them, as it knows EXIF and every kind of
 * JPEG, and as GStreamer 1.22's GIF demuxer never ends. */

#pragma once

#include "clip.h"

/* FALSE if the clip's file is of another kind. */
gboolean picture_inspect (Clip *clip);

/* Adds a source of its frames to the bin. A drawing is rendered to suit a frame
 * of that size. */
GstElement *picture_add_source (
    GstElement *bin, const Clip *clip, gint width, gint height);
