/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "canvas.h"

G_BEGIN_DECLS

/* What a style's flakes are drawn with. Start from all zeros. Every call is for
 * the GL thread. */
typedef struct
{
  GstDissolveTexture layer;
  GLuint buffers[2]; /* vertices or, for compute shaders, boxes and sprites */
  guint n_blocks; /* that they have room for */
  gboolean holds_sprites;
} GstDissolveFlakes;

void gst_dissolve_flakes_clear (
    GstDissolveFlakes *flakes, GstGLContext *context);

/* Draws their layer, and lets later passes read it. The canvas can read A and
 * the field. */
gboolean gst_dissolve_flakes_draw (
    GstDissolveFlakes *flakes, GstDissolveCanvas *canvas);

G_END_DECLS
