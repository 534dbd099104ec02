/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "request.h"

G_BEGIN_DECLS

/* These numbers match the PASS_ constants in the shaders. */
typedef enum
{
  GST_DISSOLVE_PASS_PICTURE,
  GST_DISSOLVE_PASS_FIELD,
  GST_DISSOLVE_PASS_PEAK,
  GST_DISSOLVE_PASS_FIRE_SOURCE,
  GST_DISSOLVE_PASS_FIRE_SPREAD,
  GST_DISSOLVE_PASS_FIRE_PLUME,
} GstDissolvePass;

/* What the one GLSL source is compiled for: each field is a #define, so a
 * feature that is switched off leaves no code behind. */
typedef struct
{
  guint8 pass, compute;
  guint8 style, view, antialias;
  guint8 soft, tinted, backdrop;
  guint8 scorch, flames, embers, smoke;
  guint8 a_planes, a_fitted, b_planes, b_fitted;
  guint8 transition, output, flatten;
} GstDissolveVariant;

/* Leaves at 0 whatever the pass does not read, so that programs are shared. */
GstDissolveVariant gst_dissolve_variant_for (const GstDissolveRequest *request,
    GstDissolvePass pass, guint plane, gboolean compute);

gchar *gst_dissolve_variant_to_defines (const GstDissolveVariant *variant);

G_END_DECLS
