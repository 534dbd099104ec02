/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finding the channel that a map or a matte is drawn in. */

#include "frame.h"
#include "suite.h"

/* Two pixels, and padding that must not be counted. */
static void
add_frame (DissolveHistograms *histograms, guint32 top, guint32 bottom)
{
  const guint32 rgba[] = { GUINT32_TO_BE (top << 8 | top >> 24), 0x12345678,
    GUINT32_TO_BE (bottom << 8 | bottom >> 24) };

  dissolve_histograms_add_rgba (histograms, (const guint8 *) rgba, 1, 2, 8);
}

static void
frames_that_are_each_flat_add_up_to_a_fade (void)
{
  DissolveHistograms histograms = { 0 };

  add_frame (&histograms, 0xff000000, 0xff000000);
  g_assert_true (
      dissolve_histograms_is_flat (&histograms, DISSOLVE_SIGNAL_RED));
  add_frame (&histograms, 0xffffffff, 0xffffffff);
  assert_near (dissolve_histograms_get_mean (&histograms, DISSOLVE_SIGNAL_RED),
      0.5, 1e-9);
  assert_near (
      dissolve_histograms_get_deviation (&histograms, DISSOLVE_SIGNAL_RED), 0.5,
      1e-9);
}

static void
best_signal_is_found_and_red_is_refused_only_if_it_is_flat (void)
{
  const struct
  {
    guint32 from, to;
    DissolveSignal best;
    gboolean refuses_red;
  } wipes[] = {
    { 0xff000000, 0xffffffff, DISSOLVE_SIGNAL_RED, FALSE },
    { 0xff808080, 0xff808280, DISSOLVE_SIGNAL_EQUALIZED_LUMA,
        FALSE }, /* noise */
    { 0x00ffffff, 0xffffffff, DISSOLVE_SIGNAL_ALPHA, TRUE },
    { 0x00000000, 0xffff8000, DISSOLVE_SIGNAL_ALPHA, FALSE },
    { 0xff000000, 0xff0000ff, DISSOLVE_SIGNAL_EQUALIZED_LUMA, TRUE },
    /* Green that was decoded with the wrong matrix. */
    { 0xff000000, 0xff14ff08, DISSOLVE_SIGNAL_EQUALIZED_LUMA, TRUE },
    { 0xffff0000, 0xffffff00, DISSOLVE_SIGNAL_LUMA, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (wipes); i++) {
    DissolveHistograms histograms = { 0 };
    DissolveSignal better;

    add_frame (&histograms, wipes[i].from, wipes[i].to);
    assert_equal_ints (
        dissolve_histograms_find_best (&histograms), wipes[i].best);
    assert_equal_ints (dissolve_histograms_find_better (
                           &histograms, DISSOLVE_CHANNEL_RED, &better),
        wipes[i].refuses_red);
  }
}

static DissolveHistograms
histograms_of (const DissolveFrame *frame)
{
  DissolveHistograms histograms = { 0 };

  dissolve_histograms_add_rgba (&histograms, frame->planes[0].data,
      frame->width, frame->height, frame->planes[0].stride);
  return histograms;
}

static void
every_part_of_a_large_frame_is_sampled (void)
{
  const gint sizes[][2] = { { 1000, 1000 }, { 1000, 500 }, { 1024, 1024 },
    { 257, 256 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_auto (DissolveFrame) frame =
        frame_random ("RGBA", sizes[i][0], sizes[i][1], 1);

    FOR_EACH_PIXEL (&frame, x, y) {
      frame_at (&frame, x, y)[RED] = 255 * y / (frame.height - 1);
      frame_at (&frame, x, y)[ALPHA] = x % 2 * 255;
    }

    const DissolveHistograms histograms = histograms_of (&frame);

    assert_near (
        dissolve_histograms_get_mean (&histograms, DISSOLVE_SIGNAL_RED), 0.5,
        0.01);
    assert_near (
        dissolve_histograms_get_mean (&histograms, DISSOLVE_SIGNAL_ALPHA), 0.5,
        0.01);
  }
}

/* Each is a ramp from left to right, with another color in its top rows. */
static void
border_does_not_mislead_the_advice (guint index)
{
  const struct
  {
    guint8 from[4], to[4], border[4];
    gint border_rows;
    gboolean refuses_red;
  } maps[] = {
    { { 0, 0, 0, 255 }, { 0, 255, 0, 255 }, { 255, 255, 255, 255 }, 1, TRUE },
    { { 0, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 0, 0 }, 5, TRUE },
    { { 110, 110, 110, 255 }, { 145, 145, 145, 255 }, { 128, 128, 128, 40 }, 40,
        FALSE },
  };
  g_auto (DissolveFrame) frame = frame_random ("RGBA", 101, 100, 1);
  DissolveSignal better;

  FOR_EACH_PIXEL (&frame, x, y)
    for (gint c = RED; c <= ALPHA; c++)
      frame_at (&frame, x, y)[c] = y < maps[index].border_rows
          ? maps[index].border[c]
          : (maps[index].from[c] * (100 - x) + maps[index].to[c] * x) / 100;

  const DissolveHistograms histograms = histograms_of (&frame);

  assert_equal_ints (dissolve_histograms_find_better (
                         &histograms, DISSOLVE_CHANNEL_RED, &better),
      maps[index].refuses_red);
  if (maps[index].refuses_red)
    assert_equal_ints (better, DISSOLVE_SIGNAL_EQUALIZED_LUMA);
}

void
add_tests (void)
{
  ADD_TEST (frames_that_are_each_flat_add_up_to_a_fade);
  ADD_TEST (best_signal_is_found_and_red_is_refused_only_if_it_is_flat);
  ADD_TEST (every_part_of_a_large_frame_is_sampled);
  ADD_CASES (border_does_not_mislead_the_advice, 3);
}
