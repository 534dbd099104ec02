/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"
#include "job/job.h"
#include "uniforms.h"

G_BEGIN_DECLS

/* What a style tells the renderer: its GLSL, passes and uniforms, and how far
 * it can draw.
 *
 * As in shaders/noise.glsl, the unit of length is the side of a square with the
 * frame's area. v is a pixel's field value relative to the burning edge (see
 * docs/model.md). The overlay layer is what a style draws beyond its band, such
 * as flames and smoke. Its sources are the points on the edge that emit it. */

/* A rectangle around a source, as its lengths across the wind, with it and
 * against it. */
typedef struct
{
  gdouble aside, downwind, upwind;
} DissolveLengths;

/* Where a pass or a layer may be nonzero.
 * `over_holes` applies only where A has burned away. `in_band` adds every pixel
 * that burn() may change. */
typedef struct
{
  DissolveLengths anywhere;
  DissolveLengths over_holes;
  gboolean in_band;
} DissolveBounds;

/* How much of the frame a style can change. */
typedef struct
{
  gdouble band; /* burn() changes nothing at or above this v... */
  DissolveLengths heat; /* ...except within these lengths of a source */
  gdouble shift; /* how far from a pixel the style may read A */
  DissolveBounds overlay; /* of the overlay layer; it includes `heat` */
} DissolveStyleExtent;

/* A pass that draws one of the style's own textures, which later passes
 * read. */
typedef struct
{
  const gchar *name; /* its sampler's name; in capitals, its PASS_ define */
  void (*get_size) (const DissolveFieldUniforms *field, guint size[2]);
  /* NULL for a static pass, which is drawn and cached with the field. Other
   * passes are drawn for each frame, and cleared outside their bounds. */
  DissolveBounds (*get_bounds) (
      const DissolveLook *look, const DissolveUniforms *uniforms);
  /* A static pass that depends only on the frame's size and the seed. It is
   * drawn before the field, and is kept when the field changes. */
  gboolean is_constant;
  gboolean stores_color; /* in the working color space */
  gboolean reads_alpha; /* whether it reads A's alpha */
  guint8 switches; /* a bit for each switch that its GLSL tests */
  guint8 needs; /* the pass runs only if these switches are on */
} DissolveStylePass;

/* A #define that is true while a numeric setting is above a
 * threshold. It is not always a compile-time constant, so test it with `if`,
 * not `#if`, and declare the setting's uniform in every pass. */
typedef struct
{
  const gchar *name, *setting;
  gsize offset; /* in DissolveLook */
  guint threshold;
} DissolveSwitch;

#define DISSOLVE_SWITCH_ABOVE(name, setting, threshold) \
  { \
#name, #setting, G_STRUCT_OFFSET(DissolveLook, setting), threshold \
  }
#define DISSOLVE_SWITCH(name, setting) DISSOLVE_SWITCH_ABOVE (name, setting, 0)

/* The flakes of shaders/styles/flakes/flight.glsl. Lengths are in heights of
 * the frame, at a particle-size of 1. */
typedef struct
{
  guint n_kinds; /* 0 for a style with none */
  gdouble spacing, size;
  guint8 needs; /* there are flakes only if these switches are on */
} DissolveEmitter;

#define DISSOLVE_MAX_PASSES 12
#define DISSOLVE_MAX_SWITCHES 8

/* Everything that the renderer knows of a style. Each list ends at a NULL
 * name. */
typedef struct
{
  const gchar *glsl; /* see shaders/style.glsl */
  /* A costly style is worth culling tiles for on any GPU, and is slow to
   * compile. It is always antialiased, and has one program for any tint and
   * softness. */
  gboolean is_costly;
  gboolean uses_noise;
  gboolean displaces_field; /* frayed_field_at() reads f at another point */
  DissolveSwitch switches[DISSOLVE_MAX_SWITCHES + 1];
  /* Static passes come first. Only a style with an overlay layer has others. */
  DissolveStylePass passes[DISSOLVE_MAX_PASSES + 1];
  DissolveEmitter flakes;

  /* The names of the uniforms that only this style has. Each is a float or a
   * vector, whose value set_uniforms() puts at the same index of
   * `style_values`. A change to one of `field_uniforms` redraws the field. */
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

/* The style that the field is drawn for. Styles that add nothing to the field
 * share the field of "none". */
static inline DissolveStyle
dissolve_style_of_field (const DissolveLook *look)
{
  const DissolveStyleInfo *style = dissolve_style_of (look);

  return style->uses_noise || style->passes[0].name ? look->burn_style
                                                    : DISSOLVE_STYLE_NONE;
}

/* A bit for each of the style's switches that is on. */
guint8 dissolve_style_get_switches (const DissolveLook *look);
gboolean dissolve_style_runs_pass (const DissolveLook *look, guint index);
gboolean dissolve_style_has_flakes (const DissolveLook *look);

/* Helpers for the styles. */

/* A smoothstep from 0 to 1 over `length`. */
gdouble dissolve_smooth_ramp (gdouble position, gdouble length);
/* Rises from 0 to 1 over the lead-in, and as burn-size rises from 0. */
gdouble dissolve_style_get_fade_in (
    const DissolveLook *look, gdouble shortest_lead_in);
/* The factor for a style's lengths. It is 1 at the default burn-size. */
gdouble dissolve_style_get_scale (const DissolveLook *look);
gfloat dissolve_style_get_noise_time (const DissolveJob *job);
/* The get_size() of a pass at the frame's resolution. */
void dissolve_style_get_frame_size (
    const DissolveFieldUniforms *field, guint size[2]);
/* A texture size with `density` texels per unit, clamped to between half of the
 * frame's size and all of it. */
void dissolve_style_get_reduced_size (
    const DissolveFieldUniforms *field, gfloat density, guint size[2]);
/* The get_extent() of a style that draws only within its band. */
DissolveStyleExtent dissolve_style_get_band_extent (
    const DissolveLook *look, const DissolveUniforms *uniforms);

G_END_DECLS
