/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "fire-colors.h"

#include <math.h>

/* The default colors, as the absorption at the scorch's full depth and as RGB.
 * The settings' defaults are these rounded to 8 bits, and scale them. */
static const gdouble default_absorption[] = { 1.1, 2.2, 3.8 };
static const gdouble default_smoke[] = { 0.42, 0.41, 0.4 };

/* How fast a rising energy reaches the burn color's full hue, and how fast it
 * whitens. */
#define HUE_ONSET 0.8
#define WHITENING 0.0022
#define PURE_WHITENING 0.02
/* A color counts as pure while its weaker channels add up to less than this
 * fraction of its strongest. */
#define IMPURITY (1.0 / 6)
#define DARKEST_PEAK 1e-6
#define SPILL_ENERGY 2.4

/* The uniforms of shaders/styles/fire/heat.glsl, and the firelight's color,
 * which is its incandescence() at SPILL_ENERGY. */
static void
set_heat (DissolveFireColors *colors, const DissolveLook *look)
{
  const gdouble gain = look->burn_brightness;
  gdouble color[3], peak = DARKEST_PEAK, sum = 0;

  for (guint i = 0; i < 3; i++) {
    color[i] = (look->burn_color >> (16 - 8 * i) & 0xff) / 255.0;
    peak = fmax (peak, color[i] * color[i]);
    sum += color[i] * color[i];
  }

  /* A pure color has no second channel to brighten, so it needs more
   * whitening. */
  const gdouble purity = fmax (1 - (sum - peak) / (IMPURITY * peak), 0);
  const gdouble whitening =
      (WHITENING + PURE_WHITENING * purity) * fmin (peak, sum) * gain * gain;
  const gdouble coolness = exp (-HUE_ONSET * gain * SPILL_ENERGY);

  for (guint i = 0; i < 3; i++) {
    const gdouble hot = gain * color[i] * color[i],
                  cool = hot * color[i] / sqrt (peak);
    const gdouble rate =
        hot + coolness * (cool - hot) + whitening * SPILL_ENERGY;

    colors->cool_hue[i] = (gfloat) cool;
    colors->hot_hue[i] = (gfloat) hot;
    colors->spill[i] = (gfloat) (1 - exp (-SPILL_ENERGY * rate));
  }
  colors->cool_hue[3] = (gfloat) (HUE_ONSET * gain);
  colors->hot_hue[3] = (gfloat) whitening;
}

/* Half a level stands in for 0, which would absorb without limit. */
static gdouble
relative_channel (guint color, guint usual, guint channel)
{
  const guint shift = 16 - 8 * channel;

  return fmax (color >> shift & 0xff, 0.5) / (usual >> shift & 0xff);
}

static void
set_scorch_and_smoke (DissolveFireColors *colors, const DissolveLook *look)
{
  for (guint i = 0; i < 3; i++) {
    colors->absorption[i] = (gfloat) (default_absorption[i] -
        log (relative_channel (
            look->fire_scorch_color, DISSOLVE_DEFAULT_SCORCH_COLOR, i)));
    colors->smoke[i] = (gfloat) (default_smoke[i] *
        relative_channel (
            look->fire_smoke_color, DISSOLVE_DEFAULT_SMOKE_COLOR, i));
  }
}

DissolveFireColors
dissolve_fire_colors_of (const DissolveLook *look)
{
  DissolveFireColors colors = { 0 };

  set_heat (&colors, look);
  set_scorch_and_smoke (&colors, look);
  return colors;
}
