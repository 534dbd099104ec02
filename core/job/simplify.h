/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reduces a job to the settings that affect its output. */

#pragma once

#include "job.h"
#include "map/map.h"

G_BEGIN_DECLS

/* Returns the job with every feature that cannot show switched off, so that
 * those cost nothing. The result points at `look`, which this fills in. The
 * planner and the compositor take only simplified jobs. */
DissolveJob dissolve_job_simplify (const DissolveJob *job, DissolveLook *look);

/* The result borrows the job's map file, so do not clear it. */
DissolveMapSpec dissolve_job_get_map_spec (const DissolveJob *job);

/* Whether the job has no burning edge. Either it uses a track matte, or nothing
 * sets an order and the whole frame fades at once. */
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
  if (!job->a.format || job->a.format->alpha_depth == 0)
    return FALSE;
  return job->is_transition ? dissolve_look_is_opaque (job->look)
                            : dissolve_look_background_alpha (job->look) > 0;
}

/* Whether only A's own pixels burn, with the background behind them. Only a
 * transition takes a matte, so one with a matte and no B serves as a filter. */
static inline gboolean
dissolve_job_burns_over_background (const DissolveJob *job)
{
  return !job->is_transition ||
      (job->matte.format && !job->b.format && dissolve_background_shows (job));
}

/* Whether A is composited over the background first, so that both burn. */
static inline gboolean
dissolve_job_flattens_a (const DissolveJob *job)
{
  return dissolve_background_shows (job) &&
      !dissolve_job_burns_over_background (job);
}

/* Whether B is composited over the background as it is read, so that it arrives
 * as it will look when it is A. */
static inline gboolean
dissolve_job_flattens_b (const DissolveJob *job)
{
  return job->b.format && job->b.format->alpha_depth > 0 &&
      dissolve_look_is_opaque (job->look);
}

G_END_DECLS
