/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "render.h"

#include <libavutil/imgutils.h>

#define ALPHA 3

/* Returns a component's new value. All values run up to `max`. */
typedef guint (*ComponentFunc) (
    guint value, guint alpha, guint background, guint max);

static inline void
change_pixels (AVFrame *frame, ComponentFunc func, const gdouble color[4])
{
  const gboolean is_deep = frame->format == AV_PIX_FMT_RGBA64;
  const guint max = is_deep ? G_MAXUINT16 : G_MAXUINT8;
  guint background[4];

  check_av (av_frame_make_writable (frame), NULL);
  for (gint c = 0; c < 4; c++)
    background[c] = (guint) lround (color[c] * max);

  for (gint y = 0; y < frame->height; y++) {
    guint8 *bytes = video_frame_row (frame, 0, y);
    guint16 *words = (gpointer) bytes;

    for (gint at = 0; at < 4 * frame->width; at += 4) {
      const guint alpha = is_deep ? words[at + ALPHA] : bytes[at + ALPHA];

      for (gint c = 0; c < 4 && alpha < max; c++) {
        const guint old = is_deep ? words[at + c] : bytes[at + c];
        const guint value = c < ALPHA
            ? func (old, alpha, background[c], max)
            : alpha + background[c] * (max - alpha) / max;

        if (is_deep)
          words[at + c] = value;
        else
          bytes[at + c] = value;
      }
    }
  }
}

static guint
composite (guint value, guint alpha, guint background, guint max)
{
  return (value * alpha + background * (max - alpha) + max / 2) / max;
}

static guint
unpremultiply (guint value, guint alpha, guint background, guint max)
{
  return alpha > 0 ? (MIN (value, alpha) * max + alpha / 2) / alpha : 0;
}

void
alpha_composite (AVFrame *frame, const gdouble color[4])
{
  change_pixels (frame, composite, color);
}

void
alpha_unpremultiply (AVFrame *frame)
{
  change_pixels (frame, unpremultiply, (gdouble[4]){ 0 });
}

/* The mean of a 2x2 block, weighted by alpha. */
static guint8
average_block (const AVFrame *frame, gint plane, gint left, gint top)
{
  guint sum = 0, weights = 0;

  for (gint y = top; y < top + 2; y++)
    for (gint x = left; x < left + 2; x++) {
      const guint weight = 1 + 16 * video_frame_row (frame, ALPHA, y)[x];

      sum += weight * video_frame_row (frame, plane, y)[x];
      weights += weight;
    }
  return (sum + weights / 2) / weights;
}

void
alpha_subsample_chroma (AVFrame **frame)
{
  g_autoptr (AVFrame) full = *frame;
  VideoFormat format = video_format_of (full);

  format.pixels = AV_PIX_FMT_YUVA420P;
  *frame = video_frame_new (&format);
  for (gint plane = 0; plane <= ALPHA; plane += ALPHA)
    av_image_copy_plane ((*frame)->data[plane], (*frame)->linesize[plane],
        full->data[plane], full->linesize[plane], full->width, full->height);
  for (gint plane = 1; plane < ALPHA; plane++)
    for (gint y = 0; y < full->height / 2; y++)
      for (gint x = 0; x < full->width / 2; x++)
        video_frame_row (*frame, plane, y)[x] =
            average_block (full, plane, 2 * x, 2 * y);
}
