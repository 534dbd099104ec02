/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sprites.h"

#include <string.h>

#include "constants.h"
#include "parallel.h"

#include "glsl.h"

typedef struct Sprite Sprite;
#include "shared/sprite.glsl"

G_STATIC_ASSERT (sizeof (Sprite) == SPRITE_BYTES);

/* A thread blends one strip of the layer at a time. */
#define STRIP_HEIGHT 32
/* A side that is nearer to horizontal is tilted this far, which no texel shows.
 */
#define LEAST_ACROSS 1e-6f

typedef struct
{
  GPtrArray **strips; /* the sprites that touch each, in order */
  guint32 *texels;
  gint width, height;
} Layer;

typedef struct
{
  gint first, end;
} Span;

static inline gint
round_within (gfloat x, Span limits)
{
  const gfloat above = x > (gfloat) limits.first ? x : (gfloat) limits.first;

  return (gint) ((above < (gfloat) limits.end ? above : (gfloat) limits.end) +
      0.5f);
}

/* The texels whose centers are between `low` and `high`. */
static inline Span
find_span (gfloat low, gfloat high, Span limits)
{
  return (Span){ round_within (low, limits), round_within (high, limits) };
}

/* Where one side of a sprite limits the row at `y` from the center: at
 * `left + left_slope * y`, or at the same on the right. */
typedef struct
{
  gfloat left, left_slope, right, right_slope;
} Side;

static inline Side
side_of (const Sprite *sprite, gfloat inset, gfloat across, gfloat down)
{
  const gfloat tearing = MAX (find_tearing (*sprite), 0),
               radius = sprite->disc.z;
  const gfloat gain =
      1 / copysignf (MAX (fabsf (across), LEAST_ACROSS), across);
  const gfloat x = gain * (inset + tearing * (inset - 0.5f));

  return gain > 0 ? (Side){ -radius, 0, x, -gain * down }
                  : (Side){ x, -gain * down, radius, 0 };
}

SHARED IntLanes
blend_bytes (IntLanes bytes, Lanes top, Lanes alpha)
{
  const Lanes bottom = __builtin_convertvector(bytes & 0xff, Lanes);

  return __builtin_convertvector(
      255 * top + (1 - alpha) * bottom + 0.5f, IntLanes);
}

/* Blends N_LANES texels, or fewer at the end of a row. */
SHARED void
blend_texels (guint32 *texels, gint n_in_row, Lanes4 top)
{
  typedef guint32 Words __attribute__ ((vector_size (sizeof (Lanes))));
  const Lanes channels[] = { top.x, top.y, top.z, top.w };
  IntLanes under = { 0 };
  Words over = { 0 };

  if (G_LIKELY (n_in_row >= N_LANES))
    memcpy (&under, texels, sizeof under);
  else
    memcpy (&under, texels, n_in_row * sizeof *texels);
#pragma GCC unroll 4
  for (gint c = 0; c < 4; c++) {
    const gint shift = G_BYTE_ORDER == G_LITTLE_ENDIAN ? 8 * c : 24 - 8 * c;

    over |= (Words) blend_bytes (under >> shift, channels[c], top.w) << shift;
  }
  if (G_LIKELY (n_in_row >= N_LANES))
    memcpy (texels, &over, sizeof over);
  else
    memcpy (texels, &over, n_in_row * sizeof *texels);
}

static void
blend_sprite (const Layer *layer, const Sprite sprite, Span strip)
{
  const vec4 disc = sprite.disc;
  const gint width = layer->width;
  const Side sides[] = {
    side_of (&sprite, sprite.inset.x, sprite.across.x, sprite.down.x),
    side_of (&sprite, sprite.inset.y, sprite.across.y, sprite.down.y),
    side_of (&sprite, sprite.inset.z, sprite.across.z, sprite.down.z),
    side_of (&sprite, sprite.inset.w, sprite.across.w, sprite.down.w),
  };
  const Span rows = find_span (disc.y - disc.z, disc.y + disc.z, strip);
  const Lanes centers = (Lanes){ 0.5f, 1.5f, 2.5f, 3.5f } - disc.x;

  for (gint row = rows.first; row < rows.end; row++) {
    const gfloat y = (gfloat) row + 0.5f - disc.y;
    guint32 *texels = layer->texels + (gsize) row * width;
    gfloat left = -disc.z, right = disc.z;

#pragma GCC unroll 4
    for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
      left = MAX (left, sides[i].left + sides[i].left_slope * y);
      right = MIN (right, sides[i].right + sides[i].right_slope * y);
    }

    const Span span =
        find_span (disc.x + left, disc.x + right, (Span){ 0, width });

    for (gint x = span.first; x < span.end; x += N_LANES)
      blend_texels (texels + x, width - x,
          shade_sprite (sprite, centers + (gfloat) x, y));
  }
}

static void
blend_strip (guint index, gpointer data)
{
  const Layer *layer = data;
  const GPtrArray *sprites = layer->strips[index];
  const gint top = (gint) index * STRIP_HEIGHT;
  const Span strip = { top, MIN (top + STRIP_HEIGHT, layer->height) };
  const gsize stride = layer->width;

  memset (layer->texels + stride * top, 0,
      stride * (strip.end - top) * sizeof *layer->texels);
  for (guint i = 0; i < sprites->len; i++)
    blend_sprite (layer, *(const Sprite *) sprites->pdata[i], strip);
}

void
dissolve_blend_sprites (gconstpointer sprites, guint n_sprites, guint32 *layer,
    guint width, guint height)
{
  const guint n_strips = (height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
  g_autoptr (GPtrArray) strips =
      g_ptr_array_new_full (n_strips, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < n_strips; i++)
    g_ptr_array_add (strips, g_ptr_array_new ());
  for (guint i = 0; i < n_sprites; i++) {
    const Sprite *sprite = (const Sprite *) sprites + i;
    const vec4 disc = sprite->disc;
    const Span rows = find_span (
        disc.y - disc.z, disc.y + disc.z, (Span){ 0, (gint) height });

    for (gint y = rows.first; y < rows.end;
         y += STRIP_HEIGHT - y % STRIP_HEIGHT)
      g_ptr_array_add (strips->pdata[y / STRIP_HEIGHT], (gpointer) sprite);
  }
  dissolve_parallel_for (n_strips, blend_strip,
      &(Layer){
          (GPtrArray **) strips->pdata, layer, (gint) width, (gint) height });
}
