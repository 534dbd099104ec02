/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition's audio pads. They are on an element of their own, which only
 * the bin adds. The transition's thread pushes the audio along with the video.
 * Call these without the lock. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_AUDIO_SINK_CAPS \
  GST_AUDIO_CAPS_MAKE (GST_AUDIO_FORMATS_ALL) \
  ", layout = (string) { interleaved, non-interleaved }"

/* Returns a floating element with the pad "src". */
GstElement *gst_dissolve_mixer_new (GstDissolveStream *stream);
/* Nothing is mixed, or waited for, while nobody listens. */
void gst_dissolve_mixer_set_enabled (
    GstDissolveStream *stream, gboolean is_enabled);

/* What follows the bin's audio output, or NULL outside the bin. */
GstCaps *gst_dissolve_mixer_query_downstream (GstDissolveStream *stream);

/* Returns the pad for an input's audio, or NULL if it has one already. The
 * input of a decoder's pad may have been released meanwhile. */
GstPad *gst_dissolve_mixer_add_pad (
    GstDissolveStream *stream, guint number, gboolean is_for_decoder);
void gst_dissolve_mixer_remove_pad (GstDissolveStream *stream, GstPad *pad);
/* Gives an input the audio of its number, if both exist. */
void gst_dissolve_mixer_connect (GstDissolveStream *stream, guint number);

G_END_DECLS
