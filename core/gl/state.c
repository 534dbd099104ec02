/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "state.h"

/* Our framebuffer has no depth or stencil, so those tests always pass. */
static const GLenum enable_flags[] = { GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE,
  GL_DITHER };

void
dissolve_gl_state_save (DissolveGlState *state, const DissolveGl *gl)
{
  *state = (DissolveGlState){ .gl = gl };
  gl->GetIntegerv (GL_CURRENT_PROGRAM, &state->program);
  gl->GetIntegerv (GL_ACTIVE_TEXTURE, &state->active_texture);
  gl->GetIntegerv (GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
  gl->GetIntegerv (GL_VIEWPORT, state->viewport);
  gl->GetIntegerv (GL_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
  if (dissolve_gl_is_at_least (gl, 3, 0))
    gl->GetIntegerv (GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
  if (gl->BindVertexArray)
    gl->GetIntegerv (GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
  else
    gl->GetVertexAttribiv (DISSOLVE_POSITION_ATTRIBUTE,
        GL_VERTEX_ATTRIB_ARRAY_ENABLED, &state->position_is_enabled);

  gl->GetBooleanv (GL_COLOR_WRITEMASK, state->color_mask);
  gl->ColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  for (guint i = 0; i < G_N_ELEMENTS (enable_flags); i++) {
    if (gl->IsEnabled (enable_flags[i])) {
      state->enabled_switches |= 1U << i;
      gl->Disable (enable_flags[i]);
    }
  }
}

void
dissolve_gl_state_bind_texture (
    DissolveGlState *state, guint unit, GLuint texture)
{
  const DissolveGl *gl = state->gl;

  gl->ActiveTexture (GL_TEXTURE0 + unit);
  if (!(state->used_units & 1U << unit))
    gl->GetIntegerv (GL_TEXTURE_BINDING_2D, &state->textures[unit]);
  state->used_units |= 1U << unit;
  gl->BindTexture (GL_TEXTURE_2D, texture);
}

void
dissolve_gl_state_restore (const DissolveGlState *state)
{
  const DissolveGl *gl = state->gl;
  const GLboolean *mask = state->color_mask;
  const GLint *viewport = state->viewport;

  for (guint i = 0; i < G_N_ELEMENTS (enable_flags); i++)
    if (state->enabled_switches & 1U << i)
      gl->Enable (enable_flags[i]);
  gl->ColorMask (mask[0], mask[1], mask[2], mask[3]);

  /* Other users of the context may leave deleted objects bound. */
  for (guint unit = 0; unit < DISSOLVE_N_UNITS; unit++) {
    if (state->used_units & 1U << unit) {
      const GLuint texture = state->textures[unit];
      gl->ActiveTexture (GL_TEXTURE0 + unit);
      gl->BindTexture (
          GL_TEXTURE_2D, texture && gl->IsTexture (texture) ? texture : 0);
    }
  }
  gl->ActiveTexture (state->active_texture);
  gl->UseProgram (
      state->program && gl->IsProgram (state->program) ? state->program : 0);

  if (gl->BindVertexArray)
    gl->BindVertexArray (state->vertex_array);
  else if (!state->position_is_enabled)
    gl->DisableVertexAttribArray (DISSOLVE_POSITION_ATTRIBUTE);
  gl->BindBuffer (GL_ARRAY_BUFFER, state->array_buffer);

  gl->BindFramebuffer (GL_FRAMEBUFFER, state->draw_framebuffer);
  if (dissolve_gl_is_at_least (state->gl, 3, 0))
    gl->BindFramebuffer (GL_READ_FRAMEBUFFER, state->read_framebuffer);
  gl->Viewport (viewport[0], viewport[1], viewport[2], viewport[3]);
}

DissolveBlending
dissolve_blending_start (const DissolveGl *gl)
{
  const DissolveBlending old = {
    { dissolve_gl_get (gl, GL_BLEND_SRC_RGB),
        dissolve_gl_get (gl, GL_BLEND_DST_RGB),
        dissolve_gl_get (gl, GL_BLEND_SRC_ALPHA),
        dissolve_gl_get (gl, GL_BLEND_DST_ALPHA) },
    { dissolve_gl_get (gl, GL_BLEND_EQUATION_RGB),
        dissolve_gl_get (gl, GL_BLEND_EQUATION_ALPHA) },
    gl->is_es || gl->IsEnabled (GL_PROGRAM_POINT_SIZE),
  };

  if (!old.sizes_points)
    gl->Enable (GL_PROGRAM_POINT_SIZE);
  gl->Enable (GL_BLEND);
  gl->BlendFuncSeparate (
      GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl->BlendEquationSeparate (GL_FUNC_ADD, GL_FUNC_ADD);
  return old;
}

void
dissolve_blending_stop (const DissolveGl *gl, const DissolveBlending *old)
{
  if (!old->sizes_points)
    gl->Disable (GL_PROGRAM_POINT_SIZE);
  gl->Disable (GL_BLEND);
  gl->BlendFuncSeparate (
      old->factors[0], old->factors[1], old->factors[2], old->factors[3]);
  gl->BlendEquationSeparate (old->equations[0], old->equations[1]);
}

static gboolean
has_layout_options (const DissolveGl *gl)
{
  return dissolve_gl_is_at_least (gl, gl->is_es ? 3 : 2, 0);
}

void
dissolve_pixel_store_set (const DissolveGl *gl, DissolvePixelStore layout)
{
  gl->PixelStorei (layout.is_pack ? GL_PACK_ALIGNMENT : GL_UNPACK_ALIGNMENT,
      layout.alignment);
  if (has_layout_options (gl)) {
    gl->PixelStorei (layout.is_pack ? GL_PACK_ROW_LENGTH : GL_UNPACK_ROW_LENGTH,
        layout.row_length);
    gl->BindBuffer (
        layout.is_pack ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER,
        layout.buffer);
  }
}

DissolvePixelStore
dissolve_pixel_store_set_tight (const DissolveGl *gl, gboolean is_pack)
{
  DissolvePixelStore old = { .is_pack = is_pack };

  old.alignment =
      dissolve_gl_get (gl, is_pack ? GL_PACK_ALIGNMENT : GL_UNPACK_ALIGNMENT);
  if (has_layout_options (gl)) {
    old.row_length = dissolve_gl_get (
        gl, is_pack ? GL_PACK_ROW_LENGTH : GL_UNPACK_ROW_LENGTH);
    old.buffer = dissolve_gl_get (gl,
        is_pack ? GL_PIXEL_PACK_BUFFER_BINDING
                : GL_PIXEL_UNPACK_BUFFER_BINDING);
  }
  dissolve_pixel_store_set (
      gl, (DissolvePixelStore){ .is_pack = is_pack, .alignment = 1 });
  return old;
}
