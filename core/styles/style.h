/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"
#include "job/job.h"
#include "uniforms.h"

G_BEGIN_DECLS

/* Lengths are in the units of noise.glsl. A style's sources are the places that
 * its air comes from. */

/* Where something may be other than 0: within these boxes of a source. */
typedef struct
{
  DissolveMargins anywhere;
  DissolveMargins over_holes;
} DissolveBounds;

/* How much of the picture a style can touch. */
typedef struct
{
  gdouble band; /* burn() changes nothing from this v on... */
  DissolveMargins heat; /* ...but for pixels this near to a source */
  gdouble shift; /* it reads the picture up to this far from the pixel */
  DissolveBounds overlay; /* of add_air(); it takes in the heat */
} DissolveStyleExtent;

/* Draws a texture of a style's own, which later passes read. */
typedef struct
{
  const gchar *name; /* of its sampler, and in capitals of its PASS_ define */
  void (*get_size) (const DissolveFieldUniforms *field, guint size[2]);
  /* NULL for a still pass, which is drawn with the field. The rest are drawn
   * for each frame, and cleared outside their reach. */
  DissolveBounds (*get_bounds) (
      const DissolveLook *look, const DissolveUniforms *uniforms);
  gboolean reads_alpha; /* A's */
  guint8 switches; /* the bits of those that its code tests */
  guint8 needs; /* the bits of those without which it is left out */
} DissolveStylePass;

/* A #define that is true while a number is above a threshold. It may not be a
 * constant, so test it with `if`, and declare the number's uniform in every
 * pass. */
typedef struct
{
  const gchar *name, *number;
  gsize offset; /* in DissolveLook */
  guint threshold;
} DissolveSwitch;

#define DISSOLVE_SWITCH_ABOVE(name, number, threshold) \
  { \
#name, #number, G_STRUCT_OFFSET(DissolveLook, number), threshold \
  }
#define DISSOLVE_SWITCH(name, number) DISSOLVE_SWITCH_ABOVE (name, number, 0)

/* The flakes of shaders/styles/flakes/flight.glsl. Lengths are in heights of
 * the frame, at a particle-size of 1. */
typedef struct
{
  guint n_kinds; /* 0 for a style with none */
  gdouble spacing, size;
  guint8 needs; /* the bits of the switches without which there are none */
} DissolveEmitter;

#define DISSOLVE_MAX_PASSES 10
#define DISSOLVE_MAX_SWITCHES 8

/* All that the renderer knows of a style. Lists end at a NULL name. */
typedef struct
{
  const gchar *glsl; /* see shaders/style.glsl */
  /* Worth skipping tiles for on any GPU, and slow to compile. It is always
   * antialiased, and has one program for any tint and softness. */
  gboolean is_costly;
  gboolean uses_noise;
  DissolveSwitch switches[DISSOLVE_MAX_SWITCHES + 1];
  /* The still ones come first. Only a style with air has others. */
  DissolveStylePass passes[DISSOLVE_MAX_PASSES + 1];
  DissolveEmitter flakes;

  /* The names of the uniforms that only this style has. Each is a float or a
   * vector, whose value set_uniforms() puts at the same index of `of_style`. A
   * change to one of the field's redraws the field. */
  const gchar *uniforms[DISSOLVE_MAX_STYLE_UNIFORMS + 1];
  const gchar *field_uniforms[DISSOLVE_MAX_STYLE_UNIFORMS + 1];

  /* May be NULL. */
  void (*set_uniforms) (DissolveUniforms *uniforms, const DissolveJob *job);
  /* NULL for a style with no band. */
  DissolveStyleExtent (*get_extent) (
      const DissolveLook *look, const DissolveUniforms *uniforms);
} DissolveStyleInfo;

#define DISSOLVE_DECLARE_STYLE(NAME, name, label) \
  extern const DissolveStyleInfo dissolve_style_##name;
DISSOLVE_STYLES (DISSOLVE_DECLARE_STYLE)

const DissolveStyleInfo *dissolve_style_get (DissolveStyle style);

static inline const DissolveStyleInfo *
dissolve_style_of (const DissolveLook *look)
{
  return dissolve_style_get (look->burn_style);
}

static inline gboolean
dissolve_style_has_overlay (const DissolveStyleInfo *style)
{
  for (const DissolveStylePass *pass = style->passes; pass->name; pass++)
    if (pass->get_bounds)
      return TRUE;
  return FALSE;
}

/* Styles that add nothing to the field share that of "none". */
static inline DissolveStyle
dissolve_style_of_field (const DissolveLook *look)
{
  const DissolveStyleInfo *style = dissolve_style_of (look);

  return style->uses_noise || style->passes[0].name ? look->burn_style
                                                    : DISSOLVE_STYLE_NONE;
}

/* One bit for each that is on. */
guint8 dissolve_style_get_switches (const DissolveLook *look);
gboolean dissolve_style_runs_pass (const DissolveLook *look, guint index);
gboolean dissolve_style_has_flakes (const DissolveLook *look);

/* What styles have in common. */

/* From 0 to 1 over that length, and level at both ends. */
gdouble dissolve_smooth_ramp (gdouble position, gdouble length);
/* 0 to 1, over the lead-in and as burn-size leaves 0. */
gdouble dissolve_style_get_fade_in (
    const DissolveLook *look, gdouble shortest_lead_in);
/* Of lengths: 1 at the default burn-size. */
gdouble dissolve_style_get_scale (const DissolveLook *look);
gfloat dissolve_style_get_noise_time (const DissolveJob *job);
/* So many texels to the unit, but from half of the frame's to all of them. */
void dissolve_style_get_soft_size (
    const DissolveFieldUniforms *field, gfloat density, guint size[2]);
/* For a style that touches only the band of its band_scale. */
DissolveStyleExtent dissolve_style_get_band_extent (
    const DissolveLook *look, const DissolveUniforms *uniforms);

G_END_DECLS
