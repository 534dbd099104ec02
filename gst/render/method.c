/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "method.h"

#include "styles.h"

/* Small tiles hug the edge. On a GPU, sorting them would take longer than the
 * pixels that they save. */
#define SOFTWARE_TILE_SIDE 16
#define SOFTWARE_CELL_SIDE 8
#define GPU_TILE_SIDE 32
#define GPU_CELL_SIDE 16

static gboolean
uses_compute (
    const GstDissolveRequest *request, const GstDissolveTraits *traits)
{
  const GstDissolveBackend backend = request->params->backend;

  /* The staging texture that ES needs has eight bits. */
  if (!traits->has_compute ||
      (traits->is_es && GST_VIDEO_INFO_COMP_DEPTH (request->out.info, 0) > 8))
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
    .tile_side = is_software ? SOFTWARE_TILE_SIDE : GPU_TILE_SIDE,
    .cell_side = is_software ? SOFTWARE_CELL_SIDE : GPU_CELL_SIDE,
  };
}
