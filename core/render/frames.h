/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "output.h"

G_BEGIN_DECLS

/* Maps a job's frames as textures. Initialize it to zeros, and unmap it even
 * after a failure. */
typedef struct
{
  gboolean has_a, has_b, has_matte, has_out; /* which frames are mapped */
  DissolveTexture planes[DISSOLVE_MAX_PLANES]; /* the output's */
} DissolveFrames;

/* Whether a GL with these capabilities can draw the job's frames. Any thread
 * may call this. */
gboolean dissolve_frames_check (
    const DissolveJob *job, const DissolveGlCaps *caps, GError **error);

/* Binds the inputs that the field is drawn from. */
gboolean dissolve_frames_map_for_field (
    DissolveFrames *frames, DissolvePassContext *ctx, DissolveScratch *scratch);

/* Binds the inputs that these kinds of tile need, or their intermediate
 * textures, and maps the output. An input that is not needed is not mapped. */
gboolean dissolve_frames_map (DissolveFrames *frames, DissolvePassContext *ctx,
    DissolveScratch *scratch, guint16 tiles);

void dissolve_frames_unmap (
    const DissolveFrames *frames, const DissolveJob *job);

G_END_DECLS
