/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "method.h"

#include "styles.h"

/* Small tiles hug the edge, but the faster pixels are shaded, the sooner
 * sorting tiles takes longer than it saves. */
static const GstDissolveSides software_sides = { 16, 8, 4 },
                              fragment_sides = { 32, 16, 4 },
                              compute_sides = { 128, 64, 16 };

#define COMPUTE_FEWEST_CULLED_TEXELS 500000

static gboolean
is_deep (const GstDissolvePicture *picture)
{
  return picture->info && gst_dissolve_is_deep (picture->info->finfo);
}

static gboolean
uses_compute (
    const GstDissolveRequest *request, const GstDissolveTraits *traits)
{
  const GstDissolveBackend backend = request->params->backend;

  /* The staging texture that ES needs has eight bits. */
  if (!traits->has_compute ||
      (traits->is_es &&
          (is_deep (&request->a) || is_deep (&request->b) ||
              is_deep (&request->out))))
    return FALSE;
  return backend == GST_DISSOLVE_BACKEND_COMPUTE ||
      (backend == GST_DISSOLVE_BACKEND_AUTO && traits->prefers_compute);
}

GstDissolveMethod
gst_dissolve_method_for (
    const GstDissolveRequest *request, const GstDissolveTraits *traits)
{
  const GstDissolveParams *params = request->params;
  const gboolean is_software = gst_dissolve_is_software (traits);
  const gboolean compute = uses_compute (request, traits);
  const GstDissolveSides gpu_sides = compute ? compute_sides : fragment_sides;

  return (GstDissolveMethod){
    .compute = compute,
    .culls = params->view == GST_DISSOLVE_VIEW_RESULT &&
        (is_software ||
            (traits->culling == GST_DISSOLVE_CULLING_COSTLY &&
                gst_dissolve_style_of (params)->is_costly)),
    .copies = is_software,
    /* Where compute shaders pay, a clear is as slow as a fragment shader. */
    .shades_fills = compute && !is_software,
    /* llvmpipe runs both sides of a branch. */
    .branches = !is_software,
    .sides = is_software ? software_sides : gpu_sides,
    .fewest_culled_texels =
        compute && !is_software ? COMPUTE_FEWEST_CULLED_TEXELS : 0,
  };
}
