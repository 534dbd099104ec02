/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "mask.h"
#include "plan.h"
#include "styles/style.h"

G_BEGIN_DECLS

/* Tile culling: sorts a frame's tiles by the least work that each needs. This
 * file has no GL. */

/* A tile has exactly one of these. */
typedef enum
{
  DISSOLVE_TILE_BURN = 1 << 0,
  /* In the style's band, but with no hole. */
  DISSOLVE_TILE_BAND = 1 << 1,
  DISSOLVE_TILE_OVERLAY_OVER_BAND = 1 << 2,
  /* Plain A or plain B, with the style's overlay layer on top. */
  DISSOLVE_TILE_OVERLAY_OVER_A = 1 << 3,
  DISSOLVE_TILE_OVERLAY_OVER_B = 1 << 4,
  /* The same, with only flakes on top. */
  DISSOLVE_TILE_FLAKES_OVER_A = 1 << 5,
  DISSOLVE_TILE_FLAKES_OVER_B = 1 << 6,
  /* Plain, but still to be scaled, converted, tinted or blended with the
   * background. */
  DISSOLVE_TILE_DRAW_A = 1 << 7,
  DISSOLVE_TILE_DRAW_B = 1 << 8,
  DISSOLVE_TILE_COPY_A = 1 << 9,
  DISSOLVE_TILE_COPY_B = 1 << 10,
  DISSOLVE_TILE_BACKGROUND = 1 << 11,
} DissolveTile;

#define DISSOLVE_FLAKE_TILES \
  (DISSOLVE_TILE_FLAKES_OVER_A | DISSOLVE_TILE_FLAKES_OVER_B)
#define DISSOLVE_STYLED_TILES \
  (DISSOLVE_TILE_BURN | DISSOLVE_TILE_BAND | DISSOLVE_TILE_OVERLAY_OVER_BAND | \
      DISSOLVE_TILE_OVERLAY_OVER_A | DISSOLVE_TILE_OVERLAY_OVER_B | \
      DISSOLVE_FLAKE_TILES)
#define DISSOLVE_SHADED_TILES \
  (DISSOLVE_STYLED_TILES | DISSOLVE_TILE_DRAW_A | DISSOLVE_TILE_DRAW_B)

/* The minimum and maximum field value in each cell, as 0..65535. */
typedef struct
{
  DissolveGrid grid;
  guint16 (*cells)[2];
} DissolveRanges;

typedef struct
{
  DissolveMask *tiles;
  /* NULL for a style with no overlay layer, or if every tile is drawn. */
  DissolveMask *sources, *holes, *band;
  /* Where the flakes in flight came from. NULL with no flakes, or if every tile
   * is drawn. */
  DissolveMask *emitters;
  gdouble extent[2]; /* of the frame, in units */
  gdouble wind[2]; /* its direction */
  gdouble pixel[2]; /* a pixel's size, in fractions of the frame */
} DissolveTiling;

/* Gives all tiles one kind: plain if the frame is idle, and otherwise
 * DISSOLVE_TILE_BURN. */
void dissolve_tiling_init_uniform (DissolveTiling *tiling,
    const DissolveJob *job, guint tile_side, gboolean is_idle);

/* Sorts the tiles of the upright frame. `alpha` is A's dissolve_alpha_scan() on
 * the field's grid, or NULL if any tile may burn. */
void dissolve_tiling_init (DissolveTiling *tiling, const DissolveJob *job,
    const DissolvePlan *plan, const DissolveUniforms *uniforms,
    const DissolveRanges *field, const DissolveRanges *sources,
    const DissolveMask *alpha);

/* Converts the tiles from the upright frame to the stored orientation. */
void dissolve_tiling_to_stored (
    DissolveTiling *tiling, DissolveOrientation orientation);

void dissolve_tiling_clear (DissolveTiling *tiling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveTiling, dissolve_tiling_clear)

/* Returns a mask on `grid` that flags the cells within `bounds` of a source. */
DissolveMask *dissolve_tiling_find_bounds (
    const DissolveTiling *tiling, DissolveGrid grid, DissolveBounds bounds);

/* Returns a mask with a cell for each block of one kind of flake. It flags the
 * blocks that may have a flake in flight. */
DissolveMask *dissolve_tiling_find_flake_blocks (
    const DissolveTiling *tiling, const DissolveUniforms *uniforms);

G_END_DECLS
