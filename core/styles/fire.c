/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fire style: its passes, its uniforms, and how far each pass can draw from
 * the burning edge. */

#include "style.h"

#include <math.h>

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
  ABSORPTION,
  SMOKE_COLOR,
};

/* The components of fire_stretch. */
enum
{
  ACROSS,
  ALONG,
};

/* Texels per unit of length (see style.h). A blurred axis needs half as
 * many. */
#define SMALL_DENSITY 384
#define SMALL_MAX_TEXELS 2048
#define OVERLAY_DENSITY 720

/* Each pass filters the one before it. Together they spread a value by this
 * many texels of a small_size() texture. */
#define FILTER_SLACK 4
/* Unless the wind is vertical, the passes also filter on their other axis. */
#define SLANT_SLACK 2
#define VERTICAL_EPSILON 1e-9

/* With no wind, flames and smoke keep this fraction of their length. */
#define CALM_STRETCH 0.4
#define BROADENING 0.4 /* their width goes as this power of their length */
/* The burning line's own blur, to each side, before any stretch. */
#define LINE_BLUR 0.009

/* The overlay layer fades out over this much of the amount. */
#define FADE_OUT_SPAN 0.1

/* The default colors, as the absorption at the scorch's full depth and as RGB.
 * The settings' defaults are these rounded to 8 bits, and scale them. */
static const gdouble default_absorption[] = { 1.1, 2.2, 3.8 };
static const gdouble default_smoke[] = { 0.42, 0.41, 0.4 };

/* Half a level stands in for 0, which would absorb without limit. */
static gdouble
relative_channel (guint color, guint usual, guint channel)
{
  const guint shift = 16 - 8 * channel;

  return fmax (color >> shift & 0xff, 0.5) / (usual >> shift & 0xff);
}

static void
set_colors (DissolveUniforms *uniforms, const DissolveLook *look)
{
  for (guint i = 0; i < 3; i++) {
    uniforms->style_values[ABSORPTION][i] = (gfloat) (default_absorption[i] -
        log (relative_channel (
            look->fire_scorch_color, DISSOLVE_DEFAULT_SCORCH_COLOR, i)));
    uniforms->style_values[SMOKE_COLOR][i] = (gfloat) (default_smoke[i] *
        relative_channel (
            look->fire_smoke_color, DISSOLVE_DEFAULT_SMOKE_COLOR, i));
  }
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
  set_colors (uniforms, look);
}

static void
frame_size (const DissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) field->frame_size[i];
}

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
  size[0] = (size[0] + 1) / 2;
}

static void
plume_size (const DissolveFieldUniforms *field, guint size[2])
{
  spread_size (field, size);
  size[1] = (size[1] + 1) / 2;
}

static void
overlay_size (const DissolveFieldUniforms *field, guint size[2])
{
  dissolve_style_get_reduced_size (field, OVERLAY_DENSITY, size);
}

/* Distances from a source, in the terms of shaders/styles/fire/bounds.h: across
 * the wind, with it, and against it. */
typedef struct
{
  gdouble aside, downwind, upwind;
} Lengths;

/* How far the lengths extend in a direction that has these components along and
 * across the wind. */
static gdouble
project (Lengths lengths, gdouble along, gdouble across)
{
  return fabs (across) * lengths.aside +
      MAX (along * lengths.downwind, -along * lengths.upwind);
}

/* Scales the lengths, and returns their axis-aligned bounding box. */
static DissolveMargins
to_margins (const DissolveUniforms *uniforms, Lengths lengths)
{
  const gfloat *extent = uniforms->field.frame_extent;
  const gdouble scale = uniforms->style_values[SCALE][0];
  const gdouble x = uniforms->wind_direction[0],
                y = uniforms->wind_direction[1];
  const Lengths scaled = { scale * lengths.aside, scale * lengths.downwind,
    scale * lengths.upwind + FLAME_SINK };
  const gdouble slack =
      FILTER_SLACK + (fabs (x) > VERTICAL_EPSILON ? SLANT_SLACK : 0);
  guint size[2];

  small_size (&uniforms->field, size);
  const gdouble slack_x = slack * extent[0] / size[0],
                slack_y = slack * extent[1] / size[1];
  return (DissolveMargins){
    .left = project (scaled, -x, y) + slack_x,
    .right = project (scaled, x, y) + slack_x,
    .up = project (scaled, -y, x) + slack_y,
    .down = project (scaled, y, x) + slack_y,
  };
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

/* The margins of the firelight, and of anything else that extends `aside`
 * across the wind and `rise` with it. */
static DissolveMargins
light_margins (const DissolveUniforms *uniforms, gdouble aside, gdouble rise)
{
  const gdouble along = LIGHT_RADIUS + uniforms->style_values[SMEAR][0];

  return to_margins (uniforms,
      (Lengths){ MAX (LIGHT_RADIUS, aside), MAX (along, rise), along });
}

static DissolveBounds
source_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return (DissolveBounds){ 0 };
}

static DissolveBounds
spread_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const Lengths lengths = { LIGHT_RADIUS, uniforms->style_values[SMEAR][0],
    uniforms->style_values[SMEAR][0] };

  return (DissolveBounds){ .anywhere = to_margins (uniforms, lengths) };
}

static DissolveBounds
plume_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gboolean rises = look->fire_smoke > 0 || look->fire_embers > 0;
  const gdouble rise = rises ? smoke_rise (uniforms) : 0;

  return (DissolveBounds){ .anywhere = light_margins (uniforms, 0, rise) };
}

static DissolveBounds
mound_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const Lengths lengths = { FLAME_SPREAD, flame_rise (look, uniforms), 0 };

  return (DissolveBounds){ .anywhere = to_margins (uniforms, lengths) };
}

static DissolveBounds
roots_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const Lengths lengths = { FLAME_SPREAD,
    flame_rise (look, uniforms) / FLAME_STRIDES, 0 };

  return (DissolveBounds){ .anywhere = to_margins (uniforms, lengths) };
}

/* The bounds of firelight, flames and smoke, and of anything else that extends
 * `rise` with the wind. */
static DissolveBounds
bounds_with_overlay (
    const DissolveLook *look, const DissolveUniforms *uniforms, gdouble rise)
{
  const gdouble flames = flame_rise (look, uniforms) +
      FLAME_LEAP_LIMIT * uniforms->style_values[STRETCH][ALONG];
  const gdouble sway =
      FLAME_SPREAD + FLAME_SWAY_LIMIT * uniforms->style_values[STRETCH][ACROSS];
  const gdouble curl = SMOKE_CURL * NOISE_LIMIT;
  const Lengths smoke = { LIGHT_RADIUS + curl, smoke_rise (uniforms) + curl,
    uniforms->style_values[SMEAR][0] + curl };
  DissolveBounds bounds = { .anywhere = light_margins (
                                uniforms, sway, MAX (flames, rise)) };

  if (look->fire_smoke == 0)
    return bounds;
  if (dissolve_style_get_switches (look) & DRIFT)
    bounds.anywhere = light_margins (
        uniforms, MAX (sway, smoke.aside), MAX (flames, smoke.downwind));
  else
    bounds.over_holes = to_margins (uniforms, smoke);
  return bounds;
}

static DissolveBounds
overlay_bounds (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return bounds_with_overlay (look, uniforms, 0);
}

static DissolveStyleExtent
get_extent (const DissolveLook *look, const DissolveUniforms *uniforms)
{
  const gdouble embers = look->fire_embers > 0 ? smoke_rise (uniforms) : 0;

  return (DissolveStyleExtent){
    .band =
        look->softness / 2 + look->burn_size * (SCORCH_WIDTH + UNEVEN_LIMIT),
    .heat = light_margins (uniforms, 0, 0),
    .shift = SHIMMER * NOISE_LIMIT * look->fire_scorch,
    .overlay = bounds_with_overlay (look, uniforms, embers),
  };
}

/* clang-format off */
const DissolveStyleInfo dissolve_style_fire = {
  .glsl = fire_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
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
    { "fire_fiber", .get_size = frame_size },
    { "fire_source", small_size, source_bounds, .reads_alpha = TRUE },
    { "fire_spread", spread_size, .get_bounds = spread_bounds },
    { "fire_plume", plume_size, plume_bounds, .switches = EMBERS | SMOKE },
    { "fire_roots", small_size, roots_bounds, .needs = FLAMES },
    { "fire_mound", small_size, mound_bounds, .needs = FLAMES },
    { "fire_overlay", overlay_size, overlay_bounds, .switches = FLAMES | SMOKE },
  },
  .flakes = { .n_kinds = 2, .spacing = 0.0115, .size = 0.0075, .needs = ASH },
  .uniforms = { "fire_scale", "fire_stretch", "fire_smear", "fire_absorption", "fire_smoke_rgb" },
  .set_uniforms = set_uniforms,
  .get_extent = get_extent,
};
/* clang-format on */
