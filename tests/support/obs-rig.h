/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs the OBS plugin in libobs, on the X display. */

#pragma once

#include <obs.h>

#include "frame.h"

#define WIDTH 128
#define HEIGHT 72

#define TRANSITION_ID "gst_dissolve_transition"
#define FILTER_ID "gst_dissolve_filter"

/* Fire and flakes move with OBS's clock. */
#define FROZEN "'fire-speed': 0"
/* The fraction of the frame that is gone equals the amount. It starts at the
 * bottom. */
#define JSON_WIPE "'look': 'fade', 'softness': 0, 'noise-pattern': 'gradient'"

/* libobs 29.0 reads freed memory if a source's last reference goes while it
 * ticks. So this runs a call that may drop one between two frames. */
#define BETWEEN_FRAMES(function, argument) \
  obs_queue_task (OBS_TASK_GRAPHICS, (obs_task_t) (function), argument, true)
void release_source (obs_source_t *source);
void release_scene (obs_scene_t *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (obs_source_t, release_source)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (obs_scene_t, release_scene)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (obs_data_t, obs_data_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (obs_properties_t, obs_properties_destroy)

/* A fixture. Stopping fails if libobs has logged an error, such as a GL one, or
 * if a source is left. */
void start_obs (void);
void stop_obs (void);
void set_canvas (enum video_colorspace space, guint fps);

/* Restarts OBS with Mesa passed off as a GPU, so that looks are prepared on a
 * second context. */
void restart_with_gpu (void);

/* How many lines of the log have the text. */
guint count_in_log (const gchar *text);

/* Waits until OBS has ticked and drawn that many more frames. */
void wait_frames (guint n_frames);
/* Waits until every source has prepared its look. */
void wait_until_prepared (void);

/* Settings are the inside of a JSON object, with ' for ". */
obs_data_t *parse_settings (const gchar *settings);
obs_source_t *create_source (const gchar *id, const gchar *settings, ...)
    G_GNUC_PRINTF (2, 3);
void update_source (obs_source_t *source, const gchar *settings, ...)
    G_GNUC_PRINTF (2, 3);

/* Draws an RGBA frame as OBS's image source does. */
obs_source_t *create_image (const Frame *frame);
obs_source_t *create_solid (guint32 argb);
/* One color, in linear light. */
obs_source_t *create_hdr (gfloat red, gfloat green, gfloat blue);
/* Adds a filter, and returns it. */
obs_source_t *add_filter (obs_source_t *source, const gchar *settings);

/* Starts a transition as the T-bar does, and holds it there. */
void hold_at (
    obs_source_t *transition, obs_source_t *a, obs_source_t *b, gfloat t);

/* Draws the source over a color. Colors are premultiplied as OBS has them. */
Frame *capture (obs_source_t *source, guint32 background);
/* One pixel, in linear light. */
struct vec4 capture_hdr (obs_source_t *source, gint x, gint y);
/* The source's mean transparency in each frame from now on, until it is `last`.
 * `action` runs before the first of them. */
GArray *record_until (obs_source_t *source, void (*action) (gpointer data),
    gpointer data, gdouble last);
/* Fails unless those go from `first` to their last without turning back, with a
 * frame in between. */
void assert_runs_from (const GArray *amounts, gdouble first);
