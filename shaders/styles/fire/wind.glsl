/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The overlay layer is computed as if it rose straight up, and is then rotated
 * to follow the wind. So in wind coordinates, up is downwind, x is across the
 * wind, and y points into it. */

/* The scale of lengths across the wind and along it. Both are 1 at the default
 * wind-strength. */
uniform vec2 fire_stretch;

/* Returns 0 for a wind along the texture's rows or columns, and 1 once the wind
 * is at a clear angle to them. */
float
wind_slant ()
{
  const float FULL_SLANT = 0.15; /* the sine of that angle */

  return saturate (
      min (abs (wind_direction.x), abs (wind_direction.y)) / FULL_SLANT);
}

/* Rotates an offset from wind coordinates to the frame's. */
vec2
from_wind (vec2 offset)
{
  return offset.x * vec2 (-wind_direction.y, wind_direction.x) -
      offset.y * wind_direction;
}

/* Converts a position to wind coordinates. A stronger wind stretches the noise,
 * which also moves it faster. Changing the noise's own speed would make it
 * jump, because that speed is multiplied by the time. */
vec2
to_wind (vec2 position)
{
  return vec2 (dot (position, vec2 (-wind_direction.y, wind_direction.x)),
             -dot (position, wind_direction)) /
      fire_stretch;
}

/* The size of a pixel, in wind coordinates. */
vec2
pixel_in_wind ()
{
  vec2 pixel = frame_extent / frame_size;

  return vec2 (length (pixel * wind_direction.yx),
             length (pixel * wind_direction)) /
      fire_stretch;
}
