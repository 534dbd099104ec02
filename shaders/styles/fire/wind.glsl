/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The air is shaped as if it rose, and then turned to go with the wind. So in
 * its noise and its lengths, up is downwind and y points into the wind. */

/* Of lengths across the wind and along it: 1 at its default strength. */
uniform vec2 fire_stretch;

/* 0 for a wind along the texels' rows or columns, and 1 once it is well off
 * them. */
float
wind_slant ()
{
  const float FULL_SLANT = 0.15; /* the sine of that angle */

  return saturate (
      min (abs (wind_direction.x), abs (wind_direction.y)) / FULL_SLANT);
}

/* An offset across the wind and into it, as one on the frame. */
vec2
from_wind (vec2 offset)
{
  return offset.x * vec2 (-wind_direction.y, wind_direction.x) -
      offset.y * wind_direction;
}

/* A stronger wind draws the noise out, and so carries it faster. Raising its
 * speed instead would make it jump, as that multiplies the time. */
vec2
in_wind (vec2 place)
{
  return vec2 (dot (place, vec2 (-wind_direction.y, wind_direction.x)),
             -dot (place, wind_direction)) /
      fire_stretch;
}

/* The sides of a pixel, in those same lengths. */
vec2
pixel_in_wind ()
{
  vec2 pixel = frame_extent / frame_size;

  return vec2 (length (pixel * wind_direction.yx),
             length (pixel * wind_direction)) /
      fire_stretch;
}
