/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sets a decodebin up for an input, and chooses among its streams. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Returns a floating decodebin, or NULL if the plugin is missing. Video
 * decoders learn what to output from the peer of `video_pad`. */
GstElement *gst_dissolve_decodebin_new (
    GstPad *video_pad, gboolean decodes_audio);

/* Whether the file is an image, as far as it has been read. */
gboolean gst_dissolve_decodebin_is_image (GstElement *decodebin);

/* Call this once it has no more pads. `type` is "video" or "audio". Returns a
 * reference to the raw stream that a player would choose, or NULL. An image's
 * pad is that of a decoder in the decodebin's parent. */
GstPad *gst_dissolve_decodebin_choose_pad (
    GstElement *decodebin, const gchar *type);
/* The media type of a stream of that kind that has no decoder, or NULL. */
const gchar *gst_dissolve_decodebin_find_unknown (
    GstElement *decodebin, const gchar *type);

G_END_DECLS
