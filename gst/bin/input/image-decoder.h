/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Decodes a whole image file with gdk-pixbuf, as the command does. GStreamer
 * 1.22's decoders show a phone's photo on its side, garble 16-bit PNG, refuse
 * CMYK, BMP and TIFF, and never end a GIF. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Returns a floating element with the pads "sink" and "src", or NULL if the
 * type cannot be read. */
GstElement *gst_dissolve_image_decoder_new (const gchar *media_type);

G_END_DECLS
