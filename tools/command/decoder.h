/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

typedef enum
{
  TRACK_OTHER = 0,
  TRACK_PICTURE = 1 << 0,
  TRACK_SOUND = 1 << 1,
  TRACK_SUBTITLES = 1 << 2,
} TrackKind;

TrackKind track_kind (const GstCaps *caps);

/* Adds a decodebin of the file to the bin. Only the kinds of track in `decoded`
 * are decoded. It links the main picture and the main sound to those elements,
 * unless they are NULL. */
GstElement *decoder_add (GstElement *bin, const gchar *path, TrackKind decoded,
    GstElement *picture, GstElement *sound);

/* The first that the file marks as a default, or else the first. Call it from
 * "no-more-pads". The reference is borrowed, and NULL if there is none. */
GstPad *decoder_main_track (GstElement *decoder, TrackKind kind);
