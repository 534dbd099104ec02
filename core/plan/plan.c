/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "plan.h"

#include "styles/style.h"
#include "video/color-space.h"

/* Small tiles follow the edge more closely, but take longer to classify. The
 * faster a backend shades, the larger its best tile. */
static const DissolveTileSizes software_sides = { 16, 16, 8, 4 },
                               fragment_sides = { 32, 32, 16, 4 },
                               compute_sides = { 128, 16, 64, 16 };

#define COMPUTE_FEWEST_CULLED_TEXELS 500000

static gboolean
is_high_depth (const DissolveFrame *frame)
{
  return frame->format && dissolve_is_high_depth (frame->format);
}

static gboolean
uses_compute (const DissolveJob *job, const DissolveGlCaps *caps)
{
  const DissolveBackend backend = job->look->backend;

  /* The staging texture that ES needs has eight bits. */
  if (!caps->has_compute ||
      (caps->is_es &&
          (is_high_depth (&job->a) || is_high_depth (&job->b) ||
              is_high_depth (&job->out) ||
              (job->shader_file &&
                  dissolve_color_space_is_hdr (
                      dissolve_color_space_of (&job->out))))))
    return FALSE;
  return backend == DISSOLVE_BACKEND_COMPUTE ||
      (backend == DISSOLVE_BACKEND_AUTO && caps->prefers_compute);
}

DissolvePlan
dissolve_plan_for (const DissolveJob *job, const DissolveGlCaps *caps)
{
  const DissolveLook *look = job->look;
  const gboolean is_software = dissolve_is_software (caps);
  const gboolean compute = uses_compute (job, caps);
  const gboolean may_use_c =
      caps->runs_on_cpu && !compute && look->backend == DISSOLVE_BACKEND_AUTO;
  const gboolean culls = look->view == DISSOLVE_VIEW_RESULT &&
      !job->shader_file &&
      (is_software ||
          (caps->culling == DISSOLVE_CULLING_COSTLY &&
              dissolve_style_of (look)->is_costly));
  const DissolveTileSizes gpu_sides = compute ? compute_sides : fragment_sides;

  return (DissolvePlan){
    .compute = compute,
    .culls = culls,
    /* With compute shaders, a GPU gains too little to compile more programs. */
    .has_band_tiles = culls && dissolve_style_of (look)->get_extent &&
        (is_software || !compute),
    .copies = is_software,
    /* On a GPU where compute shaders win, a clear is as slow as a fragment
     * shader. */
    .fills_with_shader = compute && !is_software,
    /* llvmpipe runs both sides of a branch. */
    .branches = !is_software,
    .runs_on_cpu = caps->runs_on_cpu,
    .finds_ranges_in_c = is_software,
    /* ES need not read back a plane in its own format. */
    .resamples_in_c = may_use_c && !caps->is_es,
    .blends_flakes_in_c = may_use_c && caps->has_compute,
    .tile_sizes = is_software ? software_sides : gpu_sides,
    .min_culled_texels =
        compute && !is_software ? COMPUTE_FEWEST_CULLED_TEXELS : 0,
  };
}
