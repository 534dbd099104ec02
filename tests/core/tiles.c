/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Which tiles a frame touches, with no GL. The culling suite checks that none
 * is missed; this one, that few are touched. */

#include "look/values.h"
#include "plan/frame-uniforms.h"
#include "plan/tiles.h"
#include "suite.h"

#define N_TILES 100
#define TILE_SIDE 16

static void
rectangles_cover_the_flagged_cells_once (void)
{
  for (guint32 seed = 0; seed < 200; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    const gint width = g_rand_int_range (random, 1, 40);
    const gint height = g_rand_int_range (random, 1, 40);
    guint8 counts[40][40] = { 0 };
    const DissolveGrid grid = dissolve_grid (width, height, 1 + seed % 7);
    g_autoptr (DissolveMask) mask = dissolve_mask_new (grid, 0);

    for (gsize i = 0; i < dissolve_grid_n_cells (&grid); i++)
      mask->cells[i] = 1 << g_rand_int_range (random, 0, 4);

    g_autoptr (GArray) rectangles = dissolve_mask_to_rectangles (mask, 7);
    for (guint i = 0; i < rectangles->len; i++) {
      const DissolveRect r = g_array_index (rectangles, DissolveRect, i);

      g_assert_true (r.x + r.w <= width && r.y + r.h <= height);
      for (gint j = 0; j < r.w * r.h; j++)
        counts[r.y + j / r.w][r.x + j % r.w]++;
    }
    for (gint y = 0; y < height; y++)
      for (gint x = 0; x < width; x++)
        assert_near (counts[y][x],
            mask->cells[y / grid.side * grid.columns + x / grid.side] != 8, 0);
  }
}

static void
margins_extend_a_cell_on_another_grid (void)
{
  g_autoptr (DissolveMask) from =
      dissolve_mask_new (dissolve_grid (10, 10, 1), 0);
  g_autoptr (DissolveMask) near =
      dissolve_mask_new (dissolve_grid (80, 80, 4), 0);

  /* It spans 10 to 12 of the finer cells. */
  from->cells[5 * 10 + 5] = 1;
  dissolve_mask_mark_near (near, 1, from,
      (DissolveMargins){
          .left = 0.07, .right = 0.17, .up = 0.27, .down = 0.02 });
  for (gint y = 0; y < 20; y++)
    for (gint x = 0; x < 20; x++)
      assert_near (
          near->cells[y * 20 + x], x >= 8 && x < 16 && y >= 4 && y < 13, 0);
}

/* A square frame, one unit high, whose f rises from top to bottom. Gives a
 * letter for each row of tiles, and the length of each run of them. */
static gchar *
describe_wipe (DissolveStyle style, gdouble amount)
{
  /* In the order of DissolveTile. A capital is under the overlay layer or
   * flakes. */
  static const gchar letters[] = "#sSABFGab";
  const DissolveGlCaps software = { .culling = DISSOLVE_CULLING_ALL };
  g_autofree guint16 (*cells)[2] = g_malloc (sizeof *cells * N_TILES * N_TILES);
  const DissolveRanges ranges = {
    dissolve_grid (N_TILES * TILE_SIDE, N_TILES * TILE_SIDE, TILE_SIDE), cells
  };
  DissolveLook look;
  DissolveUniforms uniforms;
  const DissolveFrame frame = { dissolve_pixel_format_find ("RGBA"),
    N_TILES * TILE_SIDE, .height = N_TILES * TILE_SIDE };
  const DissolveJob job = { &look, .a = frame, .out = frame };
  g_auto (DissolveTiling) tiling = { 0 };
  GString *text = g_string_new (NULL);

  dissolve_look_init (&look);
  look.burn_style = style;
  look.amount = amount;
  for (gint i = 0; i < N_TILES * N_TILES; i++)
    for (gint end = 0; end < 2; end++)
      cells[i][end] = (i / N_TILES + end) * G_MAXUINT16 / N_TILES;

  const DissolvePlan plan = dissolve_plan_for (&job, &software);
  dissolve_uniforms_init (&uniforms, &job);
  dissolve_tiling_init (
      &tiling, &job, &plan, &uniforms, &ranges, &ranges, NULL);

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

static void
only_tiles_within_the_styles_bounds_are_touched (void)
{
  /* The edge is in row 50. The glow's band is 0.1 and the scorch's 0.17; smoke
   * rises 0.29 and light falls 0.075, each with 0.016 for filtering. */
  const gchar *const expected[] = {
    [DISSOLVE_STYLE_NONE] = "b50 #1 a49",
    [DISSOLVE_STYLE_GLOW] = "b50 #1 s10 a39",
    [DISSOLVE_STYLE_HIGHLIGHT] = "b50 #1 s10 a39",
    [DISSOLVE_STYLE_FIRE] = "b19 B31 #1 S10 s7 a32",
  };

  for (guint style = 0; style < G_N_ELEMENTS (expected); style++) {
    g_autofree gchar *actual = describe_wipe (style, 0.505);

    g_assert_cmpstr (actual, ==, expected[style]);
  }
}

void
add_tests (void)
{
  ADD_TEST (rectangles_cover_the_flagged_cells_once);
  ADD_TEST (margins_extend_a_cell_on_another_grid);
  ADD_TEST (only_tiles_within_the_styles_bounds_are_touched);
}
