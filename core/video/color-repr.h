/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "color-space.h"
#include "packing.h"

G_BEGIN_DECLS

/* How a picture's bits stand for colours. Programs are compiled for it: as
 * uniforms, the matrices would take a quarter of llvmpipe's time. */
typedef struct
{
  guint8 format; /* its id */
  guint8 matrix, is_full_range; /* 0 for RGB */
  guint8 is_premultiplied;
  DissolveColorSpace space;
} DissolveColorRepr;

DissolveColorRepr dissolve_color_repr_of (const DissolveFrame *frame);

/* Whether the same bits mean the same colour in both. */
gboolean dissolve_same_color_repr (
    const DissolveFrame *input, const DissolveFrame *output);

/* Three rows, for a colour with a 1 after it. YUV is as a texture gives it. */
typedef struct
{
  gdouble rows[3][4];
} DissolveYuvMatrix;

DissolveYuvMatrix dissolve_color_repr_to_rgb (DissolveColorRepr repr);
DissolveYuvMatrix dissolve_color_repr_from_rgb (DissolveColorRepr repr);

/* The highest code, as a texture gives it. */
gdouble dissolve_color_repr_get_top (DissolveColorRepr repr);

/* Gives Y, U, V and alpha, or else the channels in the order of the texture. */
void dissolve_color_repr_encode (
    DissolveColorRepr repr, const gdouble rgba[4], gfloat texel[4]);

G_END_DECLS
