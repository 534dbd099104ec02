/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The shape of a flake. core/cpu/sprites.c compiles this file as C, where
 * `Lanes` holds a value for each of several texels. So it has no other vector
 * arithmetic, and no branch on such a value. */

/* A shape with four torn sides, in texels of the layer. A point's depth is how
 * far it is inside a side. */
struct Sprite
{
  vec4 disc; /* center, radius, and how fast edge_color fades inward */
  vec4 across, down, inset; /* a line equation per side, for the depth */
  vec4 color; /* straight */
  vec4 edge_color; /* its alpha is the phase of the tears */
};

#define TEARING float (0.36)
#define MOTTLING float (0.14)
/* Most sprites are smaller than this, and tears on them would only cost
 * time. */
#define MIN_TORN_RADIUS float (6.5)

/* How far each side is torn, relative to its distance from the center. */
SHARED float
find_tearing (Sprite sprite)
{
  float over = sprite.disc.z - MIN_TORN_RADIUS;

  return over < 1.0 ? TEARING * over : TEARING;
}

/* A triangle wave from -1 to 1, because torn paper has corners. */
SHARED Lanes
zigzag (Lanes cycles)
{
  return abs (4.0 * fract (cycles) - 2.0) - 1.0;
}

/* The depths inside the next side and the previous one serve as coordinates
 * along a side, so the tears stay fixed to the flake as it tumbles. */
SHARED Lanes
find_tear (Lanes next, Lanes previous)
{
  return float (0.65) * zigzag (float (0.73) * next) +
      float (0.35) * zigzag (float (1.9) * previous);
}

/* The coverage between two opposite sides is exact, so a sliver thinner than a
 * texel fades instead of sparkling. */
SHARED Lanes
cover_between (Lanes depth, Lanes opposite_depth)
{
  return saturate (saturate (depth) + saturate (opposite_depth) - 1.0);
}

/* Returns the premultiplied color at an offset from the sprite's center. */
SHARED Lanes4
shade_sprite (Sprite sprite, Lanes x, float y)
{
  vec4 inset = sprite.inset, edge = sprite.edge_color;
  Lanes4 depth = Lanes4 (inset.x - sprite.down.x * y - sprite.across.x * x,
      inset.y - sprite.down.y * y - sprite.across.y * x,
      inset.z - sprite.down.z * y - sprite.across.z * x,
      inset.w - sprite.down.w * y - sprite.across.w * x);
  Lanes mottle = Lanes (0.0);
  float tearing = find_tearing (sprite);

  if (tearing > 0.0) {
    Lanes4 along =
        Lanes4 (depth.x / inset.x + edge.w, depth.y / inset.y + edge.w,
            depth.z / inset.z + edge.w, depth.w / inset.w + edge.w);
    Lanes4 tears =
        Lanes4 (find_tear (along.y, along.w), find_tear (along.z, along.x),
            find_tear (along.w, along.y), find_tear (along.x, along.z));

    depth.x += tearing * (inset.x - float (0.5)) * tears.x;
    depth.y += tearing * (inset.y - float (0.5)) * tears.y;
    depth.z += tearing * (inset.z - float (0.5)) * tears.z;
    depth.w += tearing * (inset.w - float (0.5)) * tears.w;
    mottle = MOTTLING / TEARING * tearing * abs (tears.x + tears.y);
  }

  Lanes alpha = sprite.color.w * cover_between (depth.x, depth.z) *
      cover_between (depth.y, depth.w) *
      saturate (sprite.disc.z - sqrt (x * x + y * y));
  Lanes inside = alpha * saturate (depth.x * sprite.disc.w);
  Lanes of_edge = alpha - inside, of_face = inside * (1.0 - mottle);

  return Lanes4 (of_edge * edge.x + of_face * sprite.color.x,
      of_edge * edge.y + of_face * sprite.color.y,
      of_edge * edge.z + of_face * sprite.color.z, alpha);
}
