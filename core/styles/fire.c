/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fire style: its passes, its uniforms, and how far each pass can draw from
 * the burning edge. */

#include "style.h"

#include <math.h>
#include <string.h>

#include "fire-colors.h"
#include "fire_glsl.h"
#include "styles/fire/bounds.h"

/* Bits in the order of .switches below. */
enum
{
  SCORCH = 1 << 0,
  FLAMES = 1 << 1,
  EMBERS = 1 << 2,
  SMOKE = 1 << 3,
  DRIFT = 1 << 4,
  ASH = 1 << 5,
};

/* Indices in the order of .uniforms below. */
enum
{
  SCALE,
  STRETCH,
  SMEAR,
  SPARKS_SIZE,
  COLORS, /* a DissolveFireColors */
};

/* The components of fire_stretch. */
enum
{
  ACROSS,
  ALONG,
};

/* Texels per unit of length (see style.h). */
#define SMALL_DENSITY 384
#define SMALL_MAX_TEXELS 2048
#define FLAME_DENSITY 720

/* Each pass filters the one before it. Together they spread a value by this
 * many texels of a small_size() texture. */
#define FILTER_SLACK 6

/* With no wind, flames and smoke keep this fraction of their length. */
#define CALM_STRETCH 0.4
#define BROADENING 0.4 /* their width goes as this power of their length */
/* The burning line's own blur, to each side, before any stretch. */
#define LINE_BLUR 0.009

/* The overlay layer fades out over this much of the amount. */
#define FADE_OUT_SPAN 0.1

static void
small_size (const DissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = MIN ((guint) ceilf (field->frame_extent[i] * SMALL_DENSITY),
        SMALL_MAX_TEXELS);
}

static void
spread_size (const DissolveFieldUniforms *field, guint size[2])
{
  small_size (field, size);
  for (guint i = 0; i < 2; i++)
    size[i] = (size[i] + 1) / 2;
}

static void
plume_size (const DissolveFieldUniforms *field, guint size[2])
{
  small_size (field, size);
  for (guint i = 0; i < 2; i++)
    size[i] = (size[i] + 2) / 3;
}

static void
flame_size (const DissolveFieldUniforms *field, guint size[2])
{
  dissolve_style_get_reduced_size (field, FLAME_DENSITY, size);
}

static void
set_uniforms (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  /* The lead-in only slides the band in. Fire extends past the band, so it must
   * fade in as well. */
  const gdouble fade_in = dissolve_style_get_fade_in (look, 0);
  const gdouble stretch =
      CALM_STRETCH + (1 - CALM_STRETCH) * look->wind_strength;
  const DissolveFireColors colors = dissolve_fire_colors_of (look);
  guint size[2];

  uniforms->burn_strength = (gfloat) fade_in;
  uniforms->overlay_fade = (gfloat) (fade_in *
      dissolve_smooth_ramp (1 - look->amount, FADE_OUT_SPAN));
  uniforms->noise_time = dissolve_style_get_noise_time (job);
  uniforms->style_values[SCALE][0] = (gfloat) dissolve_style_get_scale (look);
  uniforms->style_values[STRETCH][ALONG] = (gfloat) stretch;
  /* Flames that only grew longer would look combed. */
  uniforms->style_values[STRETCH][ACROSS] = (gfloat) pow (stretch, BROADENING);
  /* Blur radii add as squares. This extra blur makes the total proportional to
   * the stretch. */
  uniforms->style_values[SMEAR][0] =
      (gfloat) (LINE_BLUR * sqrt (MAX (stretch * stretch - 1, 0)));
  memcpy (uniforms->style_values + COLORS, &colors, sizeof colors);
  small_size (&uniforms->field, size);
  DISSOLVE_STORE (uniforms->style_values[SPARKS_SIZE], size[0], size[1], 0, 0);
}

/* Scales lengths in the terms of shaders/styles/fire/bounds.h, and adds what
 * filtering spreads. */
static DissolveLengths
to_units (const DissolveUniforms *uniforms, DissolveLengths lengths)
{
  const gfloat *extent = uniforms->field.frame_extent,
               *wind = uniforms->wind_direction;
  const gdouble scale = uniforms->style_values[SCALE][0];
  guint size[2];

  small_size (&uniforms->field, size);
  const gdouble x = FILTER_SLACK * extent[0] / (gdouble) size[0],
                y = FILTER_SLACK * extent[1] / (gdouble) size[1];
  const gdouble across = x * fabsf (wind[1]) + y * fabsf (wind[0]),
                along = x * fabsf (wind[0]) + y * fabsf (wind[1]);

  return (DissolveLengths){ scale * lengths.aside + across,
    scale * lengths.downwind + along,
    scale * lengths.upwind + along + FLAME_SINK };
}

static gdouble
smoke_rise (const DissolveUniforms *uniforms)
{
  return SMOKE_RISE * uniforms->style_values[STRETCH][ALONG] +
      uniforms->style_values[SMEAR][0];
}

static gdouble
flame_rise (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return MIN (
      FLAME_RISE * look->fire_flames * uniforms->style_values[STRETCH][ALONG],
      TALLEST_FLAME / uniforms->style_values[SCALE][0]);
}

/* The lengths of the firelight, and of anything else that extends `aside`
 * across the wind and `rise` with it. */
static DissolveLengths
light_lengths (const DissolveUniforms *uniforms, gdouble aside, gdouble rise)
{
  const gdouble along = LIGHT_RADIUS + uniforms->style_values[SMEAR][0];

  return to_units (uniforms,
      (DissolveLengths){ MAX (LIGHT_RADIUS, aside), MAX (along, rise), along });
}

static DissolveBounds
source_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return (DissolveBounds){ 0 };
}

static DissolveBounds
spread_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const DissolveLengths lengths = { LIGHT_RADIUS,
    uniforms->style_values[SMEAR][0], uniforms->style_values[SMEAR][0] };

  return (DissolveBounds){ .anywhere = to_units (uniforms, lengths) };
}

static DissolveBounds
plume_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gboolean rises = look->fire_smoke > 0 || look->fire_embers > 0;
  const gdouble rise = rises ? smoke_rise (uniforms) : 0;

  return (DissolveBounds){ .anywhere = light_lengths (uniforms, 0, rise) };
}

static DissolveBounds
mound_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const DissolveLengths lengths = { FLAME_SPREAD, flame_rise (look, uniforms),
    0 };

  return (DissolveBounds){ .anywhere = to_units (uniforms, lengths) };
}

static DissolveBounds
roots_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const DissolveLengths lengths = { FLAME_SPREAD,
    flame_rise (look, uniforms) / FLAME_STRIDES, 0 };

  return (DissolveBounds){ .anywhere = to_units (uniforms, lengths) };
}

static DissolveBounds
gusts_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return (DissolveBounds){ .in_band = TRUE };
}

/* The frame's border clamps a displaced lookup on one axis. In a slanting wind,
 * that turns this much of a displacement across the wind into one along it, and
 * the other way round. */
static gdouble
deflection (const DissolveUniforms *uniforms)
{
  return fabsf (uniforms->wind_direction[0] * uniforms->wind_direction[1]);
}

static DissolveLengths
flame_lengths (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gfloat *stretch = uniforms->style_values[STRETCH];
  const gdouble sway = FLAME_SWAY_LIMIT * stretch[ACROSS],
                leap = FLAME_LEAP_LIMIT * stretch[ALONG];
  const gdouble turned = deflection (uniforms);

  return (DissolveLengths){ FLAME_SPREAD + sway + turned * leap,
    flame_rise (look, uniforms) + leap + turned * sway, turned * sway };
}

static DissolveBounds
tongues_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return (DissolveBounds){ .anywhere = to_units (
                               uniforms, flame_lengths (look, uniforms)) };
}

/* The bounds of firelight and smoke, and of anything else that extends `aside`
 * across the wind and `rise` with it. */
static DissolveBounds
bounds_with_smoke (const DissolveLook *look, const DissolveUniforms *uniforms,
    gdouble aside, gdouble rise)
{
  const gdouble curl = SMOKE_CURL * NOISE_LIMIT * (1 + deflection (uniforms));
  const DissolveLengths smoke = { LIGHT_RADIUS + curl,
    smoke_rise (uniforms) + curl, uniforms->style_values[SMEAR][0] + curl };
  DissolveBounds bounds = { .anywhere = light_lengths (uniforms, aside, rise) };

  if (look->fire_smoke == 0)
    return bounds;
  if (dissolve_style_get_switches (look) & DRIFT)
    bounds.anywhere = light_lengths (
        uniforms, MAX (aside, smoke.aside), MAX (rise, smoke.downwind));
  else
    bounds.over_holes = to_units (uniforms, smoke);
  return bounds;
}

static DissolveBounds
billows_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return bounds_with_smoke (look, uniforms, 0, 0);
}

static DissolveStyleExtent
get_extent (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gdouble embers = look->fire_embers > 0 ? smoke_rise (uniforms) : 0;
  const DissolveLengths flames = flame_lengths (look, uniforms);

  return (DissolveStyleExtent){
    .band = look->softness / 2 + look->burn_size * WIDEST_SCORCH,
    .heat = light_lengths (uniforms, 0, 0),
    .shift = SHIMMER * NOISE_LIMIT * look->fire_scorch,
    .overlay = bounds_with_smoke (
        look, uniforms, flames.aside, MAX (flames.downwind, embers)),
  };
}

/* clang-format off */
const DissolveStyleInfo dissolve_style_fire = {
  .glsl = fire_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .displaces_field = TRUE,
  .switches = {
    DISSOLVE_SWITCH (SCORCH, fire_scorch),
    DISSOLVE_SWITCH (FLAMES, fire_flames),
    DISSOLVE_SWITCH (EMBERS, fire_embers),
    DISSOLVE_SWITCH (SMOKE, fire_smoke),
    DISSOLVE_SWITCH_ABOVE (DRIFT, wind_strength, DRIFT_ONSET),
    DISSOLVE_SWITCH (ASH, fire_ash),
  },
  .passes = {
    { "fire_terrain", .get_size = small_size },
    { "fire_fray", dissolve_style_get_frame_size, .is_constant = TRUE },
    { "fire_fiber", dissolve_style_get_frame_size, .is_constant = TRUE },
    { "fire_gusts", small_size, .get_bounds = gusts_bounds },
    { "fire_source", small_size, source_bounds, .reads_alpha = TRUE },
    { "fire_spread", spread_size, .get_bounds = spread_bounds },
    { "fire_plume", plume_size, plume_bounds, .switches = EMBERS | SMOKE },
    { "fire_roots", small_size, roots_bounds, .needs = FLAMES },
    { "fire_mound", small_size, mound_bounds, .needs = FLAMES },
    { "fire_tongues", flame_size, tongues_bounds, .stores_color = TRUE, .needs = FLAMES },
    { "fire_billows", small_size, billows_bounds, .switches = SMOKE },
    { "fire_sparks", small_size, plume_bounds, .needs = EMBERS },
  },
  .flakes = { .n_kinds = 2, .spacing = 0.0115, .size = 0.0075, .needs = ASH },
  .uniforms = {
    "fire_scale", "fire_stretch", "fire_smear", "fire_sparks_size",
    "fire_absorption", "fire_smoke_rgb", "fire_spill_rgb", "fire_cool_hue", "fire_hot_hue",
  },
  .set_uniforms = set_uniforms,
  .get_extent = get_extent,
};
/* clang-format on */
