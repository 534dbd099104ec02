/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The video cracks into shards, which fly away as flakes and dust. */

#define FRAYS_FIELD
#define HAS_OVERLAY

uniform float shard_side;

struct Shard
{
  vec2 seed; /* in cells */
  float random;
  float depth; /* from its border, in cells */
};

/* Voronoi noise: finds the nearest seed, with one random seed in each cell. */
Shard
find_shard (vec2 grid_pos, float layer)
{
  Shard nearest = Shard (grid_pos, 0.0, 0.0);
  float first = 4.0, second = 4.0;

  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      vec2 cell = floor (grid_pos) + vec2 (x, y);
      vec4 random = cell_random (cell, layer);
      float gap = distance (grid_pos, cell + random.xy);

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
const float CRACK_WIDTH = 0.4; /* in plates */
/* The weights in f of four terms: a random value for each shard, the crack
 * around a plate, a random value for each plate, and the erosion of a shard
 * from its border. */
const vec4 CRUMBLING = vec4 (0.04, 0.02, 0.02, FLAKE_EARLY);

/* A shard disappears all at once. Shards are grouped in plates, and the cracks
 * between plates open first. */
float
frayed_field_at (vec2 uv)
{
  vec2 cells = frame_extent / shard_side;
  Shard shard = find_shard (uv * cells, 0.0);
  Shard plate = find_shard (shard.seed / PLATE_SIDE, 40.0);
  vec4 parts = vec4 (shard.random, saturate (plate.depth / CRACK_WIDTH),
      plate.random, saturate (shard.depth));

  return (1.0 - dot (CRUMBLING, vec4 (1.0))) *
      saturate (field_at (clamp (shard.seed / cells, 0.0001, 0.9999))) +
      dot (CRUMBLING, parts);
}

/* Each cell releases two flakes: a chip, which starts out as the cell's shard,
 * and a grain of dust. */
const vec2 CHIP_SIZES = vec2 (0.45, 0.95), DUST_SIZES = vec2 (0.2, 0.42);
const vec2 CHIP_SPEEDS = vec2 (0.5, 0.9), DUST_SPEEDS = vec2 (0.65, 1.0);
const float RARITY = 16.0; /* of large chips, which also live longest */
/* As fractions of flake_life. */
const float FORMING = 0.03, LOOSENING = 0.15, SHORTEST_LIFE = 0.45;
/* As fractions of the flake's size, and of its own life. */
const float SHRINKING = 0.7, FADING_FROM = 0.55;
/* The weights of ambient light, of facing the light source, and of facing the
 * viewer. */
const vec3 LIGHTING = vec3 (0.8, 0.35, 0.1);
const float CURL_SHADE = 0.4;

Flake
make_flake (Origin origin)
{
  vec4 random = flake_random (origin, 3.0);
  bool is_chip = origin.kind == 0.0;
  vec2 sizes = is_chip ? CHIP_SIZES : DUST_SIZES;
  vec2 speeds = is_chip ? CHIP_SPEEDS : DUST_SPEEDS;
  float weight = is_chip ? pow (random.x, RARITY) : 0.0;
  float size = mix (mix (sizes.x, sizes.y, random.w), FLAKE_LARGEST, weight);
  float worn =
      saturate (origin.age / mix (SHORTEST_LIFE, 1.0, max (random.y, weight)));
  float loose = smoothstep (0.0, LOOSENING, origin.age);
  Flake flake = fly (origin, mix (speeds.x, speeds.y, random.z));
  float light = dot (
      LIGHTING, vec3 (1.0, flake.tilt * cos (flake.spin), abs (flake.tilt)));

  flake.size = flake_size * mix (min (size, 1.0), size, loose) *
      (1.0 - SHRINKING * worn * worn);
  flake.color = vec4 (mix (1.0, light, loose) * origin.source_color.rgb,
      smoothstep (0.0, FORMING, origin.age) *
          (1.0 - smoothstep (FADING_FROM, 1.0, worn)));
  flake.edge_color = (1.0 - CURL_SHADE * loose) * flake.color.rgb;
  return flake;
}

#ifdef PASS_COMPOSITE

const float WITHERING = 0.3; /* how much a shard darkens before it goes */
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
add_overlay (vec2 pixel, vec4 scene, float cover, vec4 emission)
{
  return add_flakes (pixel, scene, SHADOW);
}

#endif
