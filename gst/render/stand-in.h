/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "canvas.h"

G_BEGIN_DECLS

/* The textures that the burn reads in place of an input that is resampled.
 * Start from all zeros. Every call is for the GL thread. */
typedef struct
{
  GstDissolveTexture planes[2][GST_VIDEO_MAX_PLANES]; /* for each round */

  /* What they show, so that a still is resampled once. */
  guint32 serial;
  GstDissolveResampling resampling;
} GstDissolveStandIn;

void gst_dissolve_stand_in_clear (
    GstDissolveStandIn *stand_in, GstGLContext *context);

/* Gives the samplers from `first` on the input's textures, or the stand-in's if
 * it needs one. `planes` are the input's. */
gboolean gst_dissolve_stand_in_provide (GstDissolveStandIn *stand_in,
    GstDissolveCanvas *canvas, const GstDissolvePicture *input,
    const GstDissolveTexture *planes, GstDissolveSampler first);

G_END_DECLS
