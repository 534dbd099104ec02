/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/app/app.h>

#include "frame.h"

/* A pipeline with the element under test named "e", and an appsink "sink". Any
 * error or warning that the test does not claim fails it. */
typedef struct
{
  GstElement *pipeline;
  GstElement *element;
  GstAppSink *sink;
  GstBus *bus;
  gint has_failed; /* atomic */
} Player;

/* Ends a launch line. */
#define TO_SINK \
  " ! gldownload ! video/x-raw ! appsink name=sink sync=false max-buffers=1 enable-last-sample=false "

/* The element's backend comes from DISSOLVE_TEST_BACKEND, if that is set. */
Player *player_new (const gchar *launch, ...) G_GNUC_PRINTF (1, 2);
Player *player_adopt (GstElement *pipeline);
void player_free (Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Player, player_free)

/* A borrowed reference. */
GstElement *player_get (Player *player, const gchar *name);

/* Adds a bin of that name, and links it to a new pad of the element. */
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
/* Takes pairs of seconds and values, up to a negative time. */
void player_keyframe (Player *player, const gchar *property, ...);

void player_play (Player *player);
/* Frames can arrive before the pipeline has finished changing its state. */
void player_await_state (Player *player);
/* For a pipeline without an appsink. */
void player_run_to_end (Player *player);
/* Returns once it has prerolled. */
void player_pause (Player *player);
void player_seek (
    Player *player, gdouble rate, GstClockTime start, GstClockTime stop);

/* These give NULL at the end of the stream. */
GstSample *player_pull_sample (Player *player);
Frame *player_pull (Player *player);
/* Plays so many frames, which must come. */
void player_skip (Player *player, gint n_frames);
/* Plays to the end. */
GPtrArray *player_pull_all (Player *player);

/* Waits for an error or a warning that holds `text`, and claims it along with
 * the errors that follow from it. */
GError *player_claim (Player *player, GstMessageType type, const gchar *text);
void player_expect (Player *player, GstMessageType type, const gchar *text);
/* The amount in the next dissolve-done message, or -1 if there is none. */
gdouble player_pop_done (Player *player);
/* The same for its input. */
gint player_pop_done_input (Player *player);
void player_await_segment_done (Player *player);
