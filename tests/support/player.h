/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/app/app.h>

#include "frame.h"

/* A pipeline in which the element under test is named "e" and the appsink is
 * named "sink". Any error or warning fails the test, unless the test expects it
 * with player_expect(). */
typedef struct
{
  GstElement *pipeline;
  GstElement *element;
  GstAppSink *sink;
  GstBus *bus;
  gint has_failed; /* atomic */
  guint32 last_eos, eos_before_seek; /* seqnums */
} Player;

/* The end of a launch line: downloads the frames into the appsink. */
#define TO_SINK \
  " ! gldownload ! video/x-raw ! appsink name=sink sync=false max-buffers=1 enable-last-sample=false "

/* The element's backend comes from DISSOLVE_TEST_BACKEND, if that is set. */
Player *player_new (const gchar *launch, ...) G_GNUC_PRINTF (1, 2);
Player *player_adopt (GstElement *pipeline);
void player_free (Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)

/* Returns a borrowed reference to the element with that name. */
GstElement *player_get (Player *player, const gchar *name);

/* Adds a bin called `name`, and links it to a new request pad of the
 * element. */
void player_add_input (Player *player, const gchar *name, const gchar *launch,
    const gchar *pad_name);
void player_remove_input (Player *player, const gchar *name);

/* Takes "name=value name=value"; "@name" loads a preset. */
void player_set (Player *player, const gchar *settings, ...)
    G_GNUC_PRINTF (2, 3);
gdouble player_amount (Player *player);
void player_animate (Player *player, gdouble target, gdouble seconds);
void player_take (Player *player, guint input, gdouble seconds);
/* In seconds, or -1 if the element does not know it. */
gdouble player_duration (Player *player);
void player_probe (Player *player, const gchar *element, const gchar *pad_name,
    GstPadProbeType type, GstPadProbeCallback callback, gpointer data);
/* A probe that counts its calls in the gint at `count`, atomically. */
GstPadProbeReturn count_probe (
    GstPad *pad, GstPadProbeInfo *probe, gpointer count);
/* Binds a linear control source to the property. The arguments are pairs of
 * seconds and values, and a negative time ends them. */
void player_keyframe (Player *player, const gchar *property, ...);

void player_play (Player *player);
/* Waits for the state change to finish. Frames can arrive before it does. */
void player_await_state (Player *player);
/* For a pipeline without an appsink. */
void player_run_to_end (Player *player);
/* Returns once the pipeline has prerolled. */
void player_pause (Player *player);
void player_seek (
    Player *player, gdouble rate, GstClockTime start, GstClockTime stop);

/* These two return NULL at EOS. */
GstSample *player_pull_sample (Player *player);
Frame *player_pull (Player *player);
/* Plays and discards `n_frames` frames. Fails if the stream ends first. */
void player_skip (Player *player, gint n_frames);
/* Plays to EOS, and returns all the frames. */
GPtrArray *player_pull_all (Player *player);

/* These two wait for an error or a warning that contains `text`. After an
 * error, they stop the pipeline and discard any further errors. */
GError *player_expect_and_get (
    Player *player, GstMessageType type, const gchar *text);
void player_expect (Player *player, GstMessageType type, const gchar *text);
/* The amount in the next dissolve-done message, or -1 if there is none. */
gdouble player_pop_done (Player *player);
/* The input in the next dissolve-done message, or -1 if there is none. */
gint player_pop_done_input (Player *player);
void player_await_segment_done (Player *player);
