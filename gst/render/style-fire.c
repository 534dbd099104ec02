/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include <math.h>

#include "fire_glsl.h"
#include "styles/fire/reach.h"

/* In the order of the switches below. */
enum
{
  SCORCH = 1 << 0,
  FLAMES = 1 << 1,
  EMBERS = 1 << 2,
  SMOKE = 1 << 3,
};

/* Texels to the unit of noise.glsl. What is blurred needs half as many. */
#define SMALL_DENSITY 384
#define SMALL_MOST_TEXELS 2048
#define AIR_DENSITY 720

/* Each pass filters the one before, which carries it this many small texels
 * further in all. */
#define FILTER_SLACK 4

#define DEFAULT_BURN_SIZE 0.1
#define SMALLEST_SCALE 0.1
#define LARGEST_SCALE 2
/* The fire fades out below this size, and its air over this much of the amount.
 */
#define FAINT_BURN_SIZE 0.01
#define CLEARING_SPAN 0.1

static gdouble
smooth_ramp (gdouble position, gdouble length)
{
  const gdouble t = position >= length ? 1 : position / length;

  return t * t * (3 - 2 * t);
}

static void
set_uniforms (GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;
  /* The fire reaches past the band that the lead-in slides in, so it fades in
   * as well. */
  const gdouble lit = uniforms->burn_strength *
      smooth_ramp (params->amount, params->burn_lead_in) *
      smooth_ramp (params->burn_size, FAINT_BURN_SIZE);
  const gdouble scale = sqrt (params->burn_size / DEFAULT_BURN_SIZE);

  uniforms->burn_strength = (gfloat) lit;
  uniforms->air_fade =
      (gfloat) (lit * smooth_ramp (1 - params->amount, CLEARING_SPAN));
  uniforms->noise_time = (gfloat) fmod (
      request->time * params->fire_speed, SPEED_STEPS * LATTICE_SIZE);
  uniforms->fire_scale = (gfloat) CLAMP (scale, SMALLEST_SCALE, LARGEST_SCALE);
}

static void
frame_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) field->frame_size[i];
}

static void
small_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = MIN ((guint) ceilf (field->frame_extent[i] * SMALL_DENSITY),
        SMALL_MOST_TEXELS);
}

static void
spread_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  small_size (field, size);
  size[0] = (size[0] + 1) / 2;
}

static void
plume_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  spread_size (field, size);
  size[1] = (size[1] + 1) / 2;
}

static void
air_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) CLAMP (roundf (field->frame_extent[i] * AIR_DENSITY),
        ceilf (field->frame_size[i] / 2), field->frame_size[i]);
}

/* Scales the lengths of reach.h. */
static GstDissolveBox
box (const GstDissolveUniforms *uniforms, gdouble aside, gdouble up,
    gdouble down)
{
  const gfloat *extent = uniforms->field.frame_extent;
  const gdouble scale = uniforms->fire_scale;
  guint size[2];

  small_size (&uniforms->field, size);
  const gdouble slack_x = FILTER_SLACK * (gdouble) extent[0] / size[0],
                slack_y = FILTER_SLACK * (gdouble) extent[1] / size[1];
  return (GstDissolveBox){ scale * aside + slack_x, scale * aside + slack_x,
    scale * up + slack_y, scale * down + slack_y + FLAME_SINK };
}

static GstDissolveReach
source_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveReach){ 0 };
}

static GstDissolveReach
spread_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveReach){ .anywhere = box (uniforms, LIGHT_REACH, 0, 0) };
}

static GstDissolveReach
plume_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const gboolean rises = params->fire_smoke > 0 || params->fire_embers > 0;

  return (
      GstDissolveReach){ .anywhere = box (uniforms, LIGHT_REACH,
                             rises ? SMOKE_RISE : LIGHT_REACH, LIGHT_REACH) };
}

static GstDissolveReach
mound_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveReach){ .anywhere = box (uniforms, FLAME_SPREAD,
                                 FLAME_RISE * params->fire_flames, 0) };
}

static GstDissolveReach
roots_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveReach){
    .anywhere = box (uniforms, FLAME_SPREAD,
        FLAME_RISE * params->fire_flames / FLAME_STRIDES, 0)
  };
}

/* Of light, flames and smoke. Flames sway less far than light goes. */
static GstDissolveReach
air_reach (const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const gdouble flames = FLAME_RISE * params->fire_flames + FLAME_LEAP_LIMIT;
  const gdouble curl = SMOKE_CURL * NOISE_LIMIT;
  GstDissolveReach reach = {
    .anywhere =
        box (uniforms, MAX (LIGHT_REACH, FLAME_SPREAD + FLAME_SWAY_LIMIT),
            MAX (LIGHT_REACH, flames), LIGHT_REACH)
  };

  if (params->fire_smoke > 0)
    reach.over_holes =
        box (uniforms, LIGHT_REACH + curl, SMOKE_RISE + curl, curl);
  return reach;
}

static GstDissolveStyleExtent
get_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  GstDissolveReach air = air_reach (params, uniforms);

  if (params->fire_embers > 0)
    air.anywhere.up =
        MAX (air.anywhere.up, plume_reach (params, uniforms).anywhere.up);
  return (GstDissolveStyleExtent){
    .band = params->softness / 2 +
        params->burn_size * (SCORCH_WIDTH + UNEVEN_LIMIT),
    .heat = box (uniforms, LIGHT_REACH, LIGHT_REACH, LIGHT_REACH),
    .shift = SHIMMER * NOISE_LIMIT * params->fire_scorch,
    .air = air,
  };
}

/* clang-format off */
const GstDissolveStyleInfo gst_dissolve_style_fire = {
  .glsl = fire_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .switches = {
    GST_DISSOLVE_SWITCH (SCORCH, fire_scorch),
    GST_DISSOLVE_SWITCH (FLAMES, fire_flames),
    GST_DISSOLVE_SWITCH (EMBERS, fire_embers),
    GST_DISSOLVE_SWITCH (SMOKE, fire_smoke),
  },
  .passes = {
    { "fire_terrain", .get_size = small_size },
    { "fire_fibre", .get_size = frame_size },
    { "fire_source", small_size, source_reach, .reads_alpha = TRUE },
    { "fire_spread", spread_size, .get_reach = spread_reach },
    { "fire_plume", plume_size, plume_reach, .switches = EMBERS | SMOKE },
    { "fire_roots", small_size, roots_reach, .needs = FLAMES },
    { "fire_mound", small_size, mound_reach, .needs = FLAMES },
    { "fire_air", air_size, air_reach, .switches = FLAMES | SMOKE },
  },
  .set_uniforms = set_uniforms,
  .get_extent = get_extent,
};
/* clang-format on */
