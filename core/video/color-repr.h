/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "color-space.h"
#include "packing.h"

G_BEGIN_DECLS

/* A color representation: how a frame's bits encode colors. Programs are
 * compiled for a specific one, because passing the matrices as uniforms would
 * take a quarter of llvmpipe's time. */
typedef struct
{
  guint8 format; /* from dissolve_pixel_format_to_id() */
  guint8 matrix, is_full_range; /* 0 for RGB */
  guint8 is_premultiplied;
  DissolveColorSpace space;
} DissolveColorRepr;

DissolveColorRepr dissolve_color_repr_of (const DissolveFrame *frame);

/* Whether the same bits mean the same color in both. */
gboolean dissolve_same_color_repr (
    const DissolveFrame *input, const DissolveFrame *output);

/* An affine transform, for a color with a 1 appended. YUV values are normalized
 * as a texture returns them. */
typedef struct
{
  gdouble rows[3][4];
} DissolveYuvMatrix;

DissolveYuvMatrix dissolve_color_repr_to_rgb (DissolveColorRepr repr);
DissolveYuvMatrix dissolve_color_repr_from_rgb (DissolveColorRepr repr);

/* The highest code value, normalized as a texture returns it. */
gdouble dissolve_color_repr_get_max_value (DissolveColorRepr repr);

/* Encodes a color as Y, U, V and alpha or, for RGB, in the texture's channel
 * order. */
void dissolve_color_repr_encode (
    DissolveColorRepr repr, const gdouble rgba[4], gfloat texel[4]);

G_END_DECLS
