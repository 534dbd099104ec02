/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The crystals pattern simulates frost on a window. Stems start at the frame's
 * border and at specks on the glass, and curl as they grow. They sprout
 * branches at 60 degrees, which sprout barbs. All compete for space, and each
 * stops short of any other. Then the needles slowly thicken until the glass is
 * covered.
 *
 * Lengths are in cells, which are texels at a scale of 1. Times are in ticks,
 * in which the fastest stem grows by one cell. */

#include "crystals.h"

#include <math.h>

#include "base/hash.h"

#define SMALLEST_SCALE 0.1
#define LARGEST_SCALE 8

/* These are at a scale of 1. */
#define STEM_LENGTH 760.0
#define BORDER_SPACING 170.0
#define BORDER_TICKS 200.0
#define SPECK_SPACING 60.0
#define SPECK_TICKS 1900.0

#define N_ARMS 6
#define BRANCH_ANGLE (2 * G_PI / N_ARMS)
#define BORDER_FAN 1.0 /* radians to each side of the border's normal */
#define STEM_CURL 1.1 /* the most radians over a stem's length */
#define SHORTEST_STEM 0.4 /* as a fraction of the longest */
#define SPECK_VIGOR 0.45
#define WEAKEST_SHOOT 0.25
#define FORK_SHARE 0.025 /* the fraction of a stem's shoots that are stems */
#define SHORTEST_SHOOT 3
#define UNEVEN_SPACING 0.3
#define CLEARANCE 3 /* a tip stops when there is ice this far ahead */

/* Past its length a tip creeps on ever more slowly, which fills the gaps
 * between the fronds with needles. */
#define LONGEST_CREEP 120
#define CREEP_DRAG 0.04 /* extra ticks that each further step takes */
#define CREEP_UNCURLING 0.95

#define THICKENING_TICKS 30.0 /* to thicken by one cell */
#define TURN_TICKS 6 /* how long each tip grows before the next one */
/* In cells. No gap is so wide that a needle thickens further than this. */
#define THICKEST 48

typedef enum
{
  STEM,
  BRANCH,
  BARB,
  HAIR,
  N_RANKS
} Rank;

static const struct
{
  gdouble speed; /* in cells per tick */
  gdouble length; /* as a fraction of its parent's remaining length */
  gdouble sweep; /* radians that it bends towards its parent's tip */
  gdouble spacing; /* between its own shoots, on one side */
  gdouble radius;
} ranks[N_RANKS] = {
  [STEM] = { 0.9, 0.8, 0.5, 13, 0.8 },
  [BRANCH] = { 0.55, 0.42, 0.3, 7, 0.3 },
  [BARB] = { 0.38, 0.45, 0.1, 5.5, 0.15 },
  [HAIR] = { 0.22, 0.5, 0, G_MAXINT, 0 },
};

typedef struct
{
  gdouble x, y, dx, dy;
  gdouble curl; /* in radians per cell */
  gdouble time, pace; /* when it next steps, and ticks between steps */
  gdouble length; /* remaining */
  gdouble to_shoot[2]; /* distance to the next shoot, left and right */
  Rank rank;
  /* Each tip has its own random state, so that a change to one frond does not
   * affect the others. */
  guint32 rng;
} Tip;

typedef struct
{
  gint width, height;
  gfloat *times;

  gint columns, rows;
  guint8 *is_ice;
  gdouble cell; /* a cell's side, in texels */
  gdouble size; /* the fronds' size in cells, relative to a scale of 1 */
  GArray *tips;
} Glass;

static gdouble
random_between (guint32 *rng, gdouble low, gdouble high)
{
  *rng = dissolve_hash (*rng, 0, 0, 0);
  return low + (high - low) * *rng / G_MAXUINT32;
}

/* Without SSE4, floor() is slow enough to show. */
static inline gint
round_down (gdouble value)
{
  return (gint) value - (value < (gint) value);
}

static inline gint
wrap (gint index, gint count)
{
  while (index < 0)
    index += count;
  while (index >= count)
    index -= count;
  return index;
}

static inline guint8 *
ice_at (const Glass *glass, gdouble x, gdouble y)
{
  return glass->is_ice +
      (gsize) wrap (round_down (y), glass->rows) * glass->columns +
      wrap (round_down (x), glass->columns);
}

static void
plan_shoot (Tip *tip, gint side)
{
  tip->to_shoot[side] = ranks[tip->rank].spacing *
      random_between (&tip->rng, 1 - UNEVEN_SPACING, 1 + UNEVEN_SPACING);
}

/* A vigorous tip goes both further and faster. */
static void
add_tip (Glass *glass, Tip tip, gdouble vigor)
{
  tip.length = vigor * tip.length + SHORTEST_SHOOT;
  tip.pace = 1 / (ranks[tip.rank].speed * sqrt (vigor));
  plan_shoot (&tip, 0);
  plan_shoot (&tip, 1);
  g_array_append_val (glass->tips, tip);
}

static void
add_stem (Glass *glass, Tip tip, gdouble heading, gdouble vigor)
{
  tip.dx = cos (heading);
  tip.dy = sin (heading);
  tip.length =
      STEM_LENGTH * glass->size * random_between (&tip.rng, SHORTEST_STEM, 1);
  tip.curl =
      random_between (&tip.rng, -STEM_CURL, STEM_CURL) / (vigor * tip.length);
  add_tip (glass, tip, vigor);
}

/* The map wraps, so a stem on one border also grows in from the opposite
 * border. */
static void
seed_border (Glass *glass, guint32 rng, gboolean is_vertical)
{
  const gdouble length = is_vertical ? glass->rows : glass->columns;
  const gint count = (gint) ceil (length / (BORDER_SPACING * glass->size));

  for (gint i = 0; i < count; i++) {
    const gdouble along = random_between (&rng, i, i + 1) * length / count;
    Tip tip = { .x = is_vertical ? 0 : along,
      .y = is_vertical ? along : 0,
      .time = random_between (&rng, 0, BORDER_TICKS * glass->size) };

    for (gint side = 0; side < 2; side++) {
      const gdouble inwards = G_PI * side + (is_vertical ? 0 : G_PI_2);
      const gdouble heading =
          inwards + random_between (&rng, -BORDER_FAN, BORDER_FAN);

      tip.rng = ~rng;
      add_stem (glass, tip, heading, 1);
    }
  }
}

/* Most specks start late, so they only fill the gaps between the stems. */
static void
seed_specks (Glass *glass, guint32 rng)
{
  const gdouble spacing = SPECK_SPACING * glass->size;
  const gint count =
      (gint) ceil (glass->columns / spacing * glass->rows / spacing);

  for (gint i = 0; i < count; i++) {
    const gdouble x = random_between (&rng, 0, glass->columns);
    const gdouble y = random_between (&rng, 0, glass->rows);
    const gdouble time =
        SPECK_TICKS * glass->size * cbrt (random_between (&rng, 0, 1));
    const gdouble heading = random_between (&rng, 0, BRANCH_ANGLE);

    for (gint arm = 0; arm < N_ARMS; arm++)
      add_stem (glass, (Tip){ .x = x, .y = y, .time = time, .rng = ~rng + arm },
          heading + BRANCH_ANGLE * arm, SPECK_VIGOR);
  }
}

/* A few strong shoots outrun the rest and block them. That gives a fern's
 * ragged outline, where equal shoots would give a leaf's smooth one. */
static void
sprout (Glass *glass, Tip *parent, gint side)
{
  const gdouble chance = random_between (&parent->rng, 0, 1);
  const gdouble vigor = WEAKEST_SHOOT + (1 - WEAKEST_SHOOT) * chance * chance;
  const gboolean forks = parent->rank == STEM && chance > 1 - FORK_SHARE;
  const Rank rank = forks ? STEM : parent->rank + 1;
  const gdouble length = ranks[rank].length * MAX (parent->length, 0);
  const gdouble sign = side ? 1 : -1;
  const gdouble along = cos (BRANCH_ANGLE), aside = sign * sin (BRANCH_ANGLE);

  add_tip (glass,
      (Tip){ .x = parent->x,
          .y = parent->y,
          .dx = along * parent->dx - aside * parent->dy,
          .dy = along * parent->dy + aside * parent->dx,
          .curl = parent->curl -
              sign * ranks[rank].sweep / (vigor * length + ranks[STEM].spacing),
          .time = parent->time + TURN_TICKS,
          .length = length,
          .rank = rank,
          .rng = ~parent->rng },
      vigor);
}

/* Exact distances to the four nearest texels keep the texel grid from
 * showing. */
static void
paint_dot (Glass *glass, gdouble x, gdouble y, gdouble time)
{
  const gint left = round_down (x - 0.5), top = round_down (y - 0.5);
  const gfloat ticks = (gfloat) (THICKENING_TICKS / glass->cell);

  for (gint row = top; row < top + 2; row++) {
    gfloat *times =
        glass->times + (gsize) wrap (row, glass->height) * glass->width;
    const gfloat dy = (gfloat) (row + 0.5 - y);

    for (gint column = left; column < left + 2; column++) {
      gfloat *texel = times + wrap (column, glass->width);
      const gfloat dx = (gfloat) (column + 0.5 - x);
      const gfloat arrival = (gfloat) time + ticks * sqrtf (dx * dx + dy * dy);

      *texel = MIN (*texel, arrival);
    }
  }
}

static void
paint_step (Glass *glass, const Tip *tip)
{
  const gint n_dots = (gint) ceil (glass->cell);

  for (gint i = 0; i < n_dots; i++) {
    const gdouble part = (gdouble) i / n_dots;

    paint_dot (glass, (tip->x + part * tip->dx) * glass->width / glass->columns,
        (tip->y + part * tip->dy) * glass->height / glass->rows,
        tip->time + part * tip->pace -
            THICKENING_TICKS * ranks[tip->rank].radius);
  }
}

/* Tests two cells side by side, or the tip could slip through a diagonal
 * needle. */
static gboolean
is_blocked (const Glass *glass, const Tip *tip)
{
  const gdouble x = tip->x + CLEARANCE * tip->dx,
                y = tip->y + CLEARANCE * tip->dy;

  return *ice_at (glass, x + tip->dy / 2, y - tip->dx / 2) ||
      *ice_at (glass, x - tip->dy / 2, y + tip->dx / 2);
}

static void
advance (Tip *tip)
{
  const gdouble dx = tip->dx - tip->curl * tip->dy,
                dy = tip->dy + tip->curl * tip->dx;
  const gdouble shrink = 1 / sqrt (dx * dx + dy * dy);

  tip->x += tip->dx;
  tip->y += tip->dy;
  tip->dx = dx * shrink;
  tip->dy = dy * shrink;
  tip->time += tip->pace;
  if (--tip->length < 0) {
    tip->curl *= CREEP_UNCURLING;
    tip->pace += CREEP_DRAG;
  }
}

/* Returns FALSE once the tip has stopped for good. */
static gboolean
grow_until (Glass *glass, Tip *tip, gdouble time)
{
  while (tip->time <= time) {
    if (is_blocked (glass, tip) || tip->length < -LONGEST_CREEP)
      return FALSE;

    *ice_at (glass, tip->x, tip->y) = TRUE;
    paint_step (glass, tip);
    advance (tip);
    for (gint side = 0; side < 2; side++) {
      if (--tip->to_shoot[side] <= 0) {
        plan_shoot (tip, side);
        sprout (glass, tip, side);
      }
    }
  }
  return TRUE;
}

static void
grow_all (Glass *glass)
{
  GArray *tips = glass->tips;

  for (gint now = 0; tips->len > 0; now += TURN_TICKS) {
    for (guint i = tips->len; i-- > 0;) {
      if (g_array_index (tips, Tip, i).time > now)
        continue;

      /* Work on a copy, as adding shoots may reallocate the array. */
      Tip tip = g_array_index (tips, Tip, i);

      if (grow_until (glass, &tip, now))
        g_array_index (tips, Tip, i) = tip;
      else
        g_array_remove_index_fast (tips, i);
    }
  }
}

/* Half of a chamfer distance transform: down and to the right for a `step` of
 * 1, and back for -1. It goes on past the borders, so that it wraps. */
static void
thicken (Glass *glass, gint step)
{
  const gint width = glass->width, height = glass->height;
  const gint overrun = (gint) (THICKEST * glass->cell);
  const gfloat straight = (gfloat) (THICKENING_TICKS / glass->cell),
               slanting = (gfloat) G_SQRT2 * straight;

  for (gint y = 0; ABS (y) < height + overrun; y += step) {
    gfloat *row = glass->times + (gsize) wrap (y, height) * width;
    const gfloat *before =
        glass->times + (gsize) wrap (y - step, height) * width;
    gfloat behind = G_MAXFLOAT, last = G_MAXFLOAT;

    for (gint i = 0, x = 0; i < width + overrun; i++) {
      const gint next = wrap (x + step, width);
      const gfloat corner = MIN (behind, before[next]) + slanting;
      const gfloat above = MIN (before[x] + straight, corner);
      const gfloat own = MIN (row[x], above);

      behind = before[x];
      row[x] = last = MIN (own, last + straight);
      x = next;
    }
  }
}

void
dissolve_crystals_grow (
    guint seed, gdouble noise_scale, guint width, guint height, gfloat *times)
{
  const gdouble scale = CLAMP (noise_scale, SMALLEST_SCALE, LARGEST_SCALE);
  /* Below a scale of 1, fronds get shorter but no finer. */
  const gdouble cell = MAX (scale, 1);
  const gint columns = (gint) ceil (width / cell),
             rows = (gint) ceil (height / cell);
  g_autofree guint8 *is_ice = g_new0 (guint8, (gsize) columns * rows);
  g_autoptr (GArray) tips = g_array_new (FALSE, FALSE, sizeof (Tip));
  Glass glass = { (gint) width, (gint) height, times, columns, rows, is_ice,
    cell, scale / cell, tips };

  for (gsize i = 0; i < (gsize) width * height; i++)
    times[i] = G_MAXFLOAT;
  seed_border (&glass, dissolve_hash (seed, 0, 0, 0), TRUE);
  seed_border (&glass, dissolve_hash (seed, 1, 0, 0), FALSE);
  seed_specks (&glass, dissolve_hash (seed, 2, 0, 0));
  grow_all (&glass);
  thicken (&glass, 1);
  thicken (&glass, -1);
}
