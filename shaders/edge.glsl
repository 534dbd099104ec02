/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the edge. v is how far a pixel is ahead of it. With amount a, softness
 * s and the burn's lead-in:
 *
 *     v = 0.999 * f - a + s * (1 - a) + lead = 0.999 * f + edge_offset
 *
 * At a = 0 every v is at least s, so A covers every pixel. At a = 1 the factor
 * 0.999 puts v below 0 even where f is 1, so A covers none. */

uniform float edge_offset;

/* Both start with two bytes of f. The second then has two bytes of the highest
 * f next to the pixel. It is drawn only for ZONE_BURN. */
uniform sampler2D field, field_with_peak;

#if SOFT
uniform float softness;
#else
const float softness = 0.0;
#endif

/* The width of a hard edge. It is far below one step of f, and above the
 * rounding error. */
const float EPSILON = 1e-6;

struct Edge
{
  float ahead; /* v */
  float cover; /* how much of A is left, 0..1 */
  float is_near; /* 1 on a visible pixel and next to one, else 0 */
};

float
ahead_of_edge (float f)
{
  return FIELD_GAIN * f + edge_offset;
}

/* Returns v at the pixel. */
float
read_field (vec2 pixel)
{
  return ahead_of_edge (from_bytes (fetch (field, pixel, frame_size).xy));
}

/* Returns v at the pixel, and the highest v next to it. */
vec2
read_peak (vec2 pixel)
{
  vec4 bytes = fetch (field_with_peak, pixel, frame_size);

  return vec2 (ahead_of_edge (from_bytes (bytes.xy)),
      ahead_of_edge (from_bytes (bytes.zw)));
}

Edge
find_edge (vec2 pixel)
{
  if (ZONE == ZONE_A)
    return Edge (1.0, 1.0, 1.0);
  if (ZONE == ZONE_B)
    return Edge (-1.0, 0.0, 0.0);
  if (ZONE == ZONE_BAND)
    return Edge (read_field (pixel), 1.0, 1.0);

  vec2 here = read_peak (pixel);
  float from_middle = here.x - 0.5 * softness + EPSILON;

#if ANTIALIAS
  /* The ramp widens to the change in v from this pixel to the next one toward
   * the edge. Measuring only that side keeps amounts 0 and 1 exact, and hides a
   * step in the map until the edge reaches it. */
  vec2 low = max (pixel - 1.0, 0.5);
  vec2 high = min (pixel + 1.0, frame_size - 0.5);
  vec2 a = read_peak (low), b = read_peak (vec2 (high.x, low.y));
  vec2 c = read_peak (high), d = read_peak (vec2 (low.x, high.y));
  vec2 highest = max (max (a, b), max (c, d));
  float lowest = min (min (a.x, b.x), min (c.x, d.x));
  float width =
      max (softness, from_middle > 0.0 ? here.x - lowest : highest.x - here.x);
  float highest_near = max (here.y, highest.y);
#else
  if (SOFT == 0)
    return Edge (here.x, step (-EPSILON, here.x), step (-EPSILON, here.y));

  float width = softness;
  float highest_near = here.y;
#endif

  return Edge (here.x, saturate (from_middle / max (width, EPSILON) + 0.5),
      step (-EPSILON, highest_near));
}
