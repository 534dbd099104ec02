/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* What a case's output must be, or the benchmark aborts. */
typedef enum
{
  SHOWS_ANYTHING,
  SHOWS_BLACK,
  SHOWS_INPUT,
  SHOWS_HALF_GONE,
  SHOWS_PART_GONE, /* for a look that leaves little of the rest whole */
  SHOWS_CROSSFADE,
  SHOWS_B_FITTED,
  /* This one also shapes the input. */
  SHOWS_LOWER_THIRD,
} Expectation;

typedef struct
{
  const gchar *name;
  const gchar *launch; /* the element that takes input B is named "e" */
  Expectation expectation;
  gboolean has_b;
  gdouble b_scale; /* against A's width and height, if not 0 */
  const gchar *colorimetry;
  GstVideoFormat yuv; /* if set, in place of RGBA */
  gboolean is_in_system_memory;
  gboolean is_live;
  gboolean dissolves; /* again and again, from middle to middle */
  const gchar *animated; /* a property that changes on every frame */
} Case;

/* A case's running pipeline, with frames ready to be fed to it in rotation. */
typedef struct _Trial Trial;

#define FRAMES_IN_DISSOLVE 20

Trial *trial_new (const Case *which, gint width, gint height);
void trial_free (Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trial, trial_free)

Player *trial_player (Trial *trial);

/* Milliseconds for so many frames, from one glFinish() to another. */
gdouble trial_run (Trial *trial, gint n_frames);

/* Checks the last frame of the last run, and returns a copy of it. */
Frame *trial_check (Trial *trial);
