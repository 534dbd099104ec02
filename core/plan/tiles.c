/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tiles.h"

#include <math.h>

#include "alpha.h"
#include "styles/flakes.h"

/* Far more than the shaders' rounding, and far less than a tile's range. */
#define EPSILON 1e-4

#define N_STRIPS 8
#define LEAST_SLANT 0.05

static DissolveMargins
to_fractions (const DissolveTiling *tiling, DissolveMargins units)
{
  return (DissolveMargins){ units.left / tiling->extent[0],
    units.right / tiling->extent[0], units.up / tiling->extent[1],
    units.down / tiling->extent[1] };
}

/* Margins on every side, in fractions of the frame: a length in units, plus the
 * pixels that filtering adds. */
static DissolveMargins
uniform_margins (const DissolveTiling *tiling, gdouble units, gdouble pixels)
{
  const gdouble aside = units / tiling->extent[0] + pixels * tiling->pixel[0];
  const gdouble down = units / tiling->extent[1] + pixels * tiling->pixel[1];

  return (DissolveMargins){ aside, aside, down, down };
}

/* The field value that gives this v, on the 0..65535 scale of
 * DissolveRanges. */
static gdouble
level_at (const DissolveUniforms *uniforms, gdouble v)
{
  return (v - uniforms->edge_offset) / FIELD_GAIN * G_MAXUINT16;
}

/* The cells that have something visible within `shift`, or NULL if unknown. */
static DissolveMask *
find_visible (const DissolveTiling *tiling, const DissolveMask *alpha,
    DissolveGrid grid, gdouble shift)
{
  if (!alpha)
    return NULL;

  g_autoptr (DissolveMask) visible = dissolve_mask_new (alpha->grid, 0);
  DissolveMask *visible_near = dissolve_mask_new (grid, 0);

  for (gsize i = 0; i < dissolve_grid_n_cells (&alpha->grid); i++)
    visible->cells[i] = alpha->cells[i] & DISSOLVE_HAS_VISIBLE;
  dissolve_mask_mark_near (
      visible_near, TRUE, visible, uniform_margins (tiling, shift, 1));
  return visible_near;
}

static DissolveMask *
find_sources (const DissolveTiling *tiling, const DissolveRanges *ranges,
    gdouble edge, const DissolveMask *alpha)
{
  g_autoptr (DissolveMask) visible_near =
      find_visible (tiling, alpha, ranges->grid, 0);
  DissolveMask *sources = dissolve_mask_new (ranges->grid, 0);
  /* The ranges are clamped in the same way. */
  const gdouble level = CLAMP (edge, 0, G_MAXUINT16);
  const gint below = (gint) (level - EPSILON * G_MAXUINT16),
             above = (gint) ceil (level + EPSILON * G_MAXUINT16);
  const gsize n_cells = dissolve_grid_n_cells (&ranges->grid);

  for (gsize i = 0; i < n_cells; i++)
    sources->cells[i] = ranges->cells[i][0] <= above &&
        ranges->cells[i][1] >= below &&
        (!visible_near || visible_near->cells[i]);
  return sources;
}

/* Narrows a box's left and right to the points whose component along `axis` is
 * in `range`. */
static void
clip_box (DissolveMargins *box, const gdouble axis[2], const gdouble range[2])
{
  const gdouble top = -box->up * axis[1], bottom = box->down * axis[1];
  const gdouble one = (range[0] - MAX (top, bottom)) / axis[0],
                other = (range[1] - MIN (top, bottom)) / axis[0];

  box->left = MIN (box->left, -MIN (one, other));
  box->right = MIN (box->right, MAX (one, other));
}

/* In a slanting wind, a rectangle is far smaller than its bounding box. So the
 * box is cut into strips, and each is narrowed to the rectangle. */
static void
mark_near_sources (const DissolveTiling *tiling, DissolveMask *mask,
    guint16 flags, DissolveLengths lengths)
{
  const gdouble x = tiling->wind[0], y = tiling->wind[1];
  const gdouble with = lengths.downwind, against = lengths.upwind;
  const DissolveMargins whole = {
    .left = fabs (y) * lengths.aside + MAX (-x * with, x * against),
    .right = fabs (y) * lengths.aside + MAX (x * with, -x * against),
    .up = fabs (x) * lengths.aside + MAX (-y * with, y * against),
    .down = fabs (x) * lengths.aside + MAX (y * with, -y * against),
  };
  const guint n_strips = fabs (x * y) > LEAST_SLANT ? N_STRIPS : 1;
  const gdouble height = (whole.up + whole.down) / n_strips;

  for (guint i = 0; i < n_strips; i++) {
    DissolveMargins strip = { whole.left, whole.right, whole.up - i * height,
      (i + 1) * height - whole.up };

    if (n_strips > 1) {
      clip_box (&strip, (const gdouble[]){ x, y },
          (const gdouble[]){ -against, with });
      clip_box (&strip, (const gdouble[]){ -y, x },
          (const gdouble[]){ -lengths.aside, lengths.aside });
    }
    dissolve_mask_mark_near (
        mask, flags, tiling->sources, to_fractions (tiling, strip));
  }
}

DissolveMask *
dissolve_tiling_find_bounds (
    const DissolveTiling *tiling, DissolveGrid grid, DissolveBounds bounds)
{
  enum
  {
    ANYWHERE = 1,
    IF_HOLE = 2,
    HOLE = 4
  };
  DissolveMask *mask = dissolve_mask_new (grid, tiling->sources ? 0 : ANYWHERE);

  if (!tiling->sources)
    return mask;

  /* A texel is also read from the pixels next to it. */
  const DissolveMargins texel = { 1.0 / grid.width, 1.0 / grid.width,
    1.0 / grid.height, 1.0 / grid.height };
  const gsize n_cells = dissolve_grid_n_cells (&grid);

  mark_near_sources (tiling, mask, ANYWHERE, bounds.anywhere);
  if (bounds.in_band)
    dissolve_mask_mark_near (mask, ANYWHERE, tiling->band, texel);
  if (bounds.over_holes.downwind == 0)
    return mask;

  mark_near_sources (tiling, mask, IF_HOLE, bounds.over_holes);
  dissolve_mask_mark_near (mask, HOLE, tiling->holes, texel);
  for (gsize i = 0; i < n_cells; i++)
    mask->cells[i] =
        mask->cells[i] & ANYWHERE || mask->cells[i] == (IF_HOLE | HOLE);
  return mask;
}

static DissolveMask *
find_emitters (DissolveFlakeBounds bounds, const DissolveUniforms *uniforms,
    const DissolveRanges *field, const DissolveMask *visible_near)
{
  DissolveMask *emitters = dissolve_mask_new (field->grid, 0);
  const gdouble lowest = level_at (uniforms, bounds.oldest - EPSILON),
                highest = level_at (uniforms, bounds.youngest + EPSILON);

  for (gsize i = 0; i < dissolve_grid_n_cells (&field->grid); i++)
    emitters->cells[i] = field->cells[i][0] <= highest &&
        field->cells[i][1] >= lowest &&
        (!visible_near || visible_near->cells[i]);
  return emitters;
}

DissolveMask *
dissolve_tiling_find_flake_blocks (
    const DissolveTiling *tiling, const DissolveUniforms *uniforms)
{
  /* A grid has a whole size, so a block is measured in this many parts. */
  const guint parts = 1 << 16;
  const gfloat *extent = uniforms->field.frame_extent,
               *flakes = uniforms->flake_grid;
  const DissolveGrid grid = {
    .width =
        (guint) ceil (parts * (gdouble) extent[0] / flakes[0] / GROUP_WIDTH),
    .height =
        (guint) ceil (parts * (gdouble) extent[1] / flakes[0] / GROUP_HEIGHT),
    .side = parts,
    .columns = (guint) flakes[1],
    .rows = (guint) flakes[2],
  };
  DissolveMask *blocks = dissolve_mask_new (grid, !tiling->emitters);

  if (tiling->emitters)
    dissolve_mask_mark_near (
        blocks, TRUE, tiling->emitters, uniform_margins (tiling, 0, 1));
  return blocks;
}

/* Whether a tile with nothing visible in it comes out the same on both sides of
 * the edge. */
static gboolean
hides_the_edge (const DissolveJob *job, guint16 content)
{
  return dissolve_job_burns_over_background (job) &&
      (dissolve_look_background_alpha (job->look) > 0 ||
          !(content & DISSOLVE_HAS_COLOR));
}

void
dissolve_tiling_init (DissolveTiling *tiling, const DissolveJob *job,
    const DissolvePlan *plan, const DissolveUniforms *uniforms,
    const DissolveRanges *field, const DissolveRanges *sources,
    const DissolveMask *alpha)
{
  const DissolveLook *look = job->look;
  const DissolveStyleInfo *style = dissolve_style_of (look);
  const DissolveStyleExtent extent = style->get_extent
      ? style->get_extent (look, uniforms)
      : (DissolveStyleExtent){ 0 };
  const gboolean has_band = plan->has_band_tiles;
  const DissolveGrid grid = field->grid;
  const gsize n_tiles = dissolve_grid_n_cells (&grid);
  const gint gone_below = (gint) level_at (uniforms, -EPSILON),
             covered_above =
                 (gint) floor (level_at (uniforms, look->softness + EPSILON)),
             unburnt_above =
                 (gint) floor (level_at (uniforms, extent.band + EPSILON));

  *tiling = (DissolveTiling){
    .tiles = dissolve_mask_new (grid, 0),
    .extent = { uniforms->field.frame_extent[0],
        uniforms->field.frame_extent[1] },
    .wind = { uniforms->wind_direction[0], uniforms->wind_direction[1] },
    .pixel = { 1.0 / grid.width, 1.0 / grid.height },
  };
  g_autoptr (DissolveMask) visible_near =
      find_visible (tiling, alpha, grid, extent.shift);
  g_autoptr (DissolveMask) heat = NULL;
  g_autoptr (DissolveMask) overlay = NULL;
  g_autoptr (DissolveMask) flakes = dissolve_mask_new (grid, 0);

  if (dissolve_style_has_overlay (style)) {
    tiling->sources = find_sources (
        tiling, sources, level_at (uniforms, look->softness / 2), alpha);
    tiling->holes = dissolve_mask_new (grid, 0);
    tiling->band = dissolve_mask_new (grid, 0);
    for (gsize i = 0; i < n_tiles; i++)
      tiling->holes->cells[i] = field->cells[i][0] <= covered_above;
    heat = dissolve_tiling_find_bounds (
        tiling, grid, (DissolveBounds){ .anywhere = extent.heat });
    overlay = dissolve_tiling_find_bounds (tiling, grid, extent.overlay);
  }
  if (dissolve_style_has_flakes (look)) {
    const DissolveFlakeBounds bounds =
        dissolve_flakes_get_bounds (look, uniforms);

    tiling->emitters = find_emitters (bounds, uniforms, field, visible_near);
    dissolve_mask_mark_near (
        flakes, TRUE, tiling->emitters, to_fractions (tiling, bounds.box));
  }

  for (gsize i = 0; i < n_tiles; i++) {
    const gboolean has_overlay = overlay && overlay->cells[i];
    const gboolean has_flakes = flakes->cells[i];
    const gboolean has_content = !visible_near || visible_near->cells[i];
    const gboolean is_burnt = has_content &&
        (field->cells[i][0] <= unburnt_above || (heat && heat->cells[i]));
    guint16 *tile = &tiling->tiles->cells[i];

    if (tiling->band)
      tiling->band->cells[i] = is_burnt && field->cells[i][1] >= gone_below;
    if (field->cells[i][1] < gone_below ||
        (alpha && !has_content && !has_overlay && !has_flakes &&
            hides_the_edge (job, alpha->cells[i])))
      *tile = has_overlay ? DISSOLVE_TILE_OVERLAY_OVER_B
          : has_flakes    ? DISSOLVE_TILE_FLAKES_OVER_B
                          : DISSOLVE_TILE_DRAW_B;
    else if (field->cells[i][0] > covered_above && !is_burnt)
      *tile = has_overlay ? DISSOLVE_TILE_OVERLAY_OVER_A
          : has_flakes    ? DISSOLVE_TILE_FLAKES_OVER_A
                          : DISSOLVE_TILE_DRAW_A;
    else if (field->cells[i][0] > covered_above && has_band)
      *tile =
          has_overlay ? DISSOLVE_TILE_OVERLAY_OVER_BAND : DISSOLVE_TILE_BAND;
    else
      *tile = DISSOLVE_TILE_BURN;
  }
}

void
dissolve_tiling_init_uniform (DissolveTiling *tiling, const DissolveJob *job,
    guint tile_side, gboolean is_idle)
{
  const DissolveFrame *output = &job->out;
  const DissolveTile idle =
      job->look->amount == 0 ? DISSOLVE_TILE_DRAW_A : DISSOLVE_TILE_DRAW_B;

  *tiling = (DissolveTiling){
    .tiles = dissolve_mask_new (
        dissolve_grid (output->width, output->height, tile_side),
        is_idle ? idle : DISSOLVE_TILE_BURN),
  };
}

void
dissolve_tiling_to_stored (
    DissolveTiling *tiling, DissolveOrientation orientation)
{
  if (!orientation)
    return;

  g_autoptr (DissolveMask) upright = tiling->tiles;
  DissolveMask *tiles = tiling->tiles =
      dissolve_mask_to_stored (upright, orientation);

  /* After a flip, a tile may overlap tiles of several kinds. The full burn
   * program is right for any of them. */
  for (gsize i = 0; i < dissolve_grid_n_cells (&tiles->grid); i++)
    if (tiles->cells[i] & (tiles->cells[i] - 1))
      tiles->cells[i] = DISSOLVE_TILE_BURN;
}

void
dissolve_tiling_clear (DissolveTiling *tiling)
{
  g_clear_pointer (&tiling->tiles, dissolve_mask_free);
  g_clear_pointer (&tiling->sources, dissolve_mask_free);
  g_clear_pointer (&tiling->holes, dissolve_mask_free);
  g_clear_pointer (&tiling->band, dissolve_mask_free);
  g_clear_pointer (&tiling->emitters, dissolve_mask_free);
}
