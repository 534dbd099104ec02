/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each line of tests/released/looks.txt has a preset, an amount, and what the
 * release drew: the mean premultiplied RGBA of each block, in hexadecimal. */

#include "suite.h"

#define BLOCK_SIDE 45
#define COLUMNS 8
#define ROWS 4

/* A mean is rounded, and a few pixels on a rim may differ between GPUs. */
#define TOLERANCE 1.5

static Frame *
frame_new_gradient (void)
{
  Frame *frame =
      frame_new_solid (COLUMNS * BLOCK_SIDE, ROWS * BLOCK_SIDE, 0xff000080);

  FOR_EACH_PIXEL (frame, x, y) {
    frame_at (frame, x, y)[RED] = x / 2;
    frame_at (frame, x, y)[GREEN] = 255 - y;
  }
  return frame;
}

static void
find_means (const Frame *frame, gdouble means[ROWS * COLUMNS * 4])
{
  FOR_EACH_PIXEL (frame, x, y) {
    const guint8 *pixel = frame_at (frame, x, y);
    const gint block = y / BLOCK_SIDE * COLUMNS + x / BLOCK_SIDE;

    for (gint c = RED; c <= ALPHA; c++)
      means[4 * block + c] += (c == ALPHA ? 1 : pixel[c] / 255.0) *
          pixel[ALPHA] / (BLOCK_SIDE * BLOCK_SIDE);
  }
}

GST_START_TEST (presets_look_as_they_were_released)
{
  g_autoptr (Frame) input = frame_new_gradient ();
  g_autoptr (Player) rig = rig_new (FILTER, "");
  g_autofree gchar *text = NULL;

  fail_unless (g_file_get_contents (
      SOURCE_ROOT "/tests/released/looks.txt", &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  fail_unless (lines[0] != NULL);

  for (guint i = 0; lines[i]; i++) {
    g_auto (GStrv) words = g_strsplit (lines[i], " ", -1);
    gdouble means[ROWS * COLUMNS * 4] = { 0 };

    player_set (rig, "@%s amount=%s", words[0], words[1]);
    g_autoptr (Frame) output = rig_draw_at (rig, input, GST_SECOND);
    find_means (output, means);

    assert_equals_int (strlen (words[2]), 2 * G_N_ELEMENTS (means));
    for (gsize j = 0; j < G_N_ELEMENTS (means); j++) {
      const gint released = 16 * g_ascii_xdigit_value (words[2][2 * j]) +
          g_ascii_xdigit_value (words[2][2 * j + 1]);

      fail_unless (fabs (means[j] - released) <= TOLERANCE,
          "%s at %s: channel %zu of block %zu is %.1f, not %d", words[0],
          words[1], j % 4, j / 4, means[j], released);
    }
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, presets_look_as_they_were_released);
}
