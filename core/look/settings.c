/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The one table of settings. */

#include "settings.h"

/* The conditions under which a setting applies. */

static gboolean
has_no_envelope (const DissolveLook *look)
{
  return look->dissolve_in == 0 && look->dissolve_hold == 0 &&
      look->dissolve_out == 0;
}

static gboolean
is_untimed (const DissolveLook *look)
{
  return has_no_envelope (look) && look->dissolve_duration == 0;
}

static gboolean
has_single_burn (const DissolveLook *look)
{
  return has_no_envelope (look) && look->dissolve_duration > 0;
}

static gboolean
has_file (const DissolveLook *look)
{
  return look->noise_location[0] != '\0';
}

static gboolean
has_no_file (const DissolveLook *look)
{
  return !has_file (look);
}

static gboolean
has_pattern (const DissolveLook *look)
{
  return !has_file (look) && look->noise_pattern != DISSOLVE_PATTERN_NONE;
}

static gboolean
has_map (const DissolveLook *look)
{
  return has_file (look) || has_pattern (look);
}

static gboolean
has_sweep (const DissolveLook *look)
{
  return look->sweep > 0;
}

static gboolean
has_linear_sweep (const DissolveLook *look)
{
  return has_sweep (look) && look->sweep_shape == DISSOLVE_SWEEP_LINEAR;
}

static gboolean
has_radial_sweep (const DissolveLook *look)
{
  return has_sweep (look) && look->sweep_shape == DISSOLVE_SWEEP_RADIAL;
}

static gboolean
has_point_sweep (const DissolveLook *look)
{
  return has_sweep (look) && look->sweep_shape == DISSOLVE_SWEEP_POINTS;
}

static gboolean
has_scorch (const DissolveLook *look)
{
  return look->fire_scorch > 0;
}

static gboolean
has_smoke (const DissolveLook *look)
{
  return look->fire_smoke > 0;
}

static gboolean
has_shader (const DissolveLook *look)
{
  return look->shader_location[0] != '\0';
}

/* With nothing to set an order, the look is a plain crossfade. */
static gboolean
has_edge (const DissolveLook *look)
{
  return has_map (look) || has_sweep (look) || look->picture_weight > 0;
}

#define MEMBER(type, member) \
  DISSOLVE_TYPE_##type, .offset = G_STRUCT_OFFSET (DissolveLook, member)
#define NUMBER(member, initial, max) \
  MEMBER (NUMBER, member), .default_value = (initial), .maximum = (max)
#define INTEGER(member, max) MEMBER (INTEGER, member), .maximum = (max)
#define BOOLEAN(member) MEMBER (BOOLEAN, member)
#define COLOR(member, initial) \
  MEMBER (COLOR, member), .default_value = (initial), .maximum = G_MAXUINT32
#define CHOICE(member, initial, list) \
  MEMBER (CHOICE, member), .default_value = (initial), .choices = (list)
#define POINTS(member) MEMBER (POINTS, member)
#define PATH(member) MEMBER (PATH, member)
#define TEXT(member) MEMBER (TEXT, member)
#define SCOPE(name) DISSOLVE_SCOPE_##name
#define FLAG(name) DISSOLVE_SETTING_##name
#define STYLE(name) (1U << DISSOLVE_STYLE_##name)

/* clang-format off */
static const DissolveGroup
    timing = { "Timing", TRUE },
    burn = { "Burn", TRUE },
    fire = { "Fire", TRUE },
    wind = { "Wind and flakes", TRUE },
    direction = { "Direction", FALSE },
    map = { "Pattern or map", FALSE },
    more = { "More", FALSE };

/* Each list is in the order of its enum in look.h. */

static const DissolveChoice easings[] = {
  { "linear", "Constant speed" },
  { "ease-in", "Start slowly" },
  { "ease-out", "End slowly" },
  { "ease-in-out", "Start and end slowly" },
  { 0 },
};

#define STYLE_CHOICE(NAME, name, label) { #name, label },
static const DissolveChoice styles[] = { DISSOLVE_STYLES (STYLE_CHOICE) { 0 } };

static const DissolveChoice sweep_shapes[] = {
  { "linear", "Straight front" },
  { "radial", "Growing circle" },
  { "points", "Several circles" },
  { 0 },
};

static const DissolveChoice sweep_fits[] = {
  { "frame", "The whole frame" },
  { "content", "What is visible" },
  { 0 },
};

static const DissolveChoice channels[] = {
  { "red", "Red" },
  { "luma", "Brightness" },
  { "alpha", "Alpha" },
  { 0 },
};

static const DissolveChoice noise_fits[] = {
  { "stretch", "Stretch to the frame" },
  { "cover", "Keep proportions and crop" },
  { 0 },
};

static const DissolveChoice patterns[] = {
  { "clouds", "Clouds" },
  { "gradient", "Gradient" },
  { "cells", "Cells" },
  { "grain", "Grain" },
  { "blocks", "Blocks" },
  { "none", "None" },
  { "crystals", "Crystals" },
  { 0 },
};

static const DissolveChoice matte_modes[] = {
  { "map", "A moving map" },
  { "track", "The incoming video's share" },
  { 0 },
};

static const DissolveChoice origins[] = {
  { "stream", "Time 0 of the stream" },
  { "first-frame", "The first frame" },
  { 0 },
};

static const DissolveChoice blend_spaces[] = {
  { "stored", "Stored values" },
  { "linear", "Linear light" },
  { 0 },
};

static const DissolveChoice views[] = {
  { "result", "Result" },
  { "field", "Distance to the edge" },
  { "burn", "Burn strength" },
  { 0 },
};

static const DissolveChoice backends[] = {
  { "auto", "Automatic" },
  { "fragment", "Fragment shader" },
  { "compute", "Compute shader" },
  { 0 },
};

const DissolveSetting dissolve_settings[] = {
  { "dissolve-in", "Burn-in time",
    "Seconds that the picture takes to appear, from the start; 0 shows it at once",
    &timing, SCOPE (HOST), NUMBER (dissolve_in, 0, DISSOLVE_MAX_SECONDS),
    .flags = FLAG (FILTER_ONLY) | FLAG (SECONDS), .short_label = "Burn in" },
  { "dissolve-out", "Burn-out time",
    "Seconds that a picture takes to burn away at its end; on a transition, the inputs then play one after another",
    &timing, SCOPE (HOST), NUMBER (dissolve_out, 0, DISSOLVE_MAX_SECONDS),
    .flags = FLAG (SECONDS), .short_label = "Burn out" },
  { "amount", "Amount",
    "How much of the picture is gone, from 0 (none) to 1 (all)",
    &timing, SCOPE (HOST), NUMBER (amount, 0, 1),
    .condition = is_untimed },
  { "dissolve-easing", "Easing",
    "How the dissolve speeds up and slows down",
    &timing, SCOPE (BURN), CHOICE (dissolve_easing, DISSOLVE_EASING_LINEAR, easings),
    .flags = FLAG (BASIC) },

  { "burn-style", "Burn style",
    "What happens to the picture just ahead of the edge",
    &burn, SCOPE (LOOK), CHOICE (burn_style, DISSOLVE_STYLE_GLOW, styles),
    .flags = FLAG (NOT_IN_SHADER), .short_label = "Style", .condition = has_edge },
  { "burn-color", "Burn color",
    "Color of the burning band (ARGB; the alpha is not used)",
    &burn, SCOPE (LOOK), COLOR (burn_color, 0xffff6619),
    .flags = FLAG (NO_ALPHA) | FLAG (IN_SHADER) | FLAG (BASIC), .short_label = "Color",
    .styles = ~(STYLE (NONE) | STYLE (DISINTEGRATE)) },
  { "burn-size", "Burn size",
    "Width of the burning band",
    &burn, SCOPE (LOOK), NUMBER (burn_size, 0.1, 1),
    .flags = FLAG (BASIC), .short_label = "Size", .styles = ~STYLE (NONE) },
  { "burn-brightness", "Burn brightness",
    "Brightness of the burning band",
    &burn, SCOPE (LOOK), NUMBER (burn_brightness, 1, 10),
    .short_label = "Brightness", .styles = ~(STYLE (NONE) | STYLE (DISINTEGRATE)) },
  { "softness", "Softness",
    "Width of the fade at the edge; 0 is a hard cut",
    &burn, SCOPE (LOOK), NUMBER (softness, 0, 1),
    .flags = FLAG (NOT_IN_SHADER), .condition = has_edge },
  { "shader-location", "Shader file",
    "GLSL file in the gl-transitions format, which takes the place of the style",
    &burn, SCOPE (LOOK), PATH (shader_location),
    .short_label = "Shader" },
  { "shader-uniforms", "Shader uniforms",
    "Values for the shader file's uniforms, as in size=0.2;direction=1,0",
    &burn, SCOPE (LOOK), TEXT (shader_uniforms),
    .short_label = "Uniforms", .condition = has_shader },

  { "fire-flames", "Flames",
    "Height of the flames; 0 turns them off",
    &fire, SCOPE (LOOK), NUMBER (fire_flames, 1, 2),
    .styles = STYLE (FIRE) },
  { "fire-embers", "Embers",
    "How many sparks drift up from the fire; 0 turns them off",
    &fire, SCOPE (LOOK), NUMBER (fire_embers, 1, 2),
    .styles = STYLE (FIRE) },
  { "fire-smoke", "Smoke",
    "Thickness of the smoke; 0 turns it off",
    &fire, SCOPE (LOOK), NUMBER (fire_smoke, 1, 2),
    .styles = STYLE (FIRE) },
  { "fire-scorch", "Scorch",
    "Browning, charring and heat shimmer ahead of the fire; 0 turns them off",
    &fire, SCOPE (LOOK), NUMBER (fire_scorch, 1, 2),
    .styles = STYLE (FIRE) },
  { "fire-ash", "Ash",
    "How many charred flakes leave the burning edge; 0 turns them off",
    &fire, SCOPE (LOOK), NUMBER (fire_ash, 0, 2),
    .styles = STYLE (FIRE) },
  { "fire-scorch-color", "Scorch color",
    "Color that the deepest scorch gives to white (ARGB; the alpha is not used)",
    &fire, SCOPE (LOOK), COLOR (fire_scorch_color, DISSOLVE_DEFAULT_SCORCH_COLOR),
    .flags = FLAG (NO_ALPHA), .styles = STYLE (FIRE), .condition = has_scorch },
  { "fire-smoke-color", "Smoke color",
    "Color of the smoke, away from the fire's light (ARGB; the alpha is not used)",
    &fire, SCOPE (LOOK), COLOR (fire_smoke_color, DISSOLVE_DEFAULT_SMOKE_COLOR),
    .flags = FLAG (NO_ALPHA), .styles = STYLE (FIRE), .condition = has_smoke },

  { "wind-angle", "Wind direction",
    "Where flakes, ash, flames and smoke go, in degrees: 0 right, 90 down, 270 up",
    &wind, SCOPE (LOOK), NUMBER (wind_angle, 270, 360),
    .flags = FLAG (DEGREES), .short_label = "Angle", .styles = STYLE (FIRE) | STYLE (DISINTEGRATE) },
  { "wind-strength", "Wind strength",
    "How hard the wind blows",
    &wind, SCOPE (LOOK), NUMBER (wind_strength, 1, 4),
    .short_label = "Strength", .styles = STYLE (FIRE) | STYLE (DISINTEGRATE) },
  { "fire-speed", "Fire speed",
    "How fast the fire flickers and rises; 0 freezes it",
    &wind, SCOPE (LOOK), NUMBER (fire_speed, 1, 10),
    .short_label = "Speed", .styles = STYLE (FIRE) | STYLE (DISINTEGRATE) },
  { "particle-size", "Flake size",
    "Size of flakes and ash, relative to the frame's height",
    &wind, SCOPE (LOOK), NUMBER (particle_size, 1, 4),
    .styles = STYLE (FIRE) | STYLE (DISINTEGRATE) },

  { "sweep", "Sweep",
    "How much a traveling front outweighs the map",
    &direction, SCOPE (LOOK), NUMBER (sweep, 0, 1) },
  { "sweep-shape", "Sweep shape",
    "Shape of the traveling front",
    &direction, SCOPE (LOOK), CHOICE (sweep_shape, DISSOLVE_SWEEP_LINEAR, sweep_shapes),
    .short_label = "Shape", .condition = has_sweep },
  { "sweep-angle", "Sweep direction",
    "Where a straight front travels, in degrees: 0 right, 90 down, 270 up",
    &direction, SCOPE (LOOK), NUMBER (sweep_angle, 90, 360),
    .flags = FLAG (DEGREES), .short_label = "Angle", .condition = has_linear_sweep },
  { "sweep-center-x", "Sweep center across",
    "Where a growing circle starts, from 0 (left) to 1 (right)",
    &direction, SCOPE (LOOK), NUMBER (sweep_center_x, 0.5, 1),
    .short_label = "Center across", .condition = has_radial_sweep },
  { "sweep-center-y", "Sweep center down",
    "Where a growing circle starts, from 0 (top) to 1 (bottom)",
    &direction, SCOPE (LOOK), NUMBER (sweep_center_y, 0.5, 1),
    .short_label = "Center down", .condition = has_radial_sweep },
  { "sweep-points", "Sweep points",
    "Where several circles start: up to 16 of x,y or x,y,delay (each 0 to 1), joined by semicolons",
    &direction, SCOPE (LOOK), POINTS (sweep_points),
    .short_label = "Points", .condition = has_point_sweep },
  { "sweep-fit", "Sweep spans",
    "Whether the sweep crosses the frame, or only the box round what is visible",
    &direction, SCOPE (PRESET), CHOICE (sweep_fit, DISSOLVE_SWEEP_FIT_FRAME, sweep_fits),
    .short_label = "Spans", .condition = has_sweep },
  { "picture-weight", "Follow the picture",
    "How much the picture's own brightness sets the order; shadows go first",
    &direction, SCOPE (LOOK), NUMBER (picture_weight, 0, 1),
    .short_label = "Shadows first" },
  { "invert", "Invert",
    "Take the bright parts of the map first, and run the sweep backwards",
    &direction, SCOPE (LOOK), BOOLEAN (invert),
    .condition = has_edge },

  { "noise-location", "Map file",
    "Image whose dark parts go first; leave empty for the built-in pattern",
    &map, SCOPE (MAP), PATH (noise_location),
    .flags = FLAG (BASIC) },
  { "noise-channel", "Map channel",
    "Which part of a map file or a matte is read",
    &map, SCOPE (MAP), CHOICE (noise_channel, DISSOLVE_CHANNEL_RED, channels),
    .condition = has_file },
  { "noise-fit", "Map fit",
    "How the map file is fitted to the frame",
    &map, SCOPE (MAP), CHOICE (noise_fit, DISSOLVE_NOISE_FIT_STRETCH, noise_fits),
    .condition = has_file },
  { "noise-equalize", "Even pace",
    "Spread the map file's levels so that the picture goes at a steady rate",
    &map, SCOPE (MAP), BOOLEAN (noise_equalize),
    .condition = has_file },
  { "noise-pattern", "Pattern",
    "Built-in map, used when there is no map file",
    &map, SCOPE (LOOK), CHOICE (noise_pattern, DISSOLVE_PATTERN_CLOUDS, patterns),
    .condition = has_no_file },
  { "noise-scale", "Pattern size",
    "Size of the built-in pattern's features",
    &map, SCOPE (LOOK), NUMBER (noise_scale, 1, 20),
    .condition = has_pattern },
  { "noise-seed", "Variation",
    "Each number gives another version of the pattern and of the fire",
    &map, SCOPE (LOOK), INTEGER (noise_seed, 5000),
    .flags = FLAG (BASIC), .condition = has_edge },
  { "noise-tile-x", "Repeats across",
    "How many times the map repeats from left to right",
    &map, SCOPE (LOOK), NUMBER (noise_tile_x, 1, 100),
    .condition = has_map },
  { "noise-tile-y", "Repeats down",
    "How many times the map repeats from top to bottom",
    &map, SCOPE (LOOK), NUMBER (noise_tile_y, 1, 100),
    .condition = has_map },
  { "noise-offset-x", "Scroll left",
    "Moves the map left by this share of its width, wrapping round",
    &map, SCOPE (LOOK), NUMBER (noise_offset_x, 0, 1),
    .condition = has_map },
  { "noise-offset-y", "Scroll up",
    "Moves the map up by this share of its height, wrapping round",
    &map, SCOPE (LOOK), NUMBER (noise_offset_y, 0, 1),
    .condition = has_map },
  { "matte-mode", "Matte mode",
    "Whether the matte pad's video is a map, or the incoming video's share",
    &map, SCOPE (HOST), CHOICE (matte_mode, DISSOLVE_MATTE_MAP, matte_modes),
    .flags = FLAG (TRANSITION_ONLY) | FLAG (HIDDEN) },

  { "dissolve-start", "Start",
    "When the dissolve begins, in seconds from the start of the stream",
    &more, SCOPE (HOST), NUMBER (dissolve_start, 0, 4e9),
    .flags = FLAG (SECONDS) },
  { "dissolve-hold", "Hold time",
    "Seconds that the picture then stays whole; 0 keeps it to the end",
    &more, SCOPE (HOST), NUMBER (dissolve_hold, 0, DISSOLVE_MAX_SECONDS),
    .flags = FLAG (FILTER_ONLY) | FLAG (SECONDS), .short_label = "Hold" },
  { "dissolve-duration", "Duration",
    "How long the dissolve takes, in seconds; 0 leaves it to the amount",
    &more, SCOPE (HOST), NUMBER (dissolve_duration, 0, 5000),
    .flags = FLAG (SECONDS), .condition = has_no_envelope },
  { "dissolve-reverse", "Burn in",
    "Run the timed dissolve backwards, so that the picture appears",
    &more, SCOPE (HOST), BOOLEAN (dissolve_reverse),
    .short_label = "Reverse", .condition = has_single_burn },
  { "dissolve-origin", "Count from",
    "Where the times count from",
    &more, SCOPE (HOST), CHOICE (dissolve_origin, DISSOLVE_ORIGIN_STREAM, origins),
    .flags = FLAG (HIDDEN) },
  { "burn-lead-in", "Burn lead-in",
    "Span of the amount over which the burn slides in; 0 lights it at once",
    &more, SCOPE (LOOK), NUMBER (burn_lead_in, 0.1, 1),
    .short_label = "Lead-in", .styles = ~STYLE (NONE) },
  { "antialias", "Smooth edge",
    "Smooth a hard edge over about one pixel",
    &more, SCOPE (LOOK), BOOLEAN (antialias),
    .styles = ~(STYLE (FIRE) | STYLE (DISINTEGRATE) | STYLE (ICE)) },
  { "tint", "Tint",
    "Color that multiplies the burning picture, alpha included (ARGB)",
    &more, SCOPE (LOOK), COLOR (tint, 0xffffffff) },
  { "background-color", "Background color",
    "Color behind the holes, or of a transition's letterbox bars (ARGB)",
    &more, SCOPE (PRESET), COLOR (background_color, 0x00000000),
    .flags = FLAG (HIDDEN_IN_TRANSITION), .short_label = "Background" },
  { "blend-space", "Blend in",
    "What soft edges mix; linear light does not dip between two colors",
    &more, SCOPE (PRESET), CHOICE (blend_space, DISSOLVE_BLEND_STORED, blend_spaces),
    .flags = FLAG (NOT_IN_SHADER) },
  { "auto-orient", "Follow rotation",
    "Follow the image-orientation tag, so that a phone's video burns upright",
    &more, SCOPE (HOST), BOOLEAN (auto_orient),
    .flags = FLAG (HIDDEN) | FLAG (ON_IN_TRANSITION) },
  { "view", "View",
    "Show the result, or a gray picture of how it is made",
    &more, SCOPE (BURN), CHOICE (view, DISSOLVE_VIEW_RESULT, views) },
  { "backend", "GPU method",
    "Kind of shader to draw with; it changes the speed, not the picture",
    &more, SCOPE (BURN), CHOICE (backend, DISSOLVE_BACKEND_AUTO, backends) },
};
/* clang-format on */

const guint dissolve_n_settings = G_N_ELEMENTS (dissolve_settings);
G_STATIC_ASSERT (G_N_ELEMENTS (dissolve_settings) <= DISSOLVE_MAX_SETTINGS);

const DissolveSetting *
dissolve_setting_find (const gchar *name)
{
  g_autofree gchar *canonical =
      g_strdelimit (g_ascii_strdown (name, -1), "_ ", '-');

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (g_str_equal (setting->name, canonical))
      return setting;
  return NULL;
}

gboolean
dissolve_setting_is_in_panel (
    const DissolveSetting *setting, gboolean is_transition)
{
  const DissolveSettingFlags hiding = FLAG (HIDDEN) |
      (is_transition ? FLAG (FILTER_ONLY) | FLAG (HIDDEN_IN_TRANSITION)
                     : FLAG (TRANSITION_ONLY));

  return !(setting->flags & hiding) &&
      (!is_transition || setting->scope <= DISSOLVE_SCOPE_BURN);
}

gboolean
dissolve_setting_applies (
    const DissolveSetting *setting, const DissolveLook *look)
{
  const gboolean is_met = !setting->condition || setting->condition (look);

  if (has_shader (look))
    return (setting->flags & DISSOLVE_SETTING_IN_SHADER) ||
        (is_met && !setting->styles &&
            !(setting->flags & DISSOLVE_SETTING_NOT_IN_SHADER));
  /* A crossfade draws no style. */
  return is_met &&
      (!setting->styles ||
          (has_edge (look) && setting->styles >> look->burn_style & 1));
}
