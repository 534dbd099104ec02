/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which part of a map file is read, and the warning of a flat one. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "suite.h"

#define FIELD "view=field burn-style=none"
#define WIDTH 64

/* Goes from one ARGB color on the left to another on the right. */
static void
write_wipe (const gchar *path, const gchar *format, guint32 from, guint32 to)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (
      GDK_COLORSPACE_RGB, (from & to) >> 24 != 0xff, 8, WIDTH, 1);
  guint8 *byte = gdk_pixbuf_get_pixels (pixbuf);
  const guint shifts[] = { 16, 8, 0, 24 };

  for (guint x = 0; x < WIDTH; x++)
    for (gint i = 0; i < gdk_pixbuf_get_n_channels (pixbuf); i++)
      *byte++ = ((from >> shifts[i] & 0xff) * (WIDTH - 1 - x) +
                    (to >> shifts[i] & 0xff) * x) /
          (WIDTH - 1);
  fail_unless (gdk_pixbuf_save (pixbuf, path, format, NULL, NULL));
}

/* No channel is flat. On the left, red is 200, luma 118 and alpha 50. */
static void
write_colorful (const gchar *path)
{
  write_wipe (path, "png", 0x32c86432, 0xff000000);
}

static gint
next_left (Player *rig)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, 2, 0xffffffff);
  g_autoptr (Frame) field = rig_draw (rig, input);

  return frame_at (field, 0, 0)[RED];
}

GST_START_TEST (channel_changes_at_any_time_and_needs_no_file)
{
  write_colorful ("map.png");
  g_autoptr (Player) rig = rig_new (SUBJECT, FIELD " noise-location=map.png");

  assert_equals_int (next_left (rig), 200);
  fail_if (g_remove ("map.png"));
  player_set (rig, "noise-channel=luma");
  assert_equals_int (next_left (rig), 118);
  player_set (rig, "noise-channel=alpha");
  assert_equals_int (next_left (rig), 50);

  write_wipe ("other.png", "png", 0x14000000, 0xffffffff);
  player_set (rig, "noise-location=other.png");
  assert_equals_int (next_left (rig), 20);
}
GST_END_TEST

GST_START_TEST (saved_preset_keeps_the_channel_and_a_look_leaves_it)
{
  write_colorful ("map.png");
  g_autoptr (Player) model = rig_new (
      FILTER, "burn-style=none noise-channel=alpha noise-location=map.png");
  fail_unless (gst_preset_save_preset (GST_PRESET (model->element), "mine"));

  g_autoptr (Player) rig = rig_new (FILTER, "@mine " FIELD);
  assert_equals_int (next_left (rig), 50);
  player_set (rig, "look=burn " FIELD);
  assert_equals_int (next_left (rig), 50);

  g_autoptr (Player) pair = rig_new (TRANSITION, FIELD);
  gst_child_proxy_set (
      GST_CHILD_PROXY (pair->element), "sink_1::preset", "mine", NULL);
  assert_equals_int (next_left (pair), 50);
}
GST_END_TEST

GST_START_TEST (flat_channel_gives_one_warning_that_names_the_cure)
{
  const struct
  {
    const gchar *format;
    guint32 from, to;
    const gchar *channel, *cure;
  } wipes[] = {
    { "png", 0x00ffffff, 0xffffffff, "red", "noise-channel=alpha" },
    { "tiff", 0x00000000, 0xff000000, "luma", "noise-channel=alpha" },
    { "png", 0xff000000, 0xff0000ff, "red", "noise-channel=luma" },
    { "jpeg", 0xff000000, 0xff0000ff, "red", "noise-channel=luma" },
    { "png", 0xff000000, 0xffffffff, "alpha", "noise-channel=red" },
  };
  g_autoptr (Player) rig = rig_new (SUBJECT, FIELD);

  for (gsize i = 0; i < G_N_ELEMENTS (wipes); i++) {
    write_wipe ("map", wipes[i].format, wipes[i].from, wipes[i].to);
    player_set (rig, "noise-location=map noise-channel=%s", wipes[i].channel);
    next_left (rig);
    player_expect (rig, GST_MESSAGE_WARNING, wipes[i].cure);
    next_left (rig);
    player_set (rig, "%s", wipes[i].cure);
    next_left (rig);
  }
}
GST_END_TEST

/* Red is 0 where nothing is painted, and so has two levels. */
GST_START_TEST (wipe_in_alpha_is_told_from_a_shape_on_nothing)
{
  static const gchar format[] =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"
      "<radialGradient id='g'><stop stop-color='white'/>"
      "<stop offset='1' stop-color='white' stop-opacity='%d'/></radialGradient>"
      "<circle cx='1' cy='1' r='1' fill='url(#g)'/></svg>";
  g_autofree gchar *shape = g_strdup_printf (format, 1);
  g_autofree gchar *wipe = g_strdup_printf (format, 0);

  write_file ("shape.svg", shape, -1);
  write_file ("wipe.svg", wipe, -1);
  g_autoptr (Player) rig = rig_new (FILTER, FIELD " noise-location=shape.svg");
  next_left (rig);
  fail_if (gst_bus_pop_filtered (rig->bus, GST_MESSAGE_WARNING));

  player_set (rig, "noise-location=wipe.svg");
  next_left (rig);
  player_expect (rig, GST_MESSAGE_WARNING, "noise-channel=alpha");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, channel_changes_at_any_time_and_needs_no_file);
  tcase_add_test (tests, saved_preset_keeps_the_channel_and_a_look_leaves_it);
  add_test_of_both (tests, flat_channel_gives_one_warning_that_names_the_cure);
  tcase_add_test (tests, wipe_in_alpha_is_told_from_a_shape_on_nothing);
}
