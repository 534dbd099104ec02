/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* "numberedsrc" simulates a demuxer and a decoder, faults included. Each frame
 * is a solid color: red is the frame's number, and green is its `mark`.
 *
 *   frames, fps-n, fps-d   length and rate; one frame at fps-n=0 is a still
 *   stated                 reported duration; 0 is the true one, -1 is unknown
 *   first                  the timestamp of frame 0
 *   key-frames             a seek goes to the next multiple of this frame count
 *   refuses                every seek fails, though it claims to be seekable
 *   seekable               if 0, it says that it cannot seek
 *   segments               if 0, it fails segment and reverse seeks as tsdemux
 *   missing                a bit for each frame that is left out
 *   gaps                   a gap event announces each hole, two frames early
 *   edit                   the first segment stops at this frame, and another
 *                          follows if there are more */
void register_numbered_source (void);

typedef enum
{
  CONTAINER_MP4,
  CONTAINER_MATROSKA,
} Container;

/* Writes a numberedsrc's frames and `audio_tenths` tenths of a second of audio
 * into the file clip<mark>. Returns a launch line that plays it into
 * e.sink_<mark>. Its demuxer is called d<mark>. */
gchar *write_numbered_file (
    Container container, gint mark, const gchar *source, gint audio_tenths);

#define NUMBERED_HEIGHT 100
#define NUMBERED(mark, settings) \
  " numberedsrc name=source" #mark " mark=" #mark " " settings \
  " ! glupload name=upload" #mark " ! e.sink_" #mark " "

/* The launch line of a transition that draws a PLAIN_WIPE. Append the inputs to
 * it. */
#define WIPE_OF(settings) \
  "gldissolvetransition name=e " PLAIN_WIPE " " settings TO_SINK

#define TENTHS(n) ((GstClockTime) (n) *GST_SECOND / 10)

/* The expected content of a PLAIN_WIPE between two numberedsrc frames. */
typedef struct
{
  gint a_mark, a_number;
  gint b_mark, b_number;
  gdouble amount;
} Wipe;

/* Returns NULL if the frame matches `wipe`, or else a description of the
 * difference. */
gchar *wipe_mismatch (const Frame *frame, Wipe wipe);

#define assert_wipe(frame, ...) \
  G_STMT_START \
  { \
    g_autofree gchar *mismatch_ = \
        wipe_mismatch (frame, (Wipe){ __VA_ARGS__ }); \
    fail_if (mismatch_, "%s", mismatch_); \
  } \
  G_STMT_END

/* Plays to the end. The output must be the `n_frames` frames of `played` that
 * start at index `from`. */
#define assert_replays(player, played, from, n_frames) \
  G_STMT_START \
  { \
    g_autoptr (GPtrArray) again_ = player_pull_all (player); \
    assert_equals_int (again_->len, n_frames); \
    for (guint i_ = 0; i_ < again_->len; i_++) { \
      assert_near ( \
          FRAME (again_, i_)->time, FRAME (played, (from) + i_)->time, 2); \
      assert_same_frame (FRAME (again_, i_), FRAME (played, (from) + i_)); \
    } \
  } \
  G_STMT_END

#define assert_only_input(frame, mark, number) \
  assert_wipe (frame, mark, number, 0, 0, 0)
