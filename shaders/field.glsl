/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The passes that do not depend on the amount. They run only when the field's
 * inputs change. */

#if defined PASS_CONTENT

/* A lossy codec can leave this much alpha in a transparent area. */
const float MIN_CONTENT_ALPHA = 2.5 / 255.0;

/* In a transition, B counts as content too. Otherwise the parts of B outside A
 * would appear all at once. */
bool
is_content (vec2 pixel)
{
  vec2 stored = to_stored (pixel);

  return read_a (pixel, stored).a > MIN_CONTENT_ALPHA ||
      (TRANSITION == 1 && read_b (pixel, stored).a > MIN_CONTENT_ALPHA);
}

/* Returns two corners of the bounding box of a tile's content, in pixels from
 * the tile's top left. The second corner is 0 if the tile has no content. */
vec4
shade (vec2 tile)
{
  vec2 corner = floor (tile) * float (CONTENT_TILE_SIDE) + 0.5;
  vec2 low = vec2 (CONTENT_TILE_SIDE), high = vec2 (0.0);

  for (int y = 0; y < CONTENT_TILE_SIDE; y++) {
    for (int x = 0; x < CONTENT_TILE_SIDE; x++) {
      if (is_content (min (corner + vec2 (x, y), frame_size - 0.5))) {
        low = min (low, vec2 (x, y));
        high = max (high, vec2 (x + 1, y + 1));
      }
    }
  }
  return vec4 (low, high) / 255.0;
}

#elif defined PASS_FIELD

vec4
shade (vec2 pixel)
{
#ifdef FRAYS_FIELD
  return to_bytes (frayed_field_at (pixel / frame_size)).xyxy;
#else
  return to_bytes (field_at (pixel / frame_size)).xyxy;
#endif
}

#elif defined PASS_LUMA

#ifndef FIELD_WEIGHT
#define FIELD_WEIGHT 1.0
#endif

/* Adds A's luma to a field that was drawn without it. */
vec4
shade (vec2 pixel)
{
  return to_bytes (from_bytes (fetch (field, pixel, frame_size).xy) +
      FIELD_WEIGHT * luma_weight * luma_at (pixel / frame_size))
      .xyxy;
}

#elif defined PASS_PEAK

/* Copies f, and adds the highest f in the 3x3 neighborhood. One fetch then
 * tells whether a pixel in a hole has a visible neighbor. */
vec4
shade (vec2 pixel)
{
  float highest = 0.0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      highest = max (highest,
          from_bytes (
              fetch_clamped (field, pixel + vec2 (x, y), frame_size).xy));
  return vec4 (fetch (field, pixel, frame_size).xy, to_bytes (highest));
}

#elif defined PASS_FIELD_RANGES || defined PASS_SOURCE_RANGES

#ifdef PASS_FIELD_RANGES
const int MARGIN = EDGE_MARGIN;

vec2
range_at (vec2 pixel)
{
  return vec2 (from_bytes (fetch_clamped (field, pixel, frame_size).xy));
}
#else
const int MARGIN = 0;
uniform vec2 sources_size;

vec2
range_at (vec2 texel)
{
  return source_range (min (texel, sources_size - 0.5), sources_size);
}
#endif

/* Returns the lowest and the highest f of a tile. The CPU reads them back to
 * cull tiles. */
vec4
shade (vec2 tile)
{
  vec2 corner = floor (tile) * float (TILE_SIDE) + 0.5;
  float low = 1.0, high = 0.0;

  for (int y = -MARGIN; y < TILE_SIDE + MARGIN; y++) {
    for (int x = -MARGIN; x < TILE_SIDE + MARGIN; x++) {
      vec2 range = range_at (corner + vec2 (x, y));

      low = min (low, range.x);
      high = max (high, range.y);
    }
  }
  return vec4 (to_bytes (low), to_bytes (high));
}

#endif
