/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/gpu.h"
#include "video/frame.h"

G_BEGIN_DECLS

/* The textures that stand for a frame in memory. Start from all zeros but for
 * `gl`. */
typedef struct
{
  const DissolveGl *gl;
  DissolveTexture textures[DISSOLVE_MAX_PLANES];
  const DissolveFrame *frame;
  guint32 serial; /* of the pixels that the textures hold */
  GError *error; /* why a frame could not be mapped */
} DissolveTransfer;

/* Gives a copy of the frame that a renderer can map. An input is uploaded only
 * when it is mapped. `frame` must outlive the copy. */
DissolveFrame dissolve_transfer_wrap (
    DissolveTransfer *transfer, const DissolveFrame *frame);

/* These two are for the GL thread. */

/* Reads the textures back into the frame's memory. */
void dissolve_transfer_download (DissolveTransfer *transfer);
void dissolve_transfer_clear (DissolveTransfer *transfer);

G_END_DECLS
