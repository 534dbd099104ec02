/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* The output that a case must produce. Any other output aborts the
 * benchmark. */
typedef enum
{
  SHOWS_ANYTHING,
  SHOWS_BLACK,
  SHOWS_INPUT,
  SHOWS_HALF_GONE,
  SHOWS_PART_GONE, /* for a look that changes most other pixels too */
  SHOWS_CROSSFADE,
  SHOWS_B_FITTED,
  /* This value also makes the input a lower third. */
  SHOWS_LOWER_THIRD,
} Expectation;

typedef struct
{
  const gchar *name;
  const gchar *launch; /* the element that takes input B is named "e" */
  Expectation expectation;
  gboolean has_b;
  gdouble b_scale; /* B's size relative to A's; 0 means 1 */
  const gchar *colorimetry;
  GstVideoFormat yuv; /* if set, in place of RGBA */
  gboolean is_in_system_memory;
  gboolean is_live;
  gboolean dissolves; /* amount cycles, starting from the middle */
  gboolean zooms; /* noise-scale goes from 1 to 2 and back */
  const gchar *animated; /* a property that changes on every frame */
} Case;

/* Runs and times one case. It holds the pipeline, and a few prepared frames
 * that it pushes repeatedly. */
typedef struct _Runner Runner;

#define FRAMES_IN_DISSOLVE 20
#define FRAMES_IN_ZOOM 120

Runner *runner_new (const Case *bench_case, gint width, gint height);
void runner_free (Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Runner, runner_free)

Player *runner_player (Runner *runner);

/* Returns the milliseconds that `n_frames` take, from one glFinish() to the
 * next. */
gdouble runner_run (Runner *runner, gint n_frames);

/* Checks the last frame of the last run, and returns a copy of it. */
Frame *runner_check (Runner *runner);

/* The frames after which the case repeats. */
gint case_period (const Case *bench_case);
