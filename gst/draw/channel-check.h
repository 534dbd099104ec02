/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"

G_BEGIN_DECLS

/* Warns if the channel that is read of a map or a matte is flat, and another
 * is not. It starts as all zeros. */
typedef struct
{
  DissolveImage *map_file; /* a reference to the last that was checked */
  DissolveChannel map_channel;

  DissolveHistograms matte_histograms;
  guint sampled; /* a bit for each of the matte's frames that they count */
  DissolveChannel matte_channel; /* that they have been checked for */
} GstDissolveChannelCheck;

/* Call for each frame. */
void gst_dissolve_channel_check_run (GstDissolveChannelCheck *check,
    GstElement *element, const DissolveLook *look, DissolveImage *map_file,
    const GstDissolveFrame *matte);
void gst_dissolve_channel_check_clear (GstDissolveChannelCheck *check);

G_END_DECLS
