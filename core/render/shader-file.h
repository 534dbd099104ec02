/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs a user's shader file, and the passes that prepare its inputs. */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* The target of each pass from DISSOLVE_PASS_SHADER_FROM on. Initialize it to
 * zeros. */
typedef struct
{
  DissolveTexture of_pass[DISSOLVE_N_SHADER_PASSES];
} DissolveShaderTextures;

/* Allocates the textures, and binds the result for the composite pass. */
void dissolve_shader_file_bind (
    DissolveShaderTextures *textures, DissolvePassContext *ctx);

/* Runs one of those passes. The inputs and the field must be bound in `ctx`. A
 * file that does not compile draws nothing, and leaves a program that holds the
 * error. */
gboolean dissolve_shader_file_run_pass (const DissolveShaderTextures *textures,
    DissolvePassContext *ctx, DissolvePass pass, const GArray *rectangles);

/* Binds the textures, and runs all the passes over the whole frame. */
gboolean dissolve_shader_file_draw (
    DissolveShaderTextures *textures, DissolvePassContext *ctx);

G_END_DECLS
