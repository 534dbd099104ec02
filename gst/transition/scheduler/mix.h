/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Mixes the audio that goes with each output frame. It reads the inputs at the
 * times that the schedule gives for their video, so the two cannot drift apart.
 * The caller holds the stream's lock, and has updated the plan. */

#pragma once

#include "plan.h"

G_BEGIN_DECLS

/* Start from all zeros. */
typedef struct
{
  GstCaps *downstream; /* or NULL if it takes anything */
  GstAudioInfo info; /* its rate is 0 until the first frame */
  gdouble gain_reduction; /* the limiter's, from 0 to 1 */

  /* Of the last frame, if the next one follows on from it. */
  gboolean has_last;
  gconstpointer last_a, last_b;
  gdouble last_amount;
} GstDissolveMix;

/* `scene` is what the playhead's next frame shows. */

/* Whether the audio for that frame has come. */
gboolean gst_dissolve_mix_is_ready (
    GstDissolveMix *mix, GstDissolvePlan *plan, const DissolveScene *scene);
/* Returns that audio, or NULL if the frame is shorter than a sample. */
GstBuffer *gst_dissolve_mix_frame (
    GstDissolveMix *mix, GstDissolvePlan *plan, const DissolveScene *scene);
/* Drops all audio up to the end of that frame, so that every input plays on. */
void gst_dissolve_mix_skip_frame (GstDissolvePlan *plan);

G_END_DECLS
