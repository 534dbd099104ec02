/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_POSITION_ATTRIBUTE 0
#define GST_DISSOLVE_N_UNITS 32

/* The GL state that drawing changes or depends on. The context is shared with
 * other elements and perhaps the application, so it is put back afterwards. */
typedef struct
{
  GstGLContext *context;
  GLint program, active_texture;
  GLint draw_framebuffer, read_framebuffer;
  GLint vertex_array, array_buffer;
  GLint position_is_enabled; /* used only where there are no vertex arrays */
  GLint viewport[4];
  GLboolean color_mask[4];
  guint enabled_switches; /* one bit for each that was on */
  guint used_units;
  GLint textures[GST_DISSOLVE_N_UNITS];
  guint
      denied_size[2]; /* of the first texture that GL had no memory for, or 0 */
} GstDissolveState;

/* Saves the state, and switches off whatever would alter a plain write. */
void gst_dissolve_state_enter (GstDissolveState *state, GstGLContext *context);
void gst_dissolve_state_leave (const GstDissolveState *state);

/* The options that say how pixels lie in memory, on their way to GL or from it.
 */
typedef struct
{
  gboolean is_pack;
  GLint alignment, row_length, buffer;
} GstDissolveLayout;

/* Has rows follow one another in plain memory. Gives the old options. */
GstDissolveLayout gst_dissolve_layout_set_tight (
    GstGLContext *context, gboolean is_pack);
void gst_dissolve_layout_set (GstGLContext *context, GstDissolveLayout layout);

/* What drawing sprites changes on top of that. */
typedef struct
{
  GLint factors[4], equations[2];
  gboolean sizes_points;
} GstDissolveBlending;

/* Has points take their size from the shader, and lays premultiplied colour
 * over the target. Gives the old state. */
GstDissolveBlending gst_dissolve_blending_start (GstGLContext *context);
void gst_dissolve_blending_stop (
    GstGLContext *context, const GstDissolveBlending *old);

/* Leaves the unit active. */
void gst_dissolve_state_bind_texture (
    GstDissolveState *state, guint unit, GLuint texture);

G_END_DECLS
