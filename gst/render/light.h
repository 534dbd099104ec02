/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

#include "constants.h"
#include "matrix.h"

G_BEGIN_DECLS

/* What light a picture's RGB values stand for. */
typedef struct
{
  guint8 curve; /* one of CURVE_ of constants.h */
  guint8 primaries; /* a GstVideoColorPrimaries */
} GstDissolveLight;

/* That of the effect's own colours. */
#define GST_DISSOLVE_LIGHT_SRGB \
  ((GstDissolveLight){ CURVE_SRGB, GST_VIDEO_COLOR_PRIMARIES_BT709 })

GstDissolveLight gst_dissolve_light_of (const GstVideoInfo *info);

static inline gboolean
gst_dissolve_light_is_hdr (GstDissolveLight light)
{
  return light.curve == CURVE_PQ || light.curve == CURVE_HLG;
}

/* Whether values go from one to the other unchanged. */
gboolean gst_dissolve_light_is_alike (GstDissolveLight a, GstDissolveLight b);

/* For linear light. White stays white. */
GstDissolveMatrix gst_dissolve_light_get_gamut_matrix (
    GstDissolveLight from, GstDissolveLight to);

/* Turns one of the effect's colours into a picture's values, as from_effect()
 * in shaders/light.glsl does. */
void gst_dissolve_light_from_effect (GstDissolveLight light, gdouble rgb[3]);

G_END_DECLS
