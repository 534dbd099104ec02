/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where the edge is. With amount a, softness s and the burn's lead-in:
 *
 *     v = 0.999 * f - a + s * (1 - a) + lead = 0.999 * f + edge_offset
 *
 * At a = 0 every v is at least s, so all is covered. At a = 1 the 0.999 leaves
 * even a white pixel below 0, so nothing is. */

uniform float edge_offset;

/* f, and the highest f next to the pixel: two bytes each. */
uniform sampler2D field;

#if SOFT
uniform float softness;
#else
const float softness = 0.0;
#endif

/* The width of a hard edge: far below a step of f, and above rounding. */
const float EPSILON = 1e-6;

struct Edge
{
  float ahead; /* v */
  float cover;
  float is_near; /* 1 on a visible pixel and next to one, else 0 */
};

float
ahead_of_edge (float f)
{
  return FIELD_GAIN * f + edge_offset;
}

/* v at a pixel, and at its highest neighbour. */
vec2
read_field (vec2 pixel)
{
  vec4 bytes = fetch (field, pixel, frame_size);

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

  vec2 here = read_field (pixel);
  if (ZONE == ZONE_BAND)
    return Edge (here.x, 1.0, 1.0);

  float from_middle = here.x - 0.5 * softness + EPSILON;

#if ANTIALIAS
  /* The ramp widens to how much v changes from this pixel to the next towards
   * the edge. Measuring that side alone keeps the ends exact, and leaves a step
   * in the map invisible until the edge reaches it. */
  vec2 low = max (pixel - 1.0, 0.5);
  vec2 high = min (pixel + 1.0, frame_size - 0.5);
  vec2 a = read_field (low), b = read_field (vec2 (high.x, low.y));
  vec2 c = read_field (high), d = read_field (vec2 (low.x, high.y));
  vec2 highest = max (max (a, b), max (c, d));
  float lowest = min (min (a.x, b.x), min (c.x, d.x));
  float width =
      max (softness, from_middle > 0.0 ? here.x - lowest : highest.x - here.x);
  float reach = max (here.y, highest.y);
#else
  if (SOFT == 0)
    return Edge (here.x, step (-EPSILON, here.x), step (-EPSILON, here.y));

  float width = softness;
  float reach = here.y;
#endif

  return Edge (here.x, saturate (from_middle / max (width, EPSILON) + 0.5),
      step (-EPSILON, reach));
}
