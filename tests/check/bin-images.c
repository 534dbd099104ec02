/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Image files that are linked straight to dissolvetransition. */

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "suite.h"

#define ORANGE 0xffe08020

static Player *
play_image (void)
{
  return player_new (
      "filesrc location=image ! dissolvetransition name=e dissolve-out=0.1 ! video/x-raw,framerate=10/1 ! appsink name=sink sync=false");
}

/* It is 32 by 16 and orange, and its left half is black. */
static GBytes *
encode (const gchar *type, gboolean has_alpha, guint8 left_alpha)
{
  g_autoptr (GdkPixbuf) image =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, has_alpha, 8, 32, 16);
  g_autoptr (GdkPixbuf) left = gdk_pixbuf_new_subpixbuf (image, 0, 0, 16, 16);
  gchar *data = NULL;
  gsize size = 0;

  gdk_pixbuf_fill (image, ORANGE << 8 | 0xff);
  gdk_pixbuf_fill (left, left_alpha);
  fail_unless (
      gdk_pixbuf_save_to_buffer (image, &data, &size, type, NULL, NULL));
  return g_bytes_new_take (data, size);
}

static void
write_image (const gchar *type, gboolean has_alpha, guint8 left_alpha)
{
  g_autoptr (GBytes) bytes = encode (type, has_alpha, left_alpha);

  write_file ("image", g_bytes_get_data (bytes, NULL),
      (gssize) g_bytes_get_size (bytes));
}

static Frame *
first_frame (void)
{
  g_autoptr (Player) player = play_image ();

  player_play (player);
  return player_pull (player);
}

static void
assert_orange (const Frame *frame, gint x, gint y)
{
  for (guint c = RED; c <= BLUE; c++)
    assert_near (
        *frame_component (frame, c, x, y), ORANGE >> (16 - 8 * c) & 0xff, 4);
}

GST_START_TEST (each_type_is_read)
{
  static const gchar *const types[] = { "png", "jpeg", "bmp", "tiff" };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    write_image (types[i], FALSE, 0);
    g_autoptr (Frame) frame = first_frame ();

    assert_orange (frame, 28, 8);
  }
}
GST_END_TEST

GST_START_TEST (photo_is_upright)
{
  /* One EXIF entry: the top of the photo is on its left. */
  static const gchar exif[] =
      "\xff\xd8\xff\xe1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08"
      "\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
  g_autoptr (GBytes) jpeg = encode ("jpeg", FALSE, 0);
  g_autoptr (GString) file = g_string_new_len (exif, sizeof exif - 1);

  g_string_append_len (file, (const gchar *) g_bytes_get_data (jpeg, NULL) + 2,
      (gssize) g_bytes_get_size (jpeg) - 2);
  write_file ("image", file->str, (gssize) file->len);

  g_autoptr (Frame) frame = first_frame ();
  assert_equals_int (frame->info.height, 32);
  assert_orange (frame, 2, 28);
}
GST_END_TEST

GST_START_TEST (alpha_counts_only_if_it_is_used)
{
  write_image ("png", TRUE, __i__ ? 0 : 255);
  g_autoptr (Frame) frame = first_frame ();

  assert_equals_int (GST_VIDEO_INFO_HAS_ALPHA (&frame->info), __i__);
  assert_orange (frame, 28, 8);
}
GST_END_TEST

/* One pixel, and a palette of red and blue. Each frame lasts 0.3 s. */
#define GIF_HEADER(size) \
  "GIF89a" size "\x80\0\0\xff\0\0\0\0\xff!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
#define GIF_FRAME(code) \
  "!\xf9\x04\0\x1e\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02" code "\x01\0"

GST_START_TEST (animated_gif_plays_once)
{
  static const gchar gif[] =
      GIF_HEADER ("\x01\0\x01\0") GIF_FRAME ("\x44") GIF_FRAME ("\x4c") ";";

  write_file ("image", LITERAL (gif));
  g_autoptr (Player) player = play_image ();
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 6);
  for (guint i = 0; i < frames->len; i++)
    assert_equals_int (
        *frame_component (FRAME (frames, i), i < 3 ? RED : BLUE, 0, 0), 255);
}
GST_END_TEST

GST_START_TEST (huge_image_is_refused_at_its_header)
{
  static const gchar gif[] =
      GIF_HEADER ("\xff\xff\xff\xff") GIF_FRAME ("\x44") ";";

  write_file ("image", LITERAL (gif));
  g_autoptr (Player) player = play_image ();
  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_expect (
      player, GST_MESSAGE_ERROR, "on sink_0 cannot be decoded: No side");
}
GST_END_TEST

GST_START_TEST (truncated_image_is_an_error)
{
  g_autoptr (GBytes) bytes = encode (__i__ ? "jpeg" : "png", FALSE, 0);

  write_file ("image", g_bytes_get_data (bytes, NULL),
      (gssize) g_bytes_get_size (bytes) - 30);
  g_autoptr (Player) player = play_image ();
  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_expect (
      player, GST_MESSAGE_ERROR, "\"image\" on sink_0 cannot be decoded");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, each_type_is_read);
  tcase_add_test (tests, photo_is_upright);
  tcase_add_loop_test (tests, alpha_counts_only_if_it_is_used, 0, 2);
  tcase_add_test (tests, animated_gif_plays_once);
  tcase_add_test (tests, huge_image_is_refused_at_its_header);
  tcase_add_loop_test (tests, truncated_image_is_an_error, 0, 2);
}
