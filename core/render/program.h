/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compiled programs, and the binding of their uniforms and samplers by name. */

#pragma once

#include "gl/state.h"
#include "plan/frame-uniforms.h"
#include "plan/variant.h"

G_BEGIN_DECLS

/* What a sampler can read. */
typedef enum
{
  DISSOLVE_SAMPLER_MAP,
  DISSOLVE_SAMPLER_MAP_RANKS,
  DISSOLVE_SAMPLER_FIELD,
  DISSOLVE_SAMPLER_PEAK,
  DISSOLVE_SAMPLER_LATTICE,
  DISSOLVE_SAMPLER_COMPOSITE,
  DISSOLVE_SAMPLER_SOURCE_PLANE,
  DISSOLVE_SAMPLER_SOURCE_ALPHA,
  DISSOLVE_SAMPLER_FLAKES,
  DISSOLVE_SAMPLER_SHADER_RESULT,
  DISSOLVE_SAMPLER_A, /* plus the plane */
  DISSOLVE_SAMPLER_B = DISSOLVE_SAMPLER_A + DISSOLVE_MAX_PLANES,
  DISSOLVE_SAMPLER_MATTE = DISSOLVE_SAMPLER_B + DISSOLVE_MAX_PLANES,
  DISSOLVE_SAMPLER_OF_STYLE = DISSOLVE_SAMPLER_MATTE + DISSOLVE_MAX_PLANES,
  DISSOLVE_N_SAMPLERS = DISSOLVE_SAMPLER_OF_STYLE + DISSOLVE_MAX_PASSES
} DissolveSampler;

/* What a program reads. */
typedef struct
{
  const DissolveLook *look;
  DissolveUniforms uniforms;
  guint textures[DISSOLVE_N_SAMPLERS];
} DissolveBindings;

/* One compiled variant. It may move to any context that shares with its own. */
typedef struct _DissolveProgram DissolveProgram;

/* Call these on the GL thread. The first starts to compile the program, which
 * some drivers do on threads of their own. The second waits for it, and frees
 * it on failure. */
DissolveProgram *dissolve_program_start (const DissolveGl *gl,
    const DissolveGlCaps *caps, const DissolveVariant *variant);
gboolean dissolve_program_finish (
    DissolveProgram *program, const DissolveGl *gl, GError **error);

/* The program of a shader file, whose uniforms the caller sets. If the file
 * does not compile, the program has the id 0 and an error. */
DissolveProgram *dissolve_program_new_for_file (const DissolveGl *gl,
    const DissolveVariant *variant, const DissolveShaderFile *file);
GLuint dissolve_program_get_id (const DissolveProgram *program);
const GError *dissolve_program_get_error (const DissolveProgram *program);

void dissolve_program_free (DissolveProgram *program, const DissolveGl *gl);
/* Frees an array of programs. */
void dissolve_programs_free (GPtrArray *programs, const DissolveGl *gl);

const DissolveVariant *dissolve_program_get_variant (
    const DissolveProgram *program);

/* Returns NULL if no program in the array has that variant. */
DissolveProgram *dissolve_program_find (
    const GPtrArray *programs, const DissolveVariant *variant);

/* Makes the program current, binds its textures, and uploads the uniforms that
 * have changed. Call this on the GL thread. */
void dissolve_program_use (DissolveProgram *program, DissolveGlState *state,
    const DissolveBindings *bindings);

G_END_DECLS
