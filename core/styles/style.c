/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "style.h"

#include <math.h>

#define DEFAULT_BURN_SIZE 0.1
#define SMALLEST_SCALE 0.1
#define LARGEST_SCALE 2
/* A style that draws past its band fades out below this burn-size. */
#define FAINT_BURN_SIZE 0.01

DissolveStyleExtent
dissolve_style_get_band_extent (
    const DissolveLook *look, const DissolveUniforms *uniforms)
{
  return (DissolveStyleExtent){ .band = 1 / uniforms->band_scale };
}

const DissolveStyleInfo *
dissolve_style_get (DissolveStyle style)
{
#define STYLE_INFO(NAME, name, label) &dissolve_style_##name,
  static const DissolveStyleInfo *const styles[] = { DISSOLVE_STYLES (
      STYLE_INFO) };

  return styles[style];
}

guint8
dissolve_style_get_switches (const DissolveLook *look)
{
  const DissolveSwitch *switches = dissolve_style_of (look)->switches;
  guint8 bits = 0;

  for (guint i = 0; switches[i].name; i++)
    if (G_STRUCT_MEMBER (gdouble, look, switches[i].offset) >
        switches[i].threshold)
      bits |= 1U << i;
  return bits;
}

gboolean
dissolve_style_runs_pass (const DissolveLook *look, guint index)
{
  const guint8 needs = dissolve_style_of (look)->passes[index].needs;

  return (dissolve_style_get_switches (look) & needs) == needs;
}

gboolean
dissolve_style_has_flakes (const DissolveLook *look)
{
  const DissolveEmitter *flakes = &dissolve_style_of (look)->flakes;

  return flakes->n_kinds > 0 &&
      (dissolve_style_get_switches (look) & flakes->needs) == flakes->needs;
}

gdouble
dissolve_smooth_ramp (gdouble position, gdouble length)
{
  const gdouble t = position >= length ? 1 : position / length;

  return t * t * (3 - 2 * t);
}

gdouble
dissolve_style_get_fade_in (const DissolveLook *look, gdouble shortest_lead_in)
{
  if (look->amount < DISSOLVE_IGNITION_AMOUNT)
    return 0;
  return dissolve_smooth_ramp (
             look->amount, MAX (look->burn_lead_in, shortest_lead_in)) *
      dissolve_smooth_ramp (look->burn_size, FAINT_BURN_SIZE);
}

gdouble
dissolve_style_get_scale (const DissolveLook *look)
{
  const gdouble scale = sqrt (look->burn_size / DEFAULT_BURN_SIZE);

  return CLAMP (scale, SMALLEST_SCALE, LARGEST_SCALE);
}

gfloat
dissolve_style_get_noise_time (const DissolveJob *job)
{
  return (gfloat) fmod (
      job->time * job->look->fire_speed, SPEED_STEPS * LATTICE_SIZE);
}

void
dissolve_style_get_frame_size (
    const DissolveFieldUniforms *field, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) field->frame_size[i];
}

void
dissolve_style_get_reduced_size (
    const DissolveFieldUniforms *field, gfloat density, guint size[2])
{
  for (guint i = 0; i < 2; i++)
    size[i] = (guint) CLAMP (roundf (field->frame_extent[i] * density),
        ceilf (field->frame_size[i] / 2), field->frame_size[i]);
}
