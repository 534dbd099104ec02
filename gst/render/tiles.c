/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "tiles.h"

#include <math.h>

#include "alpha.h"
#include "flight.h"
#include "placement.h"

/* Far more than the shaders' rounding, and far less than a tile's range. */
#define DOUBT 1e-4

static GstDissolveBox
to_shares (const GstDissolveTiling *tiling, GstDissolveBox units)
{
  return (GstDissolveBox){ units.left / tiling->extent[0],
    units.right / tiling->extent[0], units.up / tiling->extent[1],
    units.down / tiling->extent[1] };
}

static gboolean
is_empty (GstDissolveBox box)
{
  return box.left + box.right + box.up + box.down == 0;
}

/* A length in units, and the pixels that filtering adds to it. */
static GstDissolveBox
all_round (const GstDissolveTiling *tiling, gdouble units, gdouble pixels)
{
  const gdouble aside = units / tiling->extent[0] + pixels * tiling->pixel[0];
  const gdouble down = units / tiling->extent[1] + pixels * tiling->pixel[1];

  return (GstDissolveBox){ aside, aside, down, down };
}

/* The f at which v has this value, as a range holds it. */
static gdouble
level_at (const GstDissolveUniforms *uniforms, gdouble v)
{
  return (v - uniforms->edge_offset) / FIELD_GAIN * G_MAXUINT16;
}

/* The cells that have something visible within `shift`, or NULL if unknown. */
static GstDissolveMask *
find_fuel (const GstDissolveTiling *tiling, const GstDissolveMask *alpha,
    GstDissolveGrid grid, gdouble shift)
{
  if (!alpha)
    return NULL;

  g_autoptr (GstDissolveMask) visible = gst_dissolve_mask_new (alpha->grid, 0);
  GstDissolveMask *fuel = gst_dissolve_mask_new (grid, 0);

  for (gsize i = 0; i < gst_dissolve_grid_n_cells (&alpha->grid); i++)
    visible->cells[i] = alpha->cells[i] & GST_DISSOLVE_HOLDS_VISIBLE;
  gst_dissolve_mask_mark_near (
      fuel, TRUE, visible, all_round (tiling, shift, 1));
  return fuel;
}

static GstDissolveMask *
find_sources (const GstDissolveTiling *tiling, const GstDissolveRanges *ranges,
    gdouble edge, const GstDissolveMask *alpha)
{
  g_autoptr (GstDissolveMask) fuel = find_fuel (tiling, alpha, ranges->grid, 0);
  GstDissolveMask *sources = gst_dissolve_mask_new (ranges->grid, 0);
  /* The ranges are clamped in the same way. */
  const gdouble level = CLAMP (edge, 0, G_MAXUINT16);
  const gint below = (gint) (level - DOUBT * G_MAXUINT16),
             above = (gint) ceil (level + DOUBT * G_MAXUINT16);
  const gsize n_cells = gst_dissolve_grid_n_cells (&ranges->grid);

  for (gsize i = 0; i < n_cells; i++)
    sources->cells[i] = ranges->cells[i][0] <= above &&
        ranges->cells[i][1] >= below && (!fuel || fuel->cells[i]);
  return sources;
}

GstDissolveMask *
gst_dissolve_tiling_find_reach (const GstDissolveTiling *tiling,
    GstDissolveGrid grid, GstDissolveReach reach)
{
  enum
  {
    ANYWHERE = 1,
    IF_HOLE = 2,
    HOLE = 4
  };
  GstDissolveMask *mask =
      gst_dissolve_mask_new (grid, tiling->sources ? 0 : ANYWHERE);

  if (!tiling->sources)
    return mask;

  gst_dissolve_mask_mark_near (
      mask, ANYWHERE, tiling->sources, to_shares (tiling, reach.anywhere));
  if (is_empty (reach.over_holes))
    return mask;

  /* A texel is also read from the pixels next to it. */
  const GstDissolveBox texel = { 1.0 / grid.width, 1.0 / grid.width,
    1.0 / grid.height, 1.0 / grid.height };
  const gsize n_cells = gst_dissolve_grid_n_cells (&grid);

  gst_dissolve_mask_mark_near (
      mask, IF_HOLE, tiling->sources, to_shares (tiling, reach.over_holes));
  gst_dissolve_mask_mark_near (mask, HOLE, tiling->holes, texel);
  for (gsize i = 0; i < n_cells; i++)
    mask->cells[i] =
        mask->cells[i] & ANYWHERE || mask->cells[i] == (IF_HOLE | HOLE);
  return mask;
}

/* Flags the tiles that flakes may be over. */
static void
mark_flakes (GstDissolveMask *air, const GstDissolveTiling *tiling,
    GstDissolveFlight flight, const GstDissolveUniforms *uniforms,
    const GstDissolveRanges *field, const GstDissolveMask *fuel)
{
  g_autoptr (GstDissolveMask) shedding = gst_dissolve_mask_new (field->grid, 0);
  const gdouble lowest = level_at (uniforms, flight.oldest - DOUBT),
                highest = level_at (uniforms, flight.youngest + DOUBT);

  for (gsize i = 0; i < gst_dissolve_grid_n_cells (&field->grid); i++)
    shedding->cells[i] = field->cells[i][0] <= highest &&
        field->cells[i][1] >= lowest && (!fuel || fuel->cells[i]);
  gst_dissolve_mask_mark_near (
      air, TRUE, shedding, to_shares (tiling, flight.box));
}

/* Whether a tile with nothing visible in it comes out the same on both sides of
 * the edge. */
static gboolean
hides_the_edge (const GstDissolveRequest *request, guint16 holds)
{
  return !request->is_transition &&
      (gst_dissolve_params_background_alpha (request->params) > 0 ||
          !(holds & GST_DISSOLVE_HOLDS_COLOR));
}

/* Worth more programs where a branch saves nothing. */
static gboolean
sets_band_apart (
    const GstDissolveParams *params, const GstDissolveMethod *method)
{
  return method->culls && !method->branches &&
      gst_dissolve_style_of (params)->get_extent;
}

void
gst_dissolve_tiling_init (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, const GstDissolveMethod *method,
    const GstDissolveUniforms *uniforms, const GstDissolveRanges *field,
    const GstDissolveRanges *sources, const GstDissolveMask *alpha)
{
  const GstDissolveParams *params = request->params;
  const GstDissolveStyleInfo *style = gst_dissolve_style_of (params);
  const GstDissolveStyleExtent extent = style->get_extent
      ? style->get_extent (params, uniforms)
      : (GstDissolveStyleExtent){ 0 };
  const gboolean has_band = sets_band_apart (params, method);
  const GstDissolveGrid grid = field->grid;
  const gsize n_tiles = gst_dissolve_grid_n_cells (&grid);
  const gint gone_below = (gint) level_at (uniforms, -DOUBT),
             covered_above =
                 (gint) floor (level_at (uniforms, params->softness + DOUBT)),
             unburnt_above =
                 (gint) floor (level_at (uniforms, extent.band + DOUBT));

  *tiling = (GstDissolveTiling){
    .tiles = gst_dissolve_mask_new (grid, 0),
    .extent = { uniforms->field.frame_extent[0],
        uniforms->field.frame_extent[1] },
    .pixel = { 1.0 / grid.width, 1.0 / grid.height },
  };
  g_autoptr (GstDissolveMask) fuel =
      find_fuel (tiling, alpha, grid, extent.shift);
  g_autoptr (GstDissolveMask) heat = NULL;
  g_autoptr (GstDissolveMask) air = NULL;

  if (gst_dissolve_style_has_air (style)) {
    tiling->sources = find_sources (
        tiling, sources, level_at (uniforms, params->softness / 2), alpha);
    tiling->holes = gst_dissolve_mask_new (grid, 0);
    for (gsize i = 0; i < n_tiles; i++)
      tiling->holes->cells[i] = field->cells[i][0] <= covered_above;
    heat = gst_dissolve_tiling_find_reach (
        tiling, grid, (GstDissolveReach){ .anywhere = extent.heat });
    air = gst_dissolve_tiling_find_reach (tiling, grid, extent.air);
  }
  if (gst_dissolve_style_sheds (params)) {
    air = air ? air : gst_dissolve_mask_new (grid, 0);
    mark_flakes (air, tiling, gst_dissolve_flight_of (params, uniforms),
        uniforms, field, fuel);
  }

  for (gsize i = 0; i < n_tiles; i++) {
    const gboolean has_air = air && air->cells[i];
    const gboolean has_fuel = !fuel || fuel->cells[i];
    const gboolean is_burnt = has_fuel &&
        (field->cells[i][0] <= unburnt_above || (heat && heat->cells[i]));
    guint16 *tile = &tiling->tiles->cells[i];

    if (field->cells[i][1] < gone_below ||
        (alpha && !has_fuel && !has_air &&
            hides_the_edge (request, alpha->cells[i])))
      *tile = has_air ? GST_DISSOLVE_TILE_AIR_OVER_B : GST_DISSOLVE_TILE_DRAW_B;
    else if (field->cells[i][0] > covered_above && !is_burnt)
      *tile = has_air ? GST_DISSOLVE_TILE_AIR_OVER_A : GST_DISSOLVE_TILE_DRAW_A;
    else if (field->cells[i][0] > covered_above && has_band)
      *tile =
          has_air ? GST_DISSOLVE_TILE_AIR_OVER_BAND : GST_DISSOLVE_TILE_BAND;
    else
      *tile = GST_DISSOLVE_TILE_BURN;
  }
}

void
gst_dissolve_tiling_init_uniform (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, guint tile_side, gboolean is_idle)
{
  const GstVideoInfo *output = request->out.info;
  const GstDissolveTile idle = request->params->amount == 0
      ? GST_DISSOLVE_TILE_DRAW_A
      : GST_DISSOLVE_TILE_DRAW_B;

  *tiling = (GstDissolveTiling){
    .tiles = gst_dissolve_mask_new (
        gst_dissolve_grid (output->width, output->height, tile_side),
        is_idle ? idle : GST_DISSOLVE_TILE_BURN),
  };
}

void
gst_dissolve_tiling_unturn (GstDissolveTiling *tiling, GstDissolveTurn turn)
{
  if (!turn)
    return;

  g_autoptr (GstDissolveMask) upright = tiling->tiles;
  GstDissolveMask *tiles = tiling->tiles =
      gst_dissolve_mask_unturn (upright, turn);

  /* A flipped grid need not line up. The full program suits any tile. */
  for (gsize i = 0; i < gst_dissolve_grid_n_cells (&tiles->grid); i++)
    if (tiles->cells[i] & (tiles->cells[i] - 1))
      tiles->cells[i] = GST_DISSOLVE_TILE_BURN;
}

void
gst_dissolve_tiling_clear (GstDissolveTiling *tiling)
{
  g_clear_pointer (&tiling->tiles, gst_dissolve_mask_free);
  g_clear_pointer (&tiling->sources, gst_dissolve_mask_free);
  g_clear_pointer (&tiling->holes, gst_dissolve_mask_free);
}

/* What is the same for all of one input's plain tiles. */
typedef struct
{
  GstVideoRectangle place;
  GstDissolveTile drawn;
  GstDissolveTile copied; /* the same, if it cannot be */
} Plain;

static gboolean
can_copy (const GstDissolvePicture *input, const GstDissolvePicture *output,
    gboolean may)
{
  /* Two bits of alpha are flattened, which a copy would not do. */
  const gboolean is_flattened = GST_VIDEO_INFO_HAS_ALPHA (output->info) &&
      !gst_dissolve_has_full_alpha (output->info->finfo);

  return may && !is_flattened && gst_dissolve_reads_as_copy (input, output);
}

static gboolean
can_copy_a (const GstDissolveRequest *request, gboolean may)
{
  return request->params->tint == G_MAXUINT32 &&
      can_copy (&request->a, &request->out, may);
}

/* Where U and V take turns, no one texel fills a tile. */
static gboolean
can_fill (const GstVideoInfo *output)
{
  return gst_dissolve_pixel_format_of (output)->packing != PACKED_IN_PAIRS;
}

static Plain
plain_of (const GstDissolvePicture *input, const GstDissolvePicture *output,
    GstDissolveTile drawn, GstDissolveTile copied, gboolean is_copied)
{
  return (Plain){ gst_dissolve_place (input, output).place, drawn,
    is_copied ? copied : drawn };
}

static gboolean
is_in_bars (const Plain *plain, GstVideoRectangle tile)
{
  const GstVideoRectangle *place = &plain->place;

  return tile.x >= place->x + place->w || tile.x + tile.w <= place->x ||
      tile.y >= place->y + place->h || tile.y + tile.h <= place->y;
}

static gboolean
touches_bars (const Plain *plain, GstVideoRectangle tile)
{
  const GstVideoRectangle *place = &plain->place;

  return tile.x < place->x || tile.x + tile.w > place->x + place->w ||
      tile.y < place->y || tile.y + tile.h > place->y + place->h;
}

void
gst_dissolve_tiling_spare_shader (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, const GstDissolveMask *alpha,
    gboolean may_copy)
{
  const GstVideoInfo *output = request->out.info;
  const GstDissolveGrid grid = tiling->tiles->grid;
  const gint side = (gint) grid.side;
  const Plain a =
      plain_of (&request->a, &request->out, GST_DISSOLVE_TILE_DRAW_A,
          GST_DISSOLVE_TILE_COPY_A, can_copy_a (request, may_copy));
  const Plain b = plain_of (&request->b, &request->out,
      GST_DISSOLVE_TILE_DRAW_B, GST_DISSOLVE_TILE_COPY_B,
      can_copy (&request->b, &request->out, may_copy));
  const gboolean shows_through_a = gst_dissolve_background_shows (request);
  const gboolean fills = can_fill (output);
  gsize i = 0;

  for (gint top = 0; top < output->height; top += side) {
    for (gint left = 0; left < output->width; left += side, i++) {
      guint16 *tile = &tiling->tiles->cells[i];
      const Plain *plain = *tile == a.drawn ? &a : &b;
      const guint16 holds = alpha ? alpha->cells[i] : G_MAXUINT16;
      const gboolean is_laid = plain == &a && shows_through_a;
      const GstVideoRectangle area = { left, top,
        MIN (side, output->width - left), MIN (side, output->height - top) };

      if (*tile != plain->drawn)
        continue;
      if (fills &&
          (is_in_bars (plain, area) ||
              (is_laid && !(holds & GST_DISSOLVE_HOLDS_VISIBLE))))
        *tile = GST_DISSOLVE_TILE_BACKGROUND;
      else if (!touches_bars (plain, area) &&
          (!is_laid || !(holds & GST_DISSOLVE_HOLDS_TRANSLUCENT)))
        *tile = plain->copied;
    }
  }
}

guint16
gst_dissolve_tiles_shaded_for (
    const GstDissolveRequest *request, const GstDissolveMethod *method)
{
  const GstDissolvePicture *output = &request->out;
  const gboolean draws_every_plain_tile =
      (method->culls && !method->copies) || !can_fill (output->info);
  const gboolean has_air = method->culls &&
      (gst_dissolve_style_has_air (gst_dissolve_style_of (request->params)) ||
          gst_dissolve_style_sheds (request->params));
  const gboolean has_band = sets_band_apart (request->params, method);
  guint16 tiles = GST_DISSOLVE_TILE_BURN;

  if (has_air)
    tiles |= GST_DISSOLVE_TILE_AIR_OVER_A | GST_DISSOLVE_TILE_AIR_OVER_B;
  if (has_band)
    tiles |= GST_DISSOLVE_TILE_BAND;
  if (has_air && has_band)
    tiles |= GST_DISSOLVE_TILE_AIR_OVER_BAND;
  if (draws_every_plain_tile ||
      (request->a.info &&
          (!can_copy_a (request, method->copies) ||
              gst_dissolve_place (&request->a, output).has_bars ||
              gst_dissolve_background_shows (request))))
    tiles |= GST_DISSOLVE_TILE_DRAW_A;
  if (draws_every_plain_tile ||
      (request->b.info &&
          (!can_copy (&request->b, output, method->copies) ||
              gst_dissolve_place (&request->b, output).has_bars)))
    tiles |= GST_DISSOLVE_TILE_DRAW_B;
  return tiles;
}
