/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "api.h"

G_BEGIN_DECLS

#define DISSOLVE_POSITION_ATTRIBUTE 0
#define DISSOLVE_N_UNITS 32

/* The GL state that drawing changes or depends on. The context is shared with
 * other elements and perhaps the application, so it is put back afterwards. */
typedef struct
{
  const DissolveGl *gl;
  GLint program, active_texture;
  GLint draw_framebuffer, read_framebuffer;
  GLint vertex_array, array_buffer;
  GLint position_is_enabled; /* used only where there are no vertex arrays */
  GLint viewport[4];
  GLboolean color_mask[4];
  guint enabled_switches; /* one bit for each that was on */
  guint used_units;
  GLint textures[DISSOLVE_N_UNITS];
  guint
      denied_size[2]; /* of the first texture that GL had no memory for, or 0 */
} DissolveState;

/* Saves the state, and switches off whatever would alter a plain write. */
void dissolve_state_enter (DissolveState *state, const DissolveGl *gl);
void dissolve_state_leave (const DissolveState *state);

/* The options that say how pixels lie in memory, on their way to GL or from it.
 */
typedef struct
{
  gboolean is_pack;
  GLint alignment, row_length, buffer;
} DissolvePixelStore;

/* Has rows follow one another in plain memory. Gives the old options. */
DissolvePixelStore dissolve_pixel_store_set_tight (
    const DissolveGl *gl, gboolean is_pack);
void dissolve_pixel_store_set (const DissolveGl *gl, DissolvePixelStore layout);

/* What drawing sprites changes on top of that. */
typedef struct
{
  GLint factors[4], equations[2];
  gboolean sizes_points;
} DissolveBlending;

/* Has points take their size from the shader, and lays premultiplied colour
 * over the target. Gives the old state. */
DissolveBlending dissolve_blending_start (const DissolveGl *gl);
void dissolve_blending_stop (const DissolveGl *gl, const DissolveBlending *old);

/* Leaves the unit active. */
void dissolve_state_bind_texture (
    DissolveState *state, guint unit, GLuint texture);

G_END_DECLS
