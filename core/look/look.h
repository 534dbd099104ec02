/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A look: the values of all the settings, as a plain struct. */

#pragma once

#include "points.h"
#include "style-list.h"

G_BEGIN_DECLS

/* The size of a path or other text, in bytes. */
#define DISSOLVE_MAX_TEXT 4096

#define DISSOLVE_DEFAULT_SCORCH_COLOR 0xff551c06
#define DISSOLVE_DEFAULT_SMOKE_COLOR 0xff6b6966

/* Users' projects store the numbers of these enums, so only append. */

typedef enum
{
  DISSOLVE_VIEW_RESULT,
  DISSOLVE_VIEW_FIELD,
  DISSOLVE_VIEW_BURN,
} DissolveView;

typedef enum
{
  DISSOLVE_NOISE_FIT_STRETCH,
  DISSOLVE_NOISE_FIT_COVER,
} DissolveNoiseFit;

typedef enum
{
  DISSOLVE_SWEEP_LINEAR,
  DISSOLVE_SWEEP_RADIAL,
  DISSOLVE_SWEEP_POINTS,
} DissolveSweepShape;

typedef enum
{
  DISSOLVE_SWEEP_FIT_FRAME,
  DISSOLVE_SWEEP_FIT_CONTENT,
} DissolveSweepFit;

typedef enum
{
  DISSOLVE_MATTE_MAP,
  DISSOLVE_MATTE_TRACK,
} DissolveMatteMode;

typedef enum
{
  DISSOLVE_EASING_LINEAR,
  DISSOLVE_EASING_IN,
  DISSOLVE_EASING_OUT,
  DISSOLVE_EASING_IN_OUT,
} DissolveEasing;

typedef enum
{
  DISSOLVE_ORIGIN_STREAM,
  DISSOLVE_ORIGIN_FIRST_FRAME,
} DissolveOrigin;

typedef enum
{
  DISSOLVE_BLEND_STORED,
  DISSOLVE_BLEND_LINEAR,
} DissolveBlendSpace;

typedef enum
{
  DISSOLVE_BACKEND_AUTO,
  DISSOLVE_BACKEND_FRAGMENT,
  DISSOLVE_BACKEND_COMPUTE,
} DissolveBackend;

typedef enum
{
  DISSOLVE_PATTERN_CLOUDS,
  DISSOLVE_PATTERN_GRADIENT,
  DISSOLVE_PATTERN_CELLS,
  DISSOLVE_PATTERN_GRAIN,
  DISSOLVE_PATTERN_BLOCKS,
  DISSOLVE_PATTERN_NONE,
  DISSOLVE_PATTERN_CRYSTALS,
} DissolvePattern;

/* The part of an image that is read as a map. */
typedef enum
{
  DISSOLVE_CHANNEL_RED,
  DISSOLVE_CHANNEL_LUMA,
  DISSOLVE_CHANNEL_ALPHA,
  DISSOLVE_N_CHANNELS
} DissolveChannel;

/* One value for each setting. It holds no pointer, so an assignment copies it
 * and it needs no freeing. settings.c has the ranges, and docs/model.md has the
 * math. */
typedef struct
{
  /* These cost nothing to change on every frame. Colors are ARGB, with straight
   * alpha. */
  gdouble amount;
  gdouble burn_size;
  guint burn_color;
  gdouble burn_brightness;
  gdouble burn_lead_in;
  gdouble wind_angle, wind_strength;
  guint fire_scorch_color, fire_smoke_color;

  /* These are as cheap, but switching one off or on may need another shader.
   * The speed multiplies stream time, so changing it makes the flames jump. */
  gdouble softness;
  guint tint;
  guint background_color;
  gdouble fire_scorch;
  gdouble fire_flames;
  gdouble fire_embers;
  gdouble fire_smoke;
  gdouble fire_ash;
  gdouble fire_speed;

  /* A change redraws the cached field: a few more passes on the GPU. */
  gboolean invert;
  DissolveNoiseFit noise_fit;
  gdouble noise_tile_x, noise_tile_y;
  gdouble noise_offset_x, noise_offset_y;
  gdouble sweep;
  DissolveSweepShape sweep_shape;
  gdouble sweep_angle;
  gdouble sweep_center_x, sweep_center_y;
  DissolvePoints sweep_points;
  DissolveSweepFit sweep_fit;
  gdouble picture_weight;
  gdouble particle_size;

  /* A change makes a new map on the CPU. */
  DissolvePattern noise_pattern;
  gdouble noise_scale;
  guint noise_seed;
  gboolean noise_equalize;
  DissolveChannel noise_channel;

  /* Each combination compiles a shader the first time that it is used. */
  DissolveStyle burn_style;
  DissolveView view;
  gboolean antialias;
  DissolveBlendSpace blend_space;
  gboolean auto_orient;
  DissolveMatteMode matte_mode;
  DissolveBackend backend;

  /* Built-in timing, in seconds of stream time. It is off while the durations
   * are 0. */
  gdouble dissolve_start;
  gdouble dissolve_duration;
  DissolveEasing dissolve_easing;
  gboolean dissolve_reverse;
  gdouble dissolve_in, dissolve_hold, dissolve_out;
  DissolveOrigin dissolve_origin;

  /* The host loads these files, and gives the renderer the results. */
  gchar noise_location[DISSOLVE_MAX_TEXT];
  gchar shader_location[DISSOLVE_MAX_TEXT];
  gchar shader_uniforms[DISSOLVE_MAX_TEXT];
} DissolveLook;

static inline guint
dissolve_look_background_alpha (const DissolveLook *look)
{
  return look->background_color >> 24;
}

static inline gboolean
dissolve_look_is_opaque (const DissolveLook *look)
{
  return dissolve_look_background_alpha (look) == G_MAXUINT8;
}

/* TRUE before and after a burn, when the output shows only one input. */
static inline gboolean
dissolve_look_is_idle (const DissolveLook *look)
{
  return look->view == DISSOLVE_VIEW_RESULT &&
      (look->amount == 0 || look->amount == 1);
}

/* Whether the input that burns comes out unchanged. */
static inline gboolean
dissolve_look_is_passthrough (const DissolveLook *look)
{
  return look->amount == 0 && look->tint == G_MAXUINT32 &&
      look->view == DISSOLVE_VIEW_RESULT;
}

G_END_DECLS
