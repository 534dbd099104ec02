/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "constants.h"
#include "noise/channel.h"
#include "noise/pattern.h"
#include "points.h"

G_BEGIN_DECLS

/* The numbers of these enums are stored in users' projects: only append. */

typedef enum
{
  GST_DISSOLVE_VIEW_RESULT = VIEW_RESULT,
  GST_DISSOLVE_VIEW_FIELD = VIEW_FIELD,
  GST_DISSOLVE_VIEW_BURN = VIEW_BURN,
} GstDissolveView;

typedef enum
{
  GST_DISSOLVE_FIT_STRETCH,
  GST_DISSOLVE_FIT_COVER,
} GstDissolveFit;

typedef enum
{
  GST_DISSOLVE_SWEEP_LINEAR,
  GST_DISSOLVE_SWEEP_RADIAL,
  GST_DISSOLVE_SWEEP_POINTS,
} GstDissolveSweepShape;

typedef enum
{
  GST_DISSOLVE_SWEEP_FIT_FRAME,
  GST_DISSOLVE_SWEEP_FIT_CONTENT,
} GstDissolveSweepFit;

typedef enum
{
  GST_DISSOLVE_MATTE_MAP,
  GST_DISSOLVE_MATTE_TRACK,
} GstDissolveMatteMode;

typedef enum
{
  GST_DISSOLVE_STYLE_NONE,
  GST_DISSOLVE_STYLE_GLOW,
  GST_DISSOLVE_STYLE_HIGHLIGHT,
  GST_DISSOLVE_STYLE_FIRE,
  GST_DISSOLVE_STYLE_DISINTEGRATE,
  GST_DISSOLVE_STYLE_ICE,
  GST_DISSOLVE_STYLE_INK,
} GstDissolveStyle;

typedef enum
{
  GST_DISSOLVE_EASING_LINEAR,
  GST_DISSOLVE_EASING_IN,
  GST_DISSOLVE_EASING_OUT,
  GST_DISSOLVE_EASING_IN_OUT,
} GstDissolveEasing;

typedef enum
{
  GST_DISSOLVE_ORIGIN_STREAM,
  GST_DISSOLVE_ORIGIN_FIRST_FRAME,
} GstDissolveOrigin;

typedef enum
{
  GST_DISSOLVE_BLEND_STORED,
  GST_DISSOLVE_BLEND_LINEAR,
} GstDissolveBlendSpace;

/* How a transition's input is placed in a frame of another shape. */
typedef enum
{
  GST_DISSOLVE_FRAMING_CONTAIN,
  GST_DISSOLVE_FRAMING_COVER,
  GST_DISSOLVE_FRAMING_STRETCH,
} GstDissolveFraming;

typedef enum
{
  GST_DISSOLVE_BACKEND_AUTO,
  GST_DISSOLVE_BACKEND_FRAGMENT,
  GST_DISSOLVE_BACKEND_COMPUTE,
} GstDissolveBackend;

/* Every property but noise-location, as plain values that one assignment
 * copies. properties.c has the ranges, and docs/model.md the maths. */
typedef struct
{
  /* Free to change on every frame. Colours are ARGB, with straight alpha. */
  gdouble amount;
  gdouble burn_size;
  guint burn_color;
  gdouble burn_brightness;
  gdouble burn_lead_in;
  gdouble wind_angle, wind_strength;

  /* Free too, but switching one off or on may need another shader. The speed
   * multiplies stream time, so a change also jumps the flames. */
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
  GstDissolveFit noise_fit;
  gdouble noise_tile_x, noise_tile_y;
  gdouble noise_offset_x, noise_offset_y;
  gdouble sweep;
  GstDissolveSweepShape sweep_shape;
  gdouble sweep_angle;
  gdouble sweep_center_x, sweep_center_y;
  GstDissolvePoints sweep_points;
  GstDissolveSweepFit sweep_fit;
  gdouble picture_weight;
  gdouble particle_size;

  /* A change makes a new map on the CPU. */
  GstDissolvePattern noise_pattern;
  gdouble noise_scale;
  guint noise_seed;
  gboolean noise_equalize;
  GstDissolveChannel noise_channel;

  /* Each combination compiles a shader the first time that it is used. */
  GstDissolveStyle burn_style;
  GstDissolveView view;
  gboolean antialias;
  GstDissolveBlendSpace blend_space;
  gboolean auto_orient;
  GstDissolveMatteMode matte_mode;
  GstDissolveBackend backend;

  /* Built-in timing, in seconds of stream time; off while the spans are 0. */
  gdouble dissolve_start;
  gdouble dissolve_duration;
  GstDissolveEasing dissolve_easing;
  gboolean dissolve_reverse;
  gdouble dissolve_in, dissolve_hold, dissolve_out;
  GstDissolveOrigin dissolve_origin;
} GstDissolveParams;

static inline guint
gst_dissolve_params_background_alpha (const GstDissolveParams *params)
{
  return params->background_color >> 24;
}

static inline gboolean
gst_dissolve_params_is_opaque (const GstDissolveParams *params)
{
  return gst_dissolve_params_background_alpha (params) == G_MAXUINT8;
}

/* Whether the picture that burns comes out as it went in. */
static inline gboolean
gst_dissolve_params_is_untouched (const GstDissolveParams *params)
{
  return params->amount == 0 && params->tint == G_MAXUINT32 &&
      params->view == GST_DISSOLVE_VIEW_RESULT;
}

G_END_DECLS
