/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "method.h"
#include "styles.h"

G_BEGIN_DECLS

/* Which tiles a frame touches, and the least that each needs. Arithmetic alone.
 */

/* A tile has exactly one of these. */
typedef enum
{
  GST_DISSOLVE_TILE_BURN = 1 << 0,
  /* Burnt, but with no hole. */
  GST_DISSOLVE_TILE_BAND = 1 << 1,
  GST_DISSOLVE_TILE_AIR_OVER_BAND = 1 << 2,
  /* Plain A or plain B, with the style's air over it. */
  GST_DISSOLVE_TILE_AIR_OVER_A = 1 << 3,
  GST_DISSOLVE_TILE_AIR_OVER_B = 1 << 4,
  /* Plain, but still to be scaled, converted, tinted or laid on a background.
   */
  GST_DISSOLVE_TILE_DRAW_A = 1 << 5,
  GST_DISSOLVE_TILE_DRAW_B = 1 << 6,
  GST_DISSOLVE_TILE_COPY_A = 1 << 7,
  GST_DISSOLVE_TILE_COPY_B = 1 << 8,
  GST_DISSOLVE_TILE_BACKGROUND = 1 << 9,
} GstDissolveTile;

#define GST_DISSOLVE_STYLED_TILES \
  (GST_DISSOLVE_TILE_BURN | GST_DISSOLVE_TILE_BAND | \
      GST_DISSOLVE_TILE_AIR_OVER_BAND | GST_DISSOLVE_TILE_AIR_OVER_A | \
      GST_DISSOLVE_TILE_AIR_OVER_B)
#define GST_DISSOLVE_SHADED_TILES \
  (GST_DISSOLVE_STYLED_TILES | GST_DISSOLVE_TILE_DRAW_A | \
      GST_DISSOLVE_TILE_DRAW_B)

/* The least and the greatest f of each cell, as 0..65535. */
typedef struct
{
  GstDissolveGrid grid;
  guint16 (*cells)[2];
} GstDissolveRanges;

typedef struct
{
  GstDissolveMask *tiles;
  /* NULL for a style with no air, or if every tile is drawn. */
  GstDissolveMask *sources, *holes;
  gdouble extent[2]; /* of the frame, in units */
  gdouble pixel[2]; /* in shares of the frame */
} GstDissolveTiling;

/* Every tile burns or, in an idle frame, is plain. */
void gst_dissolve_tiling_init_uniform (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, guint tile_side, gboolean is_idle);

/* `alpha` is A's survey, on the field's grid, or NULL. */
void gst_dissolve_tiling_init (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, const GstDissolveMethod *method,
    const GstDissolveUniforms *uniforms, const GstDissolveRanges *field,
    const GstDissolveRanges *sources, const GstDissolveMask *alpha);

/* Those tiles are as the viewer sees the frame. This lays them as it is stored.
 */
void gst_dissolve_tiling_unturn (
    GstDissolveTiling *tiling, GstDissolveTurn turn);

void gst_dissolve_tiling_clear (GstDissolveTiling *tiling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GstDissolveTiling, gst_dissolve_tiling_clear)

/* Turns the plain tiles that need no shader into background and, if allowed,
 * copies. */
void gst_dissolve_tiling_spare_shader (GstDissolveTiling *tiling,
    const GstDissolveRequest *request, const GstDissolveMask *alpha,
    gboolean may_copy);

/* The kinds of tile that may need a shader, at any amount. */
guint16 gst_dissolve_tiles_shaded_for (
    const GstDissolveRequest *request, const GstDissolveMethod *method);

/* A mask on any grid, with flags where the reach extends. */
GstDissolveMask *gst_dissolve_tiling_find_reach (
    const GstDissolveTiling *tiling, GstDissolveGrid grid,
    GstDissolveReach reach);

G_END_DECLS
