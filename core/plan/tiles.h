/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "mask.h"
#include "plan.h"
#include "styles/style.h"

G_BEGIN_DECLS

/* Which tiles a frame touches, and the least that each needs. Arithmetic alone.
 */

/* A tile has exactly one of these. */
typedef enum
{
  DISSOLVE_TILE_BURN = 1 << 0,
  /* Burnt, but with no hole. */
  DISSOLVE_TILE_BAND = 1 << 1,
  DISSOLVE_TILE_OVERLAY_OVER_BAND = 1 << 2,
  /* Plain A or plain B, with the style's air over it. */
  DISSOLVE_TILE_OVERLAY_OVER_A = 1 << 3,
  DISSOLVE_TILE_OVERLAY_OVER_B = 1 << 4,
  /* Plain, but still to be scaled, converted, tinted or laid on a background.
   */
  DISSOLVE_TILE_DRAW_A = 1 << 5,
  DISSOLVE_TILE_DRAW_B = 1 << 6,
  DISSOLVE_TILE_COPY_A = 1 << 7,
  DISSOLVE_TILE_COPY_B = 1 << 8,
  DISSOLVE_TILE_BACKGROUND = 1 << 9,
} DissolveTile;

#define DISSOLVE_STYLED_TILES \
  (DISSOLVE_TILE_BURN | DISSOLVE_TILE_BAND | DISSOLVE_TILE_OVERLAY_OVER_BAND | \
      DISSOLVE_TILE_OVERLAY_OVER_A | DISSOLVE_TILE_OVERLAY_OVER_B)
#define DISSOLVE_SHADED_TILES \
  (DISSOLVE_STYLED_TILES | DISSOLVE_TILE_DRAW_A | DISSOLVE_TILE_DRAW_B)

/* The least and the greatest f of each cell, as 0..65535. */
typedef struct
{
  DissolveGrid grid;
  guint16 (*cells)[2];
} DissolveRanges;

typedef struct
{
  DissolveMask *tiles;
  /* NULL for a style with no air, or if every tile is drawn. */
  DissolveMask *sources, *holes;
  gdouble extent[2]; /* of the frame, in units */
  gdouble pixel[2]; /* in shares of the frame */
} DissolveTiling;

/* Every tile burns or, in an idle frame, is plain. */
void dissolve_tiling_init_uniform (DissolveTiling *tiling,
    const DissolveJob *job, guint tile_side, gboolean is_idle);

/* `alpha` is A's survey, on the field's grid, or NULL. */
void dissolve_tiling_init (DissolveTiling *tiling, const DissolveJob *job,
    const DissolvePlan *plan, const DissolveUniforms *uniforms,
    const DissolveRanges *field, const DissolveRanges *sources,
    const DissolveMask *alpha);

/* Those tiles are as the viewer sees the frame. This lays them as it is stored.
 */
void dissolve_tiling_to_stored (
    DissolveTiling *tiling, DissolveOrientation orientation);

void dissolve_tiling_clear (DissolveTiling *tiling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveTiling, dissolve_tiling_clear)

/* Turns the plain tiles that need no shader into background and, if allowed,
 * copies. */
void dissolve_tiling_find_copies (DissolveTiling *tiling,
    const DissolveJob *job, const DissolveMask *alpha, gboolean may_copy);

/* The kinds of tile that may need a shader, at any amount. */
guint16 dissolve_tiles_shaded_for (
    const DissolveJob *job, const DissolvePlan *plan);

/* A mask on any grid, with flags where the reach extends. */
DissolveMask *dissolve_tiling_find_bounds (
    const DissolveTiling *tiling, DissolveGrid grid, DissolveBounds bounds);

G_END_DECLS
