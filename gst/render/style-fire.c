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
  DRIFT = 1 << 4,
  ASH = 1 << 5,
};

/* The parts of fire_stretch. */
enum
{
  ACROSS,
  ALONG,
};

/* Texels to the unit of noise.glsl. What is blurred needs half as many. */
#define SMALL_DENSITY 384
#define SMALL_MOST_TEXELS 2048
#define AIR_DENSITY 720

/* Each pass filters the one before, which carries it this many small texels
 * further in all. */
#define FILTER_SLACK 4
/* Unless the wind is upright, they also filter on their other axis. */
#define SLANT_SLACK 2
#define UPRIGHT_WITHIN 1e-9

/* With no wind, flames and smoke keep this share of their length. */
#define CALM_STRETCH 0.4
#define BROADENING 0.4 /* their width goes as this power of their length */
/* How far the burning line is blurred as it is, to each side. */
#define LINE_BLUR 0.009

/* The air clears over this much of the amount. */
#define CLEARING_SPAN 0.1

static void
set_uniforms (GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;
  /* The fire reaches past the band that the lead-in slides in, so it fades in
   * as well. */
  const gdouble lit = gst_dissolve_style_get_fade_in (params, 0);
  const gdouble stretch =
      CALM_STRETCH + (1 - CALM_STRETCH) * params->wind_strength;

  uniforms->burn_strength = (gfloat) lit;
  uniforms->air_fade = (gfloat) (lit *
      gst_dissolve_smooth_ramp (1 - params->amount, CLEARING_SPAN));
  uniforms->noise_time = gst_dissolve_style_get_noise_time (request);
  uniforms->fire_scale = (gfloat) gst_dissolve_style_get_scale (params);
  uniforms->fire_stretch[ALONG] = (gfloat) stretch;
  /* Flames that only grew longer would look combed. */
  uniforms->fire_stretch[ACROSS] = (gfloat) pow (stretch, BROADENING);
  /* Blurs add as squares, so the whole of it grows with the stretch. */
  uniforms->fire_smear =
      (gfloat) (LINE_BLUR * sqrt (MAX (stretch * stretch - 1, 0)));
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
  gst_dissolve_style_get_soft_size (field, AIR_DENSITY, size);
}

/* Lengths of reach.h from a source: to each side of the wind, with it, and
 * against it. */
typedef struct
{
  gdouble aside, downwind, upwind;
} Lengths;

/* How far they go in a direction that has these shares along and across the
 * wind. */
static gdouble
project (Lengths lengths, gdouble along, gdouble across)
{
  return fabs (across) * lengths.aside +
      MAX (along * lengths.downwind, -along * lengths.upwind);
}

/* Scales them, and gives the upright box round them. */
static GstDissolveBox
box (const GstDissolveUniforms *uniforms, Lengths lengths)
{
  const gfloat *extent = uniforms->field.frame_extent;
  const gdouble scale = uniforms->fire_scale;
  const gdouble x = uniforms->wind_way[0], y = uniforms->wind_way[1];
  const Lengths scaled = { scale * lengths.aside, scale * lengths.downwind,
    scale * lengths.upwind + FLAME_SINK };
  const gdouble slack =
      FILTER_SLACK + (fabs (x) > UPRIGHT_WITHIN ? SLANT_SLACK : 0);
  guint size[2];

  small_size (&uniforms->field, size);
  const gdouble slack_x = slack * extent[0] / size[0],
                slack_y = slack * extent[1] / size[1];
  return (GstDissolveBox){
    .left = project (scaled, -x, y) + slack_x,
    .right = project (scaled, x, y) + slack_x,
    .up = project (scaled, -y, x) + slack_y,
    .down = project (scaled, y, x) + slack_y,
  };
}

static gdouble
smoke_rise (const GstDissolveUniforms *uniforms)
{
  return SMOKE_RISE * uniforms->fire_stretch[ALONG] + uniforms->fire_smear;
}

static gdouble
flame_rise (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return MIN (FLAME_RISE * params->fire_flames * uniforms->fire_stretch[ALONG],
      TALLEST_FLAME / uniforms->fire_scale);
}

/* Of the light, and of whatever else goes this far aside and downwind. */
static GstDissolveBox
lit_box (const GstDissolveUniforms *uniforms, gdouble aside, gdouble rise)
{
  const gdouble along = LIGHT_REACH + uniforms->fire_smear;

  return box (uniforms,
      (Lengths){ MAX (LIGHT_REACH, aside), MAX (along, rise), along });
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
  const Lengths lengths = { LIGHT_REACH, uniforms->fire_smear,
    uniforms->fire_smear };

  return (GstDissolveReach){ .anywhere = box (uniforms, lengths) };
}

static GstDissolveReach
plume_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const gboolean rises = params->fire_smoke > 0 || params->fire_embers > 0;
  const gdouble rise = rises ? smoke_rise (uniforms) : 0;

  return (GstDissolveReach){ .anywhere = lit_box (uniforms, 0, rise) };
}

static GstDissolveReach
mound_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const Lengths lengths = { FLAME_SPREAD, flame_rise (params, uniforms), 0 };

  return (GstDissolveReach){ .anywhere = box (uniforms, lengths) };
}

static GstDissolveReach
roots_reach (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const Lengths lengths = { FLAME_SPREAD,
    flame_rise (params, uniforms) / FLAME_STRIDES, 0 };

  return (GstDissolveReach){ .anywhere = box (uniforms, lengths) };
}

/* Of light, flames and smoke, and of what else rises this far. */
static GstDissolveReach
reach_with_air (const GstDissolveParams *params,
    const GstDissolveUniforms *uniforms, gdouble rise)
{
  const gdouble flames = flame_rise (params, uniforms) +
      FLAME_LEAP_LIMIT * uniforms->fire_stretch[ALONG];
  const gdouble sway =
      FLAME_SPREAD + FLAME_SWAY_LIMIT * uniforms->fire_stretch[ACROSS];
  const gdouble curl = SMOKE_CURL * NOISE_LIMIT;
  const Lengths smoke = { LIGHT_REACH + curl, smoke_rise (uniforms) + curl,
    uniforms->fire_smear + curl };
  GstDissolveReach reach = { .anywhere =
                                 lit_box (uniforms, sway, MAX (flames, rise)) };

  if (params->fire_smoke == 0)
    return reach;
  if (gst_dissolve_style_get_switches (params) & DRIFT)
    reach.anywhere = lit_box (
        uniforms, MAX (sway, smoke.aside), MAX (flames, smoke.downwind));
  else
    reach.over_holes = box (uniforms, smoke);
  return reach;
}

static GstDissolveReach
air_reach (const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return reach_with_air (params, uniforms, 0);
}

static GstDissolveStyleExtent
get_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  const gdouble embers = params->fire_embers > 0 ? smoke_rise (uniforms) : 0;

  return (GstDissolveStyleExtent){
    .band = params->softness / 2 +
        params->burn_size * (SCORCH_WIDTH + UNEVEN_LIMIT),
    .heat = lit_box (uniforms, 0, 0),
    .shift = SHIMMER * NOISE_LIMIT * params->fire_scorch,
    .air = reach_with_air (params, uniforms, embers),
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
    GST_DISSOLVE_SWITCH_ABOVE (DRIFT, wind_strength, DRIFT_ONSET),
    GST_DISSOLVE_SWITCH (ASH, fire_ash),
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
  .flakes = { .n_kinds = 2, .spacing = 0.0115, .size = 0.0075, .needs = ASH },
  .set_uniforms = set_uniforms,
  .get_extent = get_extent,
};
/* clang-format on */
