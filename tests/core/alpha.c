/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Scanning a frame's alpha on the CPU. */

#include "plan/alpha.h"

#include "constants.h"
#include "frame.h"
#include "suite.h"

static const gchar *const formats[] = { ALPHA_FORMATS };

/* The lowest byte of a pixel's alpha. */
static guint8 *
alpha_at (const DissolveFrame *frame, gint x, gint y)
{
  const DissolvePixelFormat *format = frame->format;
  const DissolvePlane *plane = &frame->planes[DISSOLVE_ALPHA_PLANE];
  const gsize size = format->depth > 8 ? 2 : 1;

  if (format->is_yuv)
    return (guint8 *) plane->data + y * plane->stride + x * size;
  return frame_at (frame, x, y) + (format->order == ORDER_ARGB ? 0 : 3 * size);
}

/* An opaque frame is copied, which is several times faster than flattening. */
static void
one_translucent_pixel_is_told_from_an_opaque_frame (guint index)
{
  g_auto (DissolveFrame) frame = frame_random (formats[index], 149, 2, 1);
  const guint16 opaque = GUINT16_TO_LE ((1 << frame.format->alpha_depth) - 1);

  FOR_EACH_PIXEL (&frame, x, y)
    memcpy (alpha_at (&frame, x, y), &opaque, frame.format->depth > 8 ? 2 : 1);
  g_assert_true (dissolve_alpha_is_opaque (&frame));

  FOR_EACH_PIXEL (&frame, x, y) {
    *alpha_at (&frame, x, y) ^= 1;
    g_assert_false (dissolve_alpha_is_opaque (&frame));
    *alpha_at (&frame, x, y) ^= 1;
  }
}

void
add_tests (void)
{
  ADD_CASES (one_translucent_pixel_is_told_from_an_opaque_frame,
      G_N_ELEMENTS (formats));
}
