/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Records both outputs of dissolvetransition, and checks them against a model.
 * The inputs' frames are numbered, and their audio is a slow wave, so that each
 * sample tells its clip and its time. */

#pragma once

#include "numbered.h"

/* Registers numberedsrc, and "numberedaudio". That filter overwrites floats
 * with the wave of its `mark`, at their stream time. */
void register_numbered_elements (void);
gdouble wave_at (gint mark, gdouble seconds);
/* The most that a wave changes in that time. */
gdouble wave_change (gdouble seconds);

/* The launch line of a seekable source of that wave. */
#define WAVE(mark, fields) \
  " audiotestsrc wave=silence samplesperbuffer=441 ! audio/x-raw,format=F32LE," fields \
  " ! numberedaudio mark=" #mark " "

/* Writes numbered frames at 10 a second. With a rate of 0 it has no audio. */
void write_clip_with_wave (const gchar *path, Container container, gint mark,
    gint n_frames, gint rate, gint channels);

/* The start of a launch line: a bin that draws a PLAIN_WIPE, and its sinks. */
#define BIN_OF(settings) \
  "dissolvetransition name=e " PLAIN_WIPE " " settings \
  " e.video ! video/x-raw,format=RGBA ! fakesink name=video" \
  " e.audio ! audio/x-raw,format=F32LE,layout=interleaved ! fakesink name=audio "

typedef struct
{
  gdouble time; /* stream time */
  gfloat value; /* of the first channel */
} Sample;

/* What has come since the last flush. Read it while nothing plays. */
typedef struct
{
  Player *player;
  GPtrArray *frames;
  GArray *samples;
  gint rate, channels;
  /* The largest hole or overlap in the audio's running time. */
  GstClockTimeDiff worst_gap;
  GstClockTime next_running_time;
} Recording;

/* Takes the player. */
Recording *recording_new (Player *player);
void recording_free (Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Recording, recording_free)

/* A clip of a model. Times are in seconds. */
typedef struct
{
  gint mark;
  gdouble start, overlap;
  gdouble length; /* of its video */
  gdouble volume; /* 0 if it has no audio */
  gdouble first; /* its own time at its start */
} ModelClip;

/* Each clip burns in over the one before it. The recording must run from `from`
 * to `to`, `n_loops` times. Each sample must be within a millisecond. */
void assert_plays (const Recording *recording, const ModelClip *clips,
    gsize n_clips, gdouble from, gdouble to, gint n_loops);
