/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* "numberedsrc" stands in for a demuxer and a decoder, faults included. Its
 * frames are flat: red is the frame's number, and green is its `mark`.
 *
 *   frames, fps-n, fps-d   the picture; one frame with fps-n=0 is a still
 *   stated                 the duration that it states; 0 the true one, -1 none
 *   first                  the timestamp of frame 0
 *   key-frames             a seek lands on the next multiple of this
 *   refuses                every seek fails, though it claims to be seekable */
void register_numbered_source (void);

#define NUMBERED_HEIGHT 100
#define NUMBERED(mark, settings) \
  " numberedsrc name=source" #mark " mark=" #mark " " settings \
  " ! glupload name=upload" #mark " ! e.sink_" #mark " "

/* Follow it with the inputs. */
#define WIPE_OF(settings) \
  "gldissolvetransition name=e " PLAIN_WIPE " " settings TO_SINK

#define TENTHS(n) ((GstClockTime) (n) *GST_SECOND / 10)

/* What a PLAIN_WIPE of two such frames shows. */
typedef struct
{
  gint a_mark, a_number;
  gint b_mark, b_number;
  gdouble amount;
} Wipe;

/* NULL if the frame shows that, and else what it shows instead. */
gchar *wipe_mismatch (const Frame *frame, Wipe wipe);

#define assert_wipe(frame, ...) \
  G_STMT_START \
  { \
    g_autofree gchar *mismatch_ = \
        wipe_mismatch (frame, (Wipe){ __VA_ARGS__ }); \
    fail_if (mismatch_, "%s", mismatch_); \
  } \
  G_STMT_END

/* Plays to the end. Fails unless it gives so many frames of `played`, from the
 * one at index `from`. */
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

#define assert_whole(frame, mark, number) \
  assert_wipe (frame, mark, number, 0, 0, 0)
