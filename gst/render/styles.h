/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "mask.h"
#include "uniforms.h"

G_BEGIN_DECLS

/* Lengths are in the units of noise.glsl. A style's sources are the places that
 * its air comes from. */

/* Where something may be other than 0: within these boxes of a source. */
typedef struct
{
  GstDissolveBox anywhere;
  GstDissolveBox over_holes;
} GstDissolveReach;

/* How much of the picture a style can touch. */
typedef struct
{
  gdouble band; /* burn() changes nothing from this v on... */
  GstDissolveBox heat; /* ...but for pixels this near to a source */
  gdouble shift; /* it reads the picture up to this far from the pixel */
  GstDissolveReach air; /* of add_air(); it takes in the heat */
} GstDissolveStyleExtent;

/* Draws a texture of a style's own, which later passes read. */
typedef struct
{
  const gchar *name; /* of its sampler, and in capitals of its PASS_ define */
  void (*get_size) (const GstDissolveFieldUniforms *field, guint size[2]);
  /* NULL for a still pass, which is drawn with the field. The rest are drawn
   * for each frame, and cleared outside their reach. */
  GstDissolveReach (*get_reach) (
      const GstDissolveParams *params, const GstDissolveUniforms *uniforms);
  gboolean reads_alpha; /* A's */
  guint8 switches; /* the bits of those that its code tests */
  guint8 needs; /* the bits of those without which it is left out */
} GstDissolveStylePass;

/* A #define that is true while a number is above a threshold. It may not be a
 * constant, so test it with `if`, and declare the number's uniform in every
 * pass. */
typedef struct
{
  const gchar *name, *number;
  gsize offset; /* in GstDissolveParams */
  guint threshold;
} GstDissolveSwitch;

#define GST_DISSOLVE_SWITCH_ABOVE(name, number, threshold) \
  { \
#name, #number, G_STRUCT_OFFSET(GstDissolveParams, number), threshold \
  }
#define GST_DISSOLVE_SWITCH(name, number) \
  GST_DISSOLVE_SWITCH_ABOVE (name, number, 0)

/* The flakes of shaders/styles/flakes/flight.glsl. Lengths are in heights of
 * the frame, at a particle-size of 1. */
typedef struct
{
  guint n_kinds; /* 0 for a style with none */
  gdouble spacing, size;
  guint8 needs; /* the bits of the switches without which there are none */
} GstDissolveShedding;

#define GST_DISSOLVE_MOST_PASSES 10
#define GST_DISSOLVE_MOST_SWITCHES 8

/* All that the renderer knows of a style. Lists end at a NULL name. */
typedef struct
{
  const gchar *glsl; /* see shaders/style.glsl */
  /* Worth skipping tiles for on any GPU, and slow to compile. It is always
   * antialiased, and has one program for any tint and softness. */
  gboolean is_costly;
  gboolean uses_noise;
  GstDissolveSwitch switches[GST_DISSOLVE_MOST_SWITCHES + 1];
  /* The still ones come first. Only a style with air has others. */
  GstDissolveStylePass passes[GST_DISSOLVE_MOST_PASSES + 1];
  GstDissolveShedding flakes;

  /* May be NULL. */
  void (*set_uniforms) (
      GstDissolveUniforms *uniforms, const GstDissolveRequest *request);
  /* NULL for a style with no band. */
  GstDissolveStyleExtent (*get_extent) (
      const GstDissolveParams *params, const GstDissolveUniforms *uniforms);
} GstDissolveStyleInfo;

extern const guint gst_dissolve_n_styles;
extern const GstDissolveStyleInfo gst_dissolve_style_fire,
    gst_dissolve_style_disintegrate, gst_dissolve_style_ice,
    gst_dissolve_style_ink;

const GstDissolveStyleInfo *gst_dissolve_style_get (GstDissolveStyle style);

static inline const GstDissolveStyleInfo *
gst_dissolve_style_of (const GstDissolveParams *params)
{
  return gst_dissolve_style_get (params->burn_style);
}

static inline gboolean
gst_dissolve_style_has_air (const GstDissolveStyleInfo *style)
{
  for (const GstDissolveStylePass *pass = style->passes; pass->name; pass++)
    if (pass->get_reach)
      return TRUE;
  return FALSE;
}

/* Styles that add nothing to the field share that of "none". */
static inline GstDissolveStyle
gst_dissolve_style_of_field (const GstDissolveParams *params)
{
  const GstDissolveStyleInfo *style = gst_dissolve_style_of (params);

  return style->uses_noise || style->passes[0].name ? params->burn_style
                                                    : GST_DISSOLVE_STYLE_NONE;
}

/* One bit for each that is on. */
guint8 gst_dissolve_style_get_switches (const GstDissolveParams *params);
gboolean gst_dissolve_style_runs_pass (
    const GstDissolveParams *params, guint index);
gboolean gst_dissolve_style_sheds (const GstDissolveParams *params);

/* What styles have in common. */

/* From 0 to 1 over that length, and level at both ends. */
gdouble gst_dissolve_smooth_ramp (gdouble position, gdouble length);
/* 0 to 1, over the lead-in and as burn-size leaves 0. */
gdouble gst_dissolve_style_get_fade_in (
    const GstDissolveParams *params, gdouble shortest_lead_in);
/* Of lengths: 1 at the default burn-size. */
gdouble gst_dissolve_style_get_scale (const GstDissolveParams *params);
gfloat gst_dissolve_style_get_noise_time (const GstDissolveRequest *request);
/* So many texels to the unit, but from half of the frame's to all of them. */
void gst_dissolve_style_get_soft_size (
    const GstDissolveFieldUniforms *field, gfloat density, guint size[2]);
/* For a style that touches only the band of its band_scale. */
GstDissolveStyleExtent gst_dissolve_style_get_band_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms);

G_END_DECLS
