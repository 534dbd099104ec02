/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The glow style: the classic burn shader's band of color along the edge. */

#include "style.h"

#include "glow_glsl.h"

/* The classic burn shader widens its band by this, so that it never divides by
 * 0. So the band glows even with a size of 0. */
#define GLOW_MARGIN 0.0001

static void
set_uniforms (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveLook *look = job->look;

  uniforms->burn_strength = look->amount >= DISSOLVE_IGNITION_AMOUNT ? 1 : 0;
  uniforms->band_scale = (gfloat) (1 / (look->burn_size + GLOW_MARGIN));
}

const DissolveStyleInfo dissolve_style_glow = {
  .glsl = glow_glsl,
  .set_uniforms = set_uniforms,
  .get_extent = dissolve_style_get_band_extent,
};
