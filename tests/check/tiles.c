/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which tiles a frame touches, with no GL. The culling suite checks that none
 * is missed; this one, that few are touched. */

#include "control/properties.h"
#include "render/tiles.h"
#include "suite.h"

#define N_TILES 100
#define TILE_SIDE 16

GST_START_TEST (rectangles_cover_the_flagged_cells_once)
{
  for (guint32 seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_autoptr (Frame) counts = frame_new_solid (
        g_rand_int_range (dice, 1, 40), g_rand_int_range (dice, 1, 40), 0);
    const GstDissolveGrid grid = gst_dissolve_grid (
        counts->info.width, counts->info.height, 1 + seed % 7);
    g_autoptr (GstDissolveMask) mask = gst_dissolve_mask_new (grid, 0);

    for (gsize i = 0; i < gst_dissolve_grid_n_cells (&grid); i++)
      mask->cells[i] = 1 << g_rand_int_range (dice, 0, 4);

    g_autoptr (GArray) rectangles = gst_dissolve_mask_to_rectangles (mask, 7);
    for (guint i = 0; i < rectangles->len; i++) {
      const GstVideoRectangle r =
          g_array_index (rectangles, GstVideoRectangle, i);

      fail_unless (
          r.x + r.w <= counts->info.width && r.y + r.h <= counts->info.height);
      for (gint j = 0; j < r.w * r.h; j++)
        frame_at (counts, r.x + j % r.w, r.y + j / r.w)[RED]++;
    }
    FOR_EACH_PIXEL (counts, x, y)
      assert_near (frame_at (counts, x, y)[RED],
          mask->cells[y / grid.side * grid.columns + x / grid.side] != 8, 0);
  }
}
GST_END_TEST

GST_START_TEST (reach_goes_as_far_as_its_box_on_another_grid)
{
  g_autoptr (GstDissolveMask) from =
      gst_dissolve_mask_new (gst_dissolve_grid (10, 10, 1), 0);
  g_autoptr (GstDissolveMask) near =
      gst_dissolve_mask_new (gst_dissolve_grid (80, 80, 4), 0);

  /* It spans 10 to 12 of the finer cells. */
  from->cells[5 * 10 + 5] = 1;
  gst_dissolve_mask_mark_near (near, 1, from,
      (GstDissolveBox){
          .left = 0.07, .right = 0.17, .up = 0.27, .down = 0.02 });
  for (gint y = 0; y < 20; y++)
    for (gint x = 0; x < 20; x++)
      assert_near (
          near->cells[y * 20 + x], x >= 8 && x < 16 && y >= 4 && y < 13, 0);
}
GST_END_TEST

/* A square frame, one unit high, whose f rises from top to bottom. Gives a
 * letter for each row of tiles, and the length of each run of them. */
static gchar *
describe_wipe (GstDissolveStyle style, gdouble amount)
{
  /* In the order of GstDissolveTile. A capital has air over it. */
  static const gchar letters[] = "#sSABab";
  const GstDissolveTraits software = { .culling = GST_DISSOLVE_CULLING_ALL };
  g_autofree guint16 (*cells)[2] = g_malloc (sizeof *cells * N_TILES * N_TILES);
  const GstDissolveRanges ranges = { gst_dissolve_grid (N_TILES * TILE_SIDE,
                                         N_TILES * TILE_SIDE, TILE_SIDE),
    cells };
  GstDissolveParams params;
  GstDissolveUniforms uniforms;
  GstVideoInfo info;
  const GstDissolveRequest request = { &params, .a.info = &info,
    .out.info = &info };
  g_auto (GstDissolveTiling) tiling = { 0 };
  GString *text = g_string_new (NULL);

  gst_video_info_set_format (
      &info, GST_VIDEO_FORMAT_RGBA, ranges.grid.width, ranges.grid.height);
  gst_dissolve_params_init (&params);
  params.burn_style = style;
  params.amount = amount;
  for (gint i = 0; i < N_TILES * N_TILES; i++)
    for (gint end = 0; end < 2; end++)
      cells[i][end] = (i / N_TILES + end) * G_MAXUINT16 / N_TILES;

  const GstDissolveMethod method =
      gst_dissolve_method_for (&request, &software);
  gst_dissolve_uniforms_init (&uniforms, &request);
  gst_dissolve_tiling_init (
      &tiling, &request, &method, &uniforms, &ranges, &ranges, NULL);

  const guint16 *tiles = tiling.tiles->cells;
  for (gsize row = 1, first = 0; row <= N_TILES; row++) {
    if (row < N_TILES && tiles[row * N_TILES] == tiles[first * N_TILES])
      continue;
    g_string_append_printf (text, "%c%zu ",
        letters[g_bit_nth_lsf (tiles[first * N_TILES], -1)], row - first);
    first = row;
  }
  return g_strchomp (g_string_free (text, FALSE));
}

GST_START_TEST (only_the_edge_and_what_it_reaches_are_touched)
{
  /* The edge is in row 50. The glow's band is 0.1 and the scorch's 0.225; smoke
   * rises 0.29 and light falls 0.075, each with 0.01 for filtering. */
  const gchar *const expected[] = {
    [GST_DISSOLVE_STYLE_NONE] = "b50 #1 a49",
    [GST_DISSOLVE_STYLE_GLOW] = "b50 #1 s10 a39",
    [GST_DISSOLVE_STYLE_HIGHLIGHT] = "b50 #1 s10 a39",
    [GST_DISSOLVE_STYLE_FIRE] = "b19 B31 #1 S9 s14 a26",
  };

  for (guint style = 0; style < G_N_ELEMENTS (expected); style++) {
    g_autofree gchar *actual = describe_wipe (style, 0.505);

    assert_equals_string (actual, expected[style]);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, rectangles_cover_the_flagged_cells_once);
  tcase_add_test (tests, reach_goes_as_far_as_its_box_on_another_grid);
  tcase_add_test (tests, only_the_edge_and_what_it_reaches_are_touched);
}
