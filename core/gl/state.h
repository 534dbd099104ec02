/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "api.h"

G_BEGIN_DECLS

#define DISSOLVE_POSITION_ATTRIBUTE 0
#define DISSOLVE_N_UNITS 32

/* The GL state that drawing changes or depends on. The core shares the context
 * with the host, so it saves this state and restores it afterwards. */
typedef struct
{
  const DissolveGl *gl;
  GLint program, active_texture;
  GLint draw_framebuffer, read_framebuffer;
  GLint vertex_array, array_buffer;
  GLint position_is_enabled; /* used only where there are no vertex arrays */
  GLint viewport[4];
  GLboolean color_mask[4];
  guint enabled_switches; /* a bit for each glEnable() flag that was on */
  guint used_units;
  GLint textures[DISSOLVE_N_UNITS];
  /* The size of the first texture that GL had no memory for, or 0. */
  guint failed_size[2];
} DissolveGlState;

/* Saves the state, and disables blending, scissoring and anything else that
 * would alter the pixels written. */
void dissolve_gl_state_save (DissolveGlState *state, const DissolveGl *gl);
void dissolve_gl_state_restore (const DissolveGlState *state);

/* The glPixelStorei() options and the pixel buffer, for either packing or
 * unpacking. */
typedef struct
{
  gboolean is_pack;
  GLint alignment, row_length, buffer;
} DissolvePixelStore;

/* Selects tightly packed rows in client memory. Returns the old options. */
DissolvePixelStore dissolve_pixel_store_set_tight (
    const DissolveGl *gl, gboolean is_pack);
void dissolve_pixel_store_set (const DissolveGl *gl, DissolvePixelStore layout);

/* The further state that drawing point sprites changes. */
typedef struct
{
  GLint factors[4], equations[2];
  gboolean sizes_points;
} DissolveBlending;

/* Enables gl_PointSize and premultiplied "over" blending. Returns the old
 * state. */
DissolveBlending dissolve_blending_start (const DissolveGl *gl);
void dissolve_blending_stop (const DissolveGl *gl, const DissolveBlending *old);

/* Saves the unit's old binding, and leaves the unit active. */
void dissolve_gl_state_bind_texture (
    DissolveGlState *state, guint unit, GLuint texture);

G_END_DECLS
