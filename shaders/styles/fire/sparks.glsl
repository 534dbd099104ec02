/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Embers that rise from the fire. They are sharp but few. So a pass of low
 * resolution finds the brightest spark in each texel, and the composite pass
 * draws only that one. */

/* The texel's offset from the spark in radii, its size and its lean in four
 * bits each, and the square root of its energy. */
uniform sampler2D fire_sparks;
uniform vec2 fire_sparks_size;

const vec2 SPARK_RADIUS = 0.0007 * vec2 (1.0, 2.6);
const float SMALLEST_SPARK = 0.6; /* in radii, and also in pixels */
const float HALO = 0.015, HALO_FALLOFF = 0.12;
const float FARTHEST_HALO = 9.0; /* in radii */
const float BRIGHTEST_SPARK = 16.0;
const float STEEPEST_LEAN = 0.7; /* across the wind, for each unit along it */

/* The wind lengthens a spark, but does not widen it. */
vec2
spark_radius (float size)
{
  return SPARK_RADIUS * (SMALLEST_SPARK + size) / fire_stretch.x;
}

/* 1 over the radius that a spark is drawn with, which covers a pixel. */
vec2
spark_sharpness (float size)
{
  vec2 radius = spark_radius (size), blur = SMALLEST_SPARK * pixel_in_wind ();

  return inversesqrt (radius * radius + blur * blur);
}

/* Takes the square of the distance from a spark, in radii. */
float
falloff (float spread)
{
  return exp (-spread) + HALO * exp (-HALO_FALLOFF * spread);
}

/* Returns the energy at a point. */
float
read_sparks (vec2 uv)
{
  vec2 texel = floor (uv * fire_sparks_size) + 0.5;
  vec4 bytes = fetch (fire_sparks, texel, fire_sparks_size);
  if (bytes.w == 0.0)
    return 0.0;

  float size = floor (bytes.z * (255.0 / 16.0) + 0.01);
  float lean =
      unpack_signed ((255.0 * bytes.z - 16.0 * size) / 15.0, STEEPEST_LEAN);
  vec2 in_texel = to_wind ((uv - texel / fire_sparks_size) * frame_extent);
  vec2 offset = FARTHEST_HALO * (2.0 * bytes.xy - 1.0) +
      spark_sharpness (size / 15.0) *
          (in_texel + vec2 (lean * in_texel.y, 0.0));

  return BRIGHTEST_SPARK * bytes.w * bytes.w * falloff (dot (offset, offset));
}

#ifdef PASS_FIRE_SPARKS

/* One layer of embers. */
struct Swarm
{
  float cells; /* per unit of length */
  float rise; /* cells per second */
  float bend; /* how far the wind displaces the grid */
  float energy; /* relative to BRIGHTEST_SPARK */
  float layer;
};

const Flow WIND = Flow (vec2 (4.0, 6.0), vec2 (0.25, 0.0), 27.0);
const Swarm NEAR_SPARKS = Swarm (24.0, 5.0, 0.035, 1.0, 27.0);
const Swarm FAR_SPARKS = Swarm (37.0, 5.5, 0.049, 0.6, 28.0);
const float SPARK_FRACTION = 0.55; /* of the cells, at full density */
const vec2 SPARK_SCATTER = vec2 (0.6, 0.3); /* within its cell */
const float TWINKLE = 0.4;
const float WIND_PROBE =
    0.005; /* the distance over which its slopes are measured */

/* A texel has room for one spark. So the dimmer of two fades out over these
 * distances, and over these shares of their energy. */
const vec2 CROWDED_GAPS = vec2 (2.5, 4.5); /* in radii */
const vec2 CROWDED_SHARES = vec2 (0.4, 0.6);
const float TEXEL_RADIUS = 2.0; /* in radii, roughly */

struct Spark
{
  vec2 offset; /* in wind coordinates */
  vec2 sharpness;
  float size, energy, bend;
};

/* Each cell of a grid has at most one spark. The grid rises, and bends in the
 * wind. */
Spark
find_spark (Swarm swarm, vec2 position, float wind, float density)
{
  vec2 grid_pos = (position + vec2 (swarm.bend * wind, 0.0)) * swarm.cells +
      traveled (vec2 (0.0, swarm.rise));
  vec4 random = lattice_cell (2.0 * floor (grid_pos) + 3.0 * swarm.layer);
  float alive = smoothstep (0.0, 0.25,
                    SPARK_FRACTION * fire_embers * density - random.w) *
      smoothstep (0.0, 0.1, density);
  vec2 in_cell = fract (grid_pos) - 0.5;
  vec2 sharpness = spark_sharpness (random.z);
  vec2 offset = (in_cell - SPARK_SCATTER * (random.xy - 0.5)) / swarm.cells;
  float phase = fract (traveled (vec2 (1.0 + 4.0 * random.x)).x) + random.y;
  float twinkle = 1.0 - TWINKLE + TWINKLE * sin (FULL_TURN * phase);
  vec2 margin = smoothstep (0.0, 0.15, 0.5 - abs (in_cell));
  vec2 kept = margin * spark_radius (random.z) * sharpness;

  return Spark (offset, sharpness, random.z,
      overlay_fade * swarm.energy * alive * twinkle * kept.x * kept.y,
      swarm.bend);
}

/* About the most energy that the spark has within the texel. */
float
peak_in_texel (Spark spark)
{
  float gap = length (spark.offset * spark.sharpness);
  float nearest = max (gap - TEXEL_RADIUS, 0.0);

  return gap < FARTHEST_HALO ? spark.energy * falloff (nearest * nearest) : 0.0;
}

vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  float density = sample_bilinear (fire_plume, uv).b;
  if (density == 0.0)
    return vec4 (0.0);

  vec2 position = to_wind (position_of (uv));
  float wind = flow_noise (position, WIND);
  Spark spark = find_spark (NEAR_SPARKS, position, wind, density);
  Spark far = find_spark (FAR_SPARKS, position, wind, density);
  float crowding = 1.0 -
      smoothstep (CROWDED_GAPS.x, CROWDED_GAPS.y,
          length ((spark.offset - far.offset) * spark_sharpness (1.0)));
  float lead = smoothstep (CROWDED_SHARES.x, CROWDED_SHARES.y,
      spark.energy / (spark.energy + far.energy + EPSILON));

  spark.energy *= 1.0 - crowding * (1.0 - lead);
  far.energy *= 1.0 - crowding * lead;
  if (peak_in_texel (far) > peak_in_texel (spark))
    spark = far;
  if (peak_in_texel (spark) == 0.0)
    return vec4 (0.0);

  /* The bend squeezes the grid and shears it. A spark keeps only the shear. */
  vec2 slopes = spark.bend / WIND_PROBE *
      (vec2 (flow_noise (position + vec2 (WIND_PROBE, 0.0), WIND),
           flow_noise (position + vec2 (0.0, WIND_PROBE), WIND)) -
          wind);
  float squeeze = 1.0 + slopes.x, lean = slopes.y / squeeze;
  vec2 offset = spark.offset * spark.sharpness / vec2 (squeeze, 1.0);
  vec2 nibbles = floor (
      15.0 * saturate (vec2 (spark.size, pack_signed (lean, STEEPEST_LEAN))) +
      0.5);

  return vec4 (0.5 + 0.5 * offset / FARTHEST_HALO,
      (16.0 * nibbles.x + nibbles.y) / 255.0, sqrt (spark.energy));
}

#endif
