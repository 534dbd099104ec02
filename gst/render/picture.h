/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "flakes.h"
#include "stand-in.h"

G_BEGIN_DECLS

/* The textures that are drawn anew for each frame. Start from all zeros. */
typedef struct
{
  GstDissolveStandIn for_a, for_b, for_matte;
  GstDissolveFlakes flakes;
  GstDissolveTexture composed;
  GstDissolveTexture of_style[GST_DISSOLVE_MOST_PASSES];
} GstDissolveScratch;

void gst_dissolve_scratch_clear (
    GstDissolveScratch *scratch, GstGLContext *context);

/* Gives each tile of the output's planes what it needs. The canvas can read the
 * inputs and, unless every tile is plain, the field. */
gboolean gst_dissolve_picture_draw (GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, const GstDissolveTiling *tiling,
    const GstDissolveTexture *planes);

/* Runs each of the variants on one pixel of blank frames: some drivers finish
 * compiling only when a program first draws. The canvas can read the field. */
gboolean gst_dissolve_picture_rehearse (GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, const GstDissolveVariant *variants,
    guint n_variants);

G_END_DECLS
