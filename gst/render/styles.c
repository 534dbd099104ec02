/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include <math.h>

#include "glow_glsl.h"
#include "highlight_glsl.h"
#include "none_glsl.h"

/* The classic burn shader widens its band by this, so that it never divides by
 * 0. It glows even with a size of 0. */
#define GLOW_MARGIN 0.0001

#define DEFAULT_BURN_SIZE 0.1
#define SMALLEST_SCALE 0.1
#define LARGEST_SCALE 2
/* A style that reaches past its band fades out below this size. */
#define FAINT_BURN_SIZE 0.01

static void
set_glow_uniforms (
    GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;

  uniforms->burn_strength =
      params->amount >= GST_DISSOLVE_IGNITION_AMOUNT ? 1 : 0;
  uniforms->band_scale = (gfloat) (1 / (params->burn_size + GLOW_MARGIN));
}

GstDissolveStyleExtent
gst_dissolve_style_get_band_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveStyleExtent){ .band = 1 / uniforms->band_scale };
}

static const GstDissolveStyleInfo none = { .glsl = none_glsl };

static const GstDissolveStyleInfo glow = {
  .glsl = glow_glsl,
  .set_uniforms = set_glow_uniforms,
  .get_extent = gst_dissolve_style_get_band_extent,
};

static const GstDissolveStyleInfo highlight = {
  .glsl = highlight_glsl,
  .get_extent = gst_dissolve_style_get_band_extent,
};

static const GstDissolveStyleInfo *const styles[] = {
  [GST_DISSOLVE_STYLE_NONE] = &none,
  [GST_DISSOLVE_STYLE_GLOW] = &glow,
  [GST_DISSOLVE_STYLE_HIGHLIGHT] = &highlight,
  [GST_DISSOLVE_STYLE_FIRE] = &gst_dissolve_style_fire,
  [GST_DISSOLVE_STYLE_DISINTEGRATE] = &gst_dissolve_style_disintegrate,
  [GST_DISSOLVE_STYLE_ICE] = &gst_dissolve_style_ice,
  [GST_DISSOLVE_STYLE_INK] = &gst_dissolve_style_ink,
};

const guint gst_dissolve_n_styles = G_N_ELEMENTS (styles);

const GstDissolveStyleInfo *
gst_dissolve_style_get (GstDissolveStyle style)
{
  return styles[style];
}

guint8
gst_dissolve_style_get_switches (const GstDissolveParams *params)
{
  const GstDissolveSwitch *switches = gst_dissolve_style_of (params)->switches;
  guint8 bits = 0;

  for (guint i = 0; switches[i].name; i++)
    if (G_STRUCT_MEMBER (gdouble, params, switches[i].offset) >
        switches[i].threshold)
      bits |= 1U << i;
  return bits;
}

gboolean
gst_dissolve_style_runs_pass (const GstDissolveParams *params, guint index)
{
  const guint8 needs = gst_dissolve_style_of (params)->passes[index].needs;

  return (gst_dissolve_style_get_switches (params) & needs) == needs;
}

gboolean
gst_dissolve_style_sheds (const GstDissolveParams *params)
{
  const GstDissolveShedding *flakes = &gst_dissolve_style_of (params)->flakes;

  return flakes->n_kinds > 0 &&
      (gst_dissolve_style_get_switches (params) & flakes->needs) ==
      flakes->needs;
}

gdouble
gst_dissolve_smooth_ramp (gdouble position, gdouble length)
{
  const gdouble t = position >= length ? 1 : position / length;

  return t * t * (3 - 2 * t);
}

gdouble
gst_dissolve_style_get_fade_in (
    const GstDissolveParams *params, gdouble shortest_lead_in)
{
  if (params->amount < GST_DISSOLVE_IGNITION_AMOUNT)
    return 0;
  return gst_dissolve_smooth_ramp (
             params->amount, MAX (params->burn_lead_in, shortest_lead_in)) *
      gst_dissolve_smooth_ramp (params->burn_size, FAINT_BURN_SIZE);
}

gdouble
gst_dissolve_style_get_scale (const GstDissolveParams *params)
{
  const gdouble scale = sqrt (params->burn_size / DEFAULT_BURN_SIZE);

  return CLAMP (scale, SMALLEST_SCALE, LARGEST_SCALE);
}

gfloat
gst_dissolve_style_get_noise_time (const GstDissolveRequest *request)
{
  return (gfloat) fmod (
      request->time * request->params->fire_speed, SPEED_STEPS * LATTICE_SIZE);
}

void
gst_dissolve_style_get_soft_size (
    const GstDissolveFieldUniforms *field, gfloat density, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) CLAMP (roundf (field->frame_extent[i] * density),
        ceilf (field->frame_size[i] / 2), field->frame_size[i]);
}
