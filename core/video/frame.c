/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

#include <string.h>

#include "constants.h"

G_STATIC_ASSERT (DISSOLVE_ORIENT_FLIP_X == ORIENT_FLIP_X &&
    DISSOLVE_ORIENT_FLIP_Y == ORIENT_FLIP_Y &&
    DISSOLVE_ORIENT_TRANSPOSE == ORIENT_TRANSPOSE);

gdouble
dissolve_frame_display_aspect (
    const DissolveFrame *frame, DissolveOrientation orientation)
{
  const gdouble pixel_aspect =
      frame->pixel_aspect > 0 ? frame->pixel_aspect : 1;
  const gdouble aspect = pixel_aspect * frame->width / frame->height;

  return orientation & ORIENT_TRANSPOSE ? 1 / aspect : aspect;
}

gboolean
dissolve_frame_map (const DissolveFrame *frame, DissolveAccess access,
    DissolvePlane planes[DISSOLVE_MAX_PLANES])
{
  memcpy (planes, frame->planes, sizeof frame->planes);
  if (frame->funcs && !frame->funcs->map (frame->user_data, access, planes))
    return FALSE;

  for (guint i = 0; i < dissolve_pixel_format_n_planes (frame->format); i++) {
    DissolvePlane *plane = &planes[i];

    if (access == DISSOLVE_ACCESS_READ_MEMORY ? !plane->data
                                              : !plane->texture) {
      dissolve_frame_unmap (frame, access);
      return FALSE;
    }
    if (plane->width == 0) {
      plane->width =
          dissolve_pixel_format_scale (frame->format, i, 0, frame->width);
      plane->height =
          dissolve_pixel_format_scale (frame->format, i, 1, frame->height);
    }
  }
  return TRUE;
}

void
dissolve_frame_unmap (const DissolveFrame *frame, DissolveAccess access)
{
  if (frame->funcs)
    frame->funcs->unmap (frame->user_data, access);
}

DissolveOrientation
dissolve_orientation_subtract (
    DissolveOrientation whole, DissolveOrientation last)
{
  const DissolveOrientation rest = whole ^ last;
  const gboolean flips_once =
      !(rest & ORIENT_FLIP_X) != !(rest & ORIENT_FLIP_Y);

  /* A flip that comes before a transpose ends up on the other axis. */
  return last & ORIENT_TRANSPOSE && flips_once
      ? rest ^ (ORIENT_FLIP_X | ORIENT_FLIP_Y)
      : rest;
}
