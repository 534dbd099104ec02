/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frames.h"

#include "base/error.h"

/* A style's passes may read A wherever its overlay layer lies. */
#define TILES_WITH_A \
  (DISSOLVE_STYLED_TILES | DISSOLVE_TILE_DRAW_A | DISSOLVE_TILE_COPY_A)
#define TILES_WITH_B \
  (DISSOLVE_TILE_BURN | DISSOLVE_TILE_OVERLAY_OVER_B | \
      DISSOLVE_TILE_FLAKES_OVER_B | DISSOLVE_TILE_DRAW_B | \
      DISSOLVE_TILE_COPY_B)

static gboolean
check_frame (const DissolveFrame *frame, const gchar *role, gboolean is_needed,
    const DissolveGlCaps *caps, GError **error)
{
  const DissolvePixelFormat *format = frame->format;

  if (!format && !is_needed)
    return TRUE;
  if (!format || frame->width < 1 || frame->height < 1)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s has no format or no size", role);
  else if ((guint) MAX (frame->width, frame->height) > caps->max_side)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "A %dx%d frame is larger than this GPU's limit of %u pixels a side",
        frame->width, frame->height, caps->max_side);
  else if (format->need > caps->formats)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s is %s, and this version of GL has no textures for that", role,
        format->name);
  else if (frame->is_premultiplied && format->is_yuv && format->alpha_depth > 0)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s is %s, but only an RGB format may be premultiplied", role,
        format->name);
  else
    return TRUE;
  return FALSE;
}

gboolean
dissolve_frames_check (
    const DissolveJob *job, const DissolveGlCaps *caps, GError **error)
{
  return check_frame (&job->a, "Input A", !job->is_transition, caps, error) &&
      (!job->is_transition ||
          check_frame (&job->b, "Input B", FALSE, caps, error)) &&
      check_frame (&job->matte, "The matte", FALSE, caps, error) &&
      check_frame (&job->out, "The output", TRUE, caps, error);
}

static gboolean
map_textures (DissolvePassContext *ctx, const DissolveFrame *frame,
    DissolveAccess access, DissolveTexture *textures)
{
  const DissolvePixelFormat *format = frame->format;
  DissolvePlane planes[DISSOLVE_MAX_PLANES];

  /* Mapping may upload, which unbinds whatever is on the active unit. */
  dissolve_gl_state_bind_texture (&ctx->state, 0, 0);
  if (!dissolve_frame_map (frame, access, planes)) {
    g_set_error (ctx->error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "A frame could not be mapped as a texture");
    return FALSE;
  }
  for (guint i = 0; i < dissolve_pixel_format_n_planes (format); i++)
    textures[i] =
        (DissolveTexture){ planes[i].texture, planes[i].width, planes[i].height,
          .format = dissolve_plane_format (format, format->packing, i) };
  return TRUE;
}

static gboolean
bind_input (DissolvePassContext *ctx, const DissolveFrame *frame,
    gboolean *is_mapped, DissolveIntermediate *intermediate,
    DissolveSampler first)
{
  DissolveTexture planes[DISSOLVE_MAX_PLANES] = { 0 };

  if (!frame->format || *is_mapped)
    return TRUE;
  *is_mapped = map_textures (ctx, frame, DISSOLVE_ACCESS_READ_TEXTURES, planes);
  return *is_mapped &&
      dissolve_intermediate_bind (intermediate, ctx, frame, planes, first);
}

static gboolean
bind_inputs (DissolveFrames *frames, DissolvePassContext *ctx,
    DissolveScratch *scratch, gboolean a, gboolean b)
{
  const DissolveJob *job = ctx->job;

  return (!a ||
             bind_input (ctx, &job->a, &frames->has_a, &scratch->for_a,
                 DISSOLVE_SAMPLER_A)) &&
      (!b ||
          bind_input (ctx, &job->b, &frames->has_b, &scratch->for_b,
              DISSOLVE_SAMPLER_B));
}

gboolean
dissolve_frames_map_for_field (
    DissolveFrames *frames, DissolvePassContext *ctx, DissolveScratch *scratch)
{
  const DissolveLook *look = ctx->job->look;
  const gboolean fits = look->sweep_fit == DISSOLVE_SWEEP_FIT_CONTENT;

  return bind_inputs (
             frames, ctx, scratch, fits || look->picture_weight > 0, fits) &&
      bind_input (ctx, &ctx->job->matte, &frames->has_matte,
          &scratch->for_matte, DISSOLVE_SAMPLER_MATTE);
}

gboolean
dissolve_frames_map (DissolveFrames *frames, DissolvePassContext *ctx,
    DissolveScratch *scratch, guint16 tiles)
{
  frames->has_out = bind_inputs (frames, ctx, scratch, tiles & TILES_WITH_A,
                        tiles & TILES_WITH_B) &&
      map_textures (
          ctx, &ctx->job->out, DISSOLVE_ACCESS_WRITE_TEXTURES, frames->planes);
  return frames->has_out;
}

void
dissolve_frames_unmap (const DissolveFrames *frames, const DissolveJob *job)
{
  if (frames->has_a)
    dissolve_frame_unmap (&job->a, DISSOLVE_ACCESS_READ_TEXTURES);
  if (frames->has_b)
    dissolve_frame_unmap (&job->b, DISSOLVE_ACCESS_READ_TEXTURES);
  if (frames->has_matte)
    dissolve_frame_unmap (&job->matte, DISSOLVE_ACCESS_READ_TEXTURES);
  if (frames->has_out)
    dissolve_frame_unmap (&job->out, DISSOLVE_ACCESS_WRITE_TEXTURES);
}
