/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The picture cracks into shards, which leave as flakes and dust. */

#define FRAYS_FIELD
#define HAS_AIR

uniform float shard_side;

struct Shard
{
  vec2 seed; /* in cells */
  float random;
  float depth; /* from its border, in cells */
};

/* The nearest of the points that are scattered one to a cell. */
Shard
find_shard (vec2 position, float layer)
{
  Shard nearest = Shard (position, 0.0, 0.0);
  float first = 4.0, second = 4.0;

  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      vec2 cell = floor (position) + vec2 (x, y);
      vec4 random = cell_random (cell, layer);
      float gap = distance (position, cell + random.xy);

      second = min (second, max (first, gap));
      if (gap < first)
        nearest = Shard (cell + random.xy, random.w, 0.0);
      first = min (first, gap);
    }
  }
  nearest.depth = second - first;
  return nearest;
}

const float PLATE_SIDE = 4.3; /* in shards */
/* Their shares of f: chance for a shard, the crack round a plate, chance for a
 * plate, and the wearing away of a shard from its border. */
const vec4 CRUMBLING = vec4 (0.04, 0.02, 0.02, FLAKE_EARLY);

/* A shard goes as one. The cracks between plates of them open first. */
float
frayed_field_at (vec2 at)
{
  vec2 cells = frame_extent / shard_side;
  Shard shard = find_shard (at * cells, 0.0);
  Shard plate = find_shard (shard.seed / PLATE_SIDE, 40.0);
  vec4 parts = vec4 (shard.random, saturate (2.5 * plate.depth), plate.random,
      saturate (2.0 * shard.depth));

  return (1.0 - dot (CRUMBLING, vec4 (1.0))) *
      saturate (field_at (clamp (shard.seed / cells, 0.0001, 0.9999))) +
      dot (CRUMBLING, parts);
}

/* Drawn in this order. A chip starts as the shard of its cell. */
const float CHIP = 0.0;

const float FORMING = 0.03; /* of flake_life */

Flake
make_flake (Origin origin)
{
  vec4 random = flake_random (origin, 3.0);
  bool is_chip = origin.kind == CHIP;
  float rare = random.x * random.x;
  float weight = is_chip ? rare * rare * rare * rare : 0.0;
  float size = is_chip
      ? mix (0.45 + 0.5 * random.w, FLAKE_LARGEST, weight * weight)
      : 0.2 + 0.22 * random.x;
  float life =
      mix (0.45, 1.0, is_chip ? max (random.y * random.y, weight) : random.y);
  float worn = saturate (origin.age / life);
  Flake flake = fly (
      origin, is_chip ? mix (0.5, 0.9, random.z) : mix (0.65, 1.0, random.z));
  float loose = smoothstep (0.0, 0.15, origin.age);
  float light = mix (1.0,
      0.8 + 0.35 * flake.tilt * cos (flake.spin) + 0.1 * abs (flake.tilt),
      loose);

  flake.size = flake_size * mix (min (size, 1.0), size, loose) *
      (1.0 - 0.7 * worn * worn);
  flake.color = vec4 (light * origin.picture.rgb,
      smoothstep (0.0, FORMING, origin.age) *
          (1.0 - smoothstep (0.55, 1.0, worn)));
  flake.edge_color = (1.0 - 0.4 * loose) * flake.color.rgb;
  return flake;
}

#ifdef PASS_PICTURE

const float WITHERING = 0.3; /* how dark a shard is as it goes */
const float SHADOW = 0.4;

Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Burn result = unburnt (pixel, chroma_pixel);
  float near = 1.0 - saturate (edge.ahead * band_scale);

  result.strength = burn_strength * near * near;
  result.color *= 1.0 - WITHERING * result.strength;
  return result;
}

vec4
add_air (vec2 pixel, vec4 scene, float cover, vec4 gleam)
{
  return IN_AIR == 1 ? add_flakes (pixel, scene, SHADOW) : scene;
}

#endif
