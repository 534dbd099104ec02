/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a job really asks for. */

#pragma once

#include "job.h"
#include "map/map.h"

G_BEGIN_DECLS

/* Gives the job with all that cannot show switched off, so that it costs
 * nothing. The result points at `look`. The layers above take only such jobs.
 */
DissolveJob dissolve_job_simplify (const DissolveJob *job, DissolveLook *look);

/* It holds no reference of its own. */
DissolveMapSpec dissolve_job_get_map_spec (const DissolveJob *job);

/* Whether it has no edge. Either it tracks a matte, or nothing sets an order
 * and the whole frame fades at once. */
gboolean dissolve_job_is_plain_mix (const DissolveJob *job);

static inline gboolean
dissolve_job_tracks_matte (const DissolveJob *job)
{
  return job->matte.format && job->look->matte_mode == DISSOLVE_MATTE_TRACK;
}

/* Whether the background would show wherever A is translucent. */
static inline gboolean
dissolve_background_shows (const DissolveJob *job)
{
  return !job->is_transition && job->a.format->alpha_depth > 0 &&
      dissolve_look_background_alpha (job->look) > 0;
}

G_END_DECLS
