/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "copies.h"

#include "alpha.h"
#include "video/placement.h"

/* What all the plain tiles of one input have in common. A plain tile shows that
 * input with no effect. */
typedef struct
{
  DissolveRect rect;
  DissolveTile drawn;
  DissolveTile copied; /* equal to `drawn` if the input cannot be copied */
} PlainTiles;

static gboolean
can_copy (
    const DissolveFrame *input, const DissolveFrame *output, gboolean may_copy)
{
  /* Two bits of alpha are flattened, which a copy would not do. */
  const gboolean is_flattened = output->format->alpha_depth > 0 &&
      !dissolve_has_full_alpha (output->format);

  return may_copy && !is_flattened && dissolve_can_copy_texels (input, output);
}

static gboolean
can_copy_a (const DissolveJob *job, gboolean may_copy)
{
  return job->look->tint == G_MAXUINT32 &&
      can_copy (&job->a, &job->out, may_copy);
}

/* In a format such as YUY2, U and V alternate, so no single texel value can
 * fill a tile. */
static gboolean
can_fill (const DissolveFrame *output)
{
  return output->format->packing != PACKED_IN_PAIRS;
}

static PlainTiles
plain_of (const DissolveFrame *input, const DissolveFrame *output,
    DissolveTile drawn, DissolveTile copied, gboolean is_copied)
{
  return (PlainTiles){ dissolve_place (input, output).rect, drawn,
    is_copied ? copied : drawn };
}

static gboolean
is_in_bars (const PlainTiles *plain, DissolveRect tile)
{
  const DissolveRect *rect = &plain->rect;

  return tile.x >= rect->x + rect->w || tile.x + tile.w <= rect->x ||
      tile.y >= rect->y + rect->h || tile.y + tile.h <= rect->y;
}

static gboolean
touches_bars (const PlainTiles *plain, DissolveRect tile)
{
  const DissolveRect *rect = &plain->rect;

  return tile.x < rect->x || tile.x + tile.w > rect->x + rect->w ||
      tile.y < rect->y || tile.y + tile.h > rect->y + rect->h;
}

void
dissolve_tiling_find_copies (DissolveTiling *tiling, const DissolveJob *job,
    const DissolveMask *alpha_of_a, const DissolveMask *alpha_of_b,
    gboolean may_copy)
{
  const DissolveFrame *output = &job->out;
  const DissolveGrid grid = tiling->tiles->grid;
  const gint side = (gint) grid.side;
  const PlainTiles a = plain_of (&job->a, &job->out, DISSOLVE_TILE_DRAW_A,
      DISSOLVE_TILE_COPY_A, can_copy_a (job, may_copy));
  const PlainTiles b = plain_of (&job->b, &job->out, DISSOLVE_TILE_DRAW_B,
      DISSOLVE_TILE_COPY_B, can_copy (&job->b, &job->out, may_copy));
  const gboolean shows_through_a = dissolve_background_shows (job);
  const gboolean shows_through_b = dissolve_job_flattens_b (job);
  /* A background that is part of A is tinted with it. */
  const gboolean tints_background =
      dissolve_job_flattens_a (job) && job->look->tint != G_MAXUINT32;
  const gboolean fills = can_fill (output);
  gsize i = 0;

  for (gint top = 0; top < output->height; top += side) {
    for (gint left = 0; left < output->width; left += side, i++) {
      guint16 *tile = &tiling->tiles->cells[i];
      const gboolean is_a = *tile == a.drawn;
      const PlainTiles *plain = is_a ? &a : &b;
      const DissolveMask *alpha = is_a ? alpha_of_a : alpha_of_b;
      const guint16 content = alpha ? alpha->cells[i] : G_MAXUINT16;
      const gboolean is_over_background =
          is_a ? shows_through_a : shows_through_b;
      const DissolveRect area = { left, top, MIN (side, output->width - left),
        MIN (side, output->height - top) };

      if (*tile != plain->drawn)
        continue;
      if (fills &&
          (is_in_bars (plain, area) ||
              (is_over_background && !(is_a && tints_background) &&
                  !(content & DISSOLVE_HAS_VISIBLE))))
        *tile = DISSOLVE_TILE_BACKGROUND;
      else if (!touches_bars (plain, area) &&
          (!is_over_background || !(content & DISSOLVE_HAS_TRANSLUCENT)))
        *tile = plain->copied;
    }
  }
}

guint16
dissolve_tiles_shaded_for (const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveFrame *output = &job->out;
  const gboolean draws_every_plain_tile =
      (plan->culls && !plan->copies) || !can_fill (output);
  const gboolean has_overlay =
      plan->culls && dissolve_style_has_overlay (dissolve_style_of (job->look));
  const gboolean has_band = plan->has_band_tiles;
  guint16 tiles = DISSOLVE_TILE_BURN;

  if (has_overlay)
    tiles |= DISSOLVE_TILE_OVERLAY_OVER_A | DISSOLVE_TILE_OVERLAY_OVER_B;
  if (plan->culls && dissolve_style_has_flakes (job->look))
    tiles |= DISSOLVE_FLAKE_TILES;
  if (has_band)
    tiles |= DISSOLVE_TILE_BAND;
  if (has_overlay && has_band)
    tiles |= DISSOLVE_TILE_OVERLAY_OVER_BAND;
  if (draws_every_plain_tile ||
      (job->a.format &&
          (!can_copy_a (job, plan->copies) ||
              dissolve_place (&job->a, output).has_bars ||
              dissolve_background_shows (job))))
    tiles |= DISSOLVE_TILE_DRAW_A;
  if (draws_every_plain_tile ||
      (job->b.format &&
          (!can_copy (&job->b, output, plan->copies) ||
              dissolve_place (&job->b, output).has_bars ||
              dissolve_job_flattens_b (job))))
    tiles |= DISSOLVE_TILE_DRAW_B;
  return tiles;
}
