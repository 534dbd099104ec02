/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* SVG maps, as the elements render them. */

#include <gio/gio.h>

#include "suite.h"

#define FIELD "view=field burn-style=none noise-location=map.svg"

#define SVG(size) "<svg xmlns='http://www.w3.org/2000/svg' " size ">"
#define RAMP(size) \
  "<linearGradient id='g'><stop stop-color='black'/><stop offset='1' stop-color='white'/></linearGradient>" \
  "<rect " size " fill='url(#g)'/></svg>"
#define WHOLE "width='100%' height='100%'"

static Frame *
draw_field (Player *rig, gint width, gint height)
{
  g_autoptr (Frame) input = frame_new_solid (width, height, 0xffffffff);

  return rig_draw (rig, input);
}

/* cairo and the frame each round to 8 bits. */
static void
assert_shows_ramp (Player *rig)
{
  player_set (rig, FIELD);
  g_autoptr (Frame) field = draw_field (rig, 64, 36);

  FOR_EACH_PIXEL (field, x, y)
    assert_near (frame_at (field, x, y)[RED], 255 * (x + 0.5) / 64, 1.5);
}

GST_START_TEST (svg_fills_the_frame_however_it_gives_its_size)
{
  const gchar *files[] = {
    SVG (WHOLE) RAMP (WHOLE),
    SVG ("") RAMP (WHOLE),
    SVG ("") RAMP ("width='300' height='20'"),
    SVG ("") RAMP ("x='50' y='70' width='100' height='40'"),
    SVG ("") RAMP ("x='-500' y='-7' width='100' height='40'"),
    SVG ("") RAMP ("x='2' width='1' height='.5'"),
    SVG ("") RAMP ("width='300' height='100%'"),
    SVG ("width='4in' height='1in'") RAMP ("width='384' height='96'"),
    SVG ("viewBox='0 0 1 1'") RAMP ("width='1' height='1'"),
    SVG ("viewBox='0 0 1.6 0.9'") RAMP (WHOLE),
    SVG (WHOLE " viewBox='5 5 .4 .3'")
        RAMP ("x='5' y='5' width='.4' height='.3'"),
    SVG ("width='200' viewBox='0 0 4 3'") RAMP (WHOLE),
    SVG ("width='1.5' height='2mm'") RAMP (WHOLE),
    SVG ("width='60000' height='60000'") RAMP (WHOLE),
    "\xef\xbb\xbf" SVG (WHOLE) RAMP (WHOLE),
    "\r\n  <!-- A wipe -->" SVG (WHOLE) RAMP (WHOLE),
  };
  g_autoptr (Player) rig = rig_new (FILTER, "");

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    write_file ("map.svg", files[i], -1);
    assert_shows_ramp (rig);
  }
}
GST_END_TEST

static void
write_gzipped (const gchar *text, gsize cut)
{
  g_autoptr (GZlibCompressor) gzip =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  const gsize capacity = 1 << 20;
  g_autofree gchar *bytes = g_malloc (capacity);
  gsize n_read = 0, size = 0;

  assert_equals_int (
      g_converter_convert (G_CONVERTER (gzip), text, strlen (text), bytes,
          capacity, G_CONVERTER_INPUT_AT_END, &n_read, &size, NULL),
      G_CONVERTER_FINISHED);
  write_file ("map.svg", bytes, (gssize) (size - cut));
}

GST_START_TEST (gzipped_svg_is_read_within_a_limit)
{
  g_autofree gchar *too_long = g_strnfill ((64 << 20) + 1, ' ');
  g_autoptr (Player) rig = rig_new (FILTER, "");

  write_gzipped (SVG (WHOLE) RAMP (WHOLE), 0);
  assert_shows_ramp (rig);

  write_gzipped (SVG (WHOLE) RAMP (WHOLE), 20);
  player_set (rig, FIELD);
  player_expect (rig, GST_MESSAGE_WARNING, "truncated");

  write_gzipped (too_long, 0);
  player_set (rig, FIELD);
  player_expect (rig, GST_MESSAGE_WARNING, "64 MiB");
}
GST_END_TEST

/* Writes a square whose left quarter is white. The rest is black. */
static void
write_square (void)
{
  write_file ("map.svg",
      SVG (
          "width='4' height='4'") "<rect width='4' height='4'/><rect width='1' height='4' fill='white'/></svg>",
      -1);
}

static void
assert_is_white_up_to (const Frame *field, gint edge)
{
  FOR_EACH_PIXEL (field, x, y)
    assert_equals_int (frame_at (field, x, y)[RED], x < edge ? 255 : 0);
}

GST_START_TEST (edge_is_sharp_at_each_size_of_frame)
{
  const gint widths[] = { 16, 3840, 40 };

  write_square ();
  g_autoptr (Player) rig = rig_new (SUBJECT, FIELD);
  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++) {
    g_autoptr (Frame) field = draw_field (rig, widths[i], 4);

    assert_is_white_up_to (field, field->info.width / 4);
  }
}
GST_END_TEST

GST_START_TEST (svg_with_cover_fit_keeps_its_aspect_ratio_and_stays_sharp)
{
  write_square ();
  g_autoptr (Player) rig = rig_new (FILTER, FIELD);
  g_autoptr (Frame) stretched = draw_field (rig, 48, 64);
  assert_is_white_up_to (stretched, 12);

  /* The SVG is now 64 pixels wide, and 8 are cropped on each side. */
  player_set (rig, "noise-fit=cover");
  g_autoptr (Frame) covering = draw_field (rig, 48, 64);
  assert_is_white_up_to (covering, 8);
}
GST_END_TEST

GST_START_TEST (svg_is_sharp_on_a_frame_that_is_stored_sideways)
{
  write_square ();
  g_autoptr (Player) rig = rig_new (FILTER, FIELD " auto-orient=true");

  rig_tag (rig, "a", "rotate-270");
  g_autoptr (Frame) field = draw_field (rig, 6, 64);
  FOR_EACH_PIXEL (field, x, y)
    assert_equals_int (frame_at (field, x, y)[RED], y < 16 ? 255 : 0);
}
GST_END_TEST

GST_START_TEST (svg_may_link_to_a_file_beside_it)
{
  write_file ("ramp.svg", SVG ("width='64' height='36'") RAMP (WHOLE), -1);
  write_file ("map.svg",
      SVG (
          "width='64' height='36'") "<image href='ramp.svg' width='64' height='36'/></svg>",
      -1);
  g_autoptr (Player) rig = rig_new (FILTER, "");

  assert_shows_ramp (rig);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, svg_fills_the_frame_however_it_gives_its_size);
  tcase_add_test (tests, gzipped_svg_is_read_within_a_limit);
  add_test_of_both (tests, edge_is_sharp_at_each_size_of_frame);
  tcase_add_test (
      tests, svg_with_cover_fit_keeps_its_aspect_ratio_and_stays_sharp);
  tcase_add_test (tests, svg_is_sharp_on_a_frame_that_is_stored_sideways);
  tcase_add_test (tests, svg_may_link_to_a_file_beside_it);
}
