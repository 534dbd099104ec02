/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "placement.h"

#include <math.h>

#include "color-repr.h"

/* The width of a letterbox bar, or a negative number if the input is cropped. A
 * bar under one pixel comes from rounding (854x480 in 16:9), and is dropped. */
static gint
bar_size (gint side, gdouble filled)
{
  const gdouble bar = side * (1 - filled) / 2;

  return fabs (bar) < 1
      ? 0
      : MIN ((gint) lround (MAX (bar, -G_MAXINT / 4.0)), (side - 1) / 2);
}

static DissolveRect
fit (const DissolveFrame *input, const DissolveFrame *output)
{
  const gdouble wider = input->fit == DISSOLVE_FRAME_FIT_STRETCH
      ? 1
      : dissolve_frame_display_aspect (input, input->orientation) /
          dissolve_frame_display_aspect (output, 0);
  const gboolean fills_width =
      (wider > 1) == (input->fit == DISSOLVE_FRAME_FIT_CONTAIN);
  const gint x = fills_width ? 0 : bar_size (output->width, wider);
  const gint y = fills_width ? bar_size (output->height, 1 / wider) : 0;

  return (DissolveRect){ x, y, output->width - 2 * x, output->height - 2 * y };
}

static DissolveFields
fields_of (const DissolveFrame *input, const DissolveFrame *output)
{
  const gboolean keeps_rows = !(input->orientation & ORIENT_TRANSPOSE) &&
      (!input->is_warped ||
          (input->unwarp.rows[1][0] == 0 && input->unwarp.rows[2][0] == 0));
  const gboolean keeps_time = !input->is_held &&
      (input->frame_rate == 0 || input->frame_rate == output->frame_rate);

  if (input->field_order == DISSOLVE_FIELD_ORDER_PROGRESSIVE)
    return DISSOLVE_FIELDS_NONE;
  return output->field_order != DISSOLVE_FIELD_ORDER_PROGRESSIVE &&
          keeps_rows && keeps_time
      ? DISSOLVE_FIELDS_BOTH
      : DISSOLVE_FIELDS_ONE;
}

DissolveSampling
dissolve_sampling (const DissolvePixelFormat *format, guint plane,
    DissolveChromaLocation location)
{
  const gdouble across =
                    2.0 / dissolve_pixel_format_scale (format, plane, 0, 2),
                down = 2.0 / dissolve_pixel_format_scale (format, plane, 1, 2);
  const gboolean is_left =
      location == DISSOLVE_CHROMA_LEFT || location == DISSOLVE_CHROMA_TOP_LEFT;
  const gboolean is_top =
      location == DISSOLVE_CHROMA_TOP || location == DISSOLVE_CHROMA_TOP_LEFT;

  return (DissolveSampling){ { across, down },
    { is_left ? 0.5 : across / 2, is_top ? 0.5 : down / 2 } };
}

static gboolean
is_sampled_alike (const DissolvePixelFormat *format,
    DissolveChromaLocation location, const DissolveFrame *output)
{
  const DissolveSampling a = dissolve_sampling (format, 1, location);
  const DissolveSampling b =
      dissolve_sampling (output->format, 1, output->color.chroma_location);

  return !format->is_yuv ||
      (a.step[0] == b.step[0] && a.step[1] == b.step[1] &&
          a.site[0] == b.site[0] && a.site[1] == b.site[1]);
}

/* The composite pass can only enlarge, with plain bilinear filtering. */
static gboolean
needs_resampling (const DissolvePlacement *placement,
    const DissolveFrame *input, const DissolveFrame *output)
{
  const gboolean is_padded = (gint) input->planes[0].width > input->width ||
      (gint) input->planes[0].height > input->height;
  const gboolean is_shrunk =
      placement->rect.w < input->width || placement->rect.h < input->height;

  if (input->orientation || input->is_warped || is_padded || is_shrunk ||
      placement->fields == DISSOLVE_FIELDS_ONE)
    return TRUE;
  if (placement->fields == DISSOLVE_FIELDS_BOTH &&
      (placement->is_transformed || input->field_order != output->field_order))
    return TRUE;
  if (placement->packing == PACKED_IN_PAIRS)
    return placement->is_transformed ||
        !is_sampled_alike (input->format, input->color.chroma_location, output);
  return placement->packing == PACKED_WITH_ALPHA && placement->is_transformed;
}

DissolvePlacement
dissolve_place (const DissolveFrame *input, const DissolveFrame *output)
{
  if (!input->format)
    return (DissolvePlacement){ 0 };

  const DissolveRect rect = fit (input, output);
  DissolvePlacement placement = {
    .rect = rect,
    .fields = fields_of (input, output),
    .has_bars = rect.x > 0 || rect.y > 0,
    .is_transformed = input->orientation || input->is_warped || rect.x != 0 ||
        rect.y != 0 || rect.w != input->width || rect.h != input->height,
    .packing = input->format->packing,
    .chroma_location = input->color.chroma_location,
  };

  placement.is_resampled = needs_resampling (&placement, input, output);
  if (placement.is_resampled && output->format->is_yuv)
    placement.chroma_location = output->color.chroma_location;
  if (placement.is_resampled)
    placement.packing = dissolve_unpacked (placement.packing);

  if (placement.is_transformed && !placement.is_resampled)
    placement.alignment = ALIGNMENT_FITTED;
  else if (!is_sampled_alike (input->format, placement.chroma_location, output))
    placement.alignment = ALIGNMENT_SAME_SIZE;
  return placement;
}

gboolean
dissolve_can_copy_texels (
    const DissolveFrame *input, const DissolveFrame *output)
{
  const DissolvePlacement placement = dissolve_place (input, output);

  return input->format && placement.alignment == ALIGNMENT_EXACT &&
      placement.packing == output->format->packing &&
      dissolve_same_color_repr (input, output);
}

gboolean
dissolve_is_copy (const DissolveFrame *input, const DissolveFrame *output)
{
  return dissolve_can_copy_texels (input, output) &&
      !dissolve_place (input, output).is_resampled;
}
