/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "uniforms.h"
#include "variant.h"

G_BEGIN_DECLS

/* The texture unit of each sampler. RGBA needs only the first eight. */
typedef enum
{
  GST_DISSOLVE_UNIT_SPARE, /* for filling textures; no shader reads it */
  GST_DISSOLVE_UNIT_MAP,
  GST_DISSOLVE_UNIT_FIELD,
  GST_DISSOLVE_UNIT_LATTICE,
  GST_DISSOLVE_UNIT_FIRE_SOURCE,
  GST_DISSOLVE_UNIT_FIRE_PLUME,
  GST_DISSOLVE_UNIT_PLANES, /* A's first plane, B's first, A's second, ... */
  GST_DISSOLVE_N_UNITS = GST_DISSOLVE_UNIT_PLANES + 6
} GstDissolveUnit;

#define GST_DISSOLVE_POSITION_ATTRIBUTE 0

/* One compiled variant. Every call is for the GL thread. */
typedef struct _GstDissolveProgram GstDissolveProgram;

GstDissolveProgram *gst_dissolve_program_new (
    GstGLContext *context, const GstDissolveVariant *variant, GError **error);
void gst_dissolve_program_free (GstDissolveProgram *program);

gboolean gst_dissolve_program_is_for (
    const GstDissolveProgram *program, const GstDissolveVariant *variant);

/* Makes it current, and uploads the uniforms that have changed. */
void gst_dissolve_program_use (
    GstDissolveProgram *program, const GstDissolveUniforms *uniforms);

G_END_DECLS
