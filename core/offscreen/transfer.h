/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/gpu.h"
#include "video/frame.h"

G_BEGIN_DECLS

/* Uploads a frame from memory to textures, or downloads it. To initialize it,
 * zero it and set `gl`. */
typedef struct
{
  const DissolveGl *gl;
  DissolveTexture textures[DISSOLVE_MAX_PLANES];
  const DissolveFrame *frame;
  guint32 serial; /* of the pixels that the textures hold */
  GError *error; /* why a frame could not be mapped */
} DissolveTransfer;

/* Returns a copy of the frame that a renderer can map. An input is uploaded
 * only when it is mapped. `frame` must outlive the copy. */
DissolveFrame dissolve_transfer_wrap (
    DissolveTransfer *transfer, const DissolveFrame *frame);

/* Call these two on the GL thread. */

/* Reads the textures back into the frame's memory. */
void dissolve_transfer_download (DissolveTransfer *transfer);
void dissolve_transfer_clear (DissolveTransfer *transfer);

G_END_DECLS
