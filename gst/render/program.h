/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "state.h"
#include "variant.h"

G_BEGIN_DECLS

/* What a sampler can read. */
typedef enum
{
  GST_DISSOLVE_SAMPLER_MAP,
  GST_DISSOLVE_SAMPLER_FIELD,
  GST_DISSOLVE_SAMPLER_LATTICE,
  GST_DISSOLVE_SAMPLER_COMPOSED,
  GST_DISSOLVE_SAMPLER_SHOWN_PLANE,
  GST_DISSOLVE_SAMPLER_SHOWN_ALPHA,
  GST_DISSOLVE_SAMPLER_FLAKES,
  GST_DISSOLVE_SAMPLER_A, /* plus the plane */
  GST_DISSOLVE_SAMPLER_B = GST_DISSOLVE_SAMPLER_A + GST_VIDEO_MAX_PLANES,
  GST_DISSOLVE_SAMPLER_MATTE = GST_DISSOLVE_SAMPLER_B + GST_VIDEO_MAX_PLANES,
  GST_DISSOLVE_SAMPLER_OF_STYLE =
      GST_DISSOLVE_SAMPLER_MATTE + GST_VIDEO_MAX_PLANES,
  GST_DISSOLVE_N_SAMPLERS =
      GST_DISSOLVE_SAMPLER_OF_STYLE + GST_DISSOLVE_MOST_PASSES
} GstDissolveSampler;

/* What a program reads. */
typedef struct
{
  const GstDissolveParams *params;
  GstDissolveUniforms uniforms;
  guint textures[GST_DISSOLVE_N_SAMPLERS];
} GstDissolveBindings;

/* One compiled variant. It may move to any context that shares with its own. */
typedef struct _GstDissolveProgram GstDissolveProgram;

/* For the GL thread. */
GstDissolveProgram *gst_dissolve_program_new (
    GstGLContext *context, const GstDissolveVariant *variant, GError **error);
void gst_dissolve_program_free (GstDissolveProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveProgram, gst_dissolve_program_free)

const GstDissolveVariant *gst_dissolve_program_get_variant (
    const GstDissolveProgram *program);

/* In an array of programs. Gives NULL if it is not there. */
GstDissolveProgram *gst_dissolve_program_find (
    const GPtrArray *programs, const GstDissolveVariant *variant);

/* Makes it current, binds its textures, and uploads the uniforms that have
 * changed. For the GL thread. */
void gst_dissolve_program_use (GstDissolveProgram *program,
    GstDissolveState *state, const GstDissolveBindings *bindings);

G_END_DECLS
