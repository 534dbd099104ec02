/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* A rig is a Player with appsrc inputs, "a" and (for the transition) "b". Like
 * a GstHarness, it takes one frame at a time. Timestamps follow the frame
 * rate. */

typedef enum
{
  FILTER,
  TRANSITION,
  N_ELEMENTS
} Subject;

const gchar *subject_name (Subject subject);

Player *rig_new (Subject subject, const gchar *settings);
/* Makes a transition whose output caps must have these fields. */
Player *rig_new_for (const gchar *fields, const gchar *settings);

/* Sends an image-orientation tag before the source's next frame. */
void rig_tag (Player *rig, const gchar *source, const gchar *orientation);

/* Starts the player if it is not playing. Takes ownership of the buffer. */
void rig_push_buffer (Player *rig, const gchar *source,
    const GstVideoInfo *info, GstBuffer *buffer);
/* Timestamps the buffer as the source's next frame, and pushes it. */
void rig_push_next (Player *rig, const gchar *source, const GstVideoInfo *info,
    GstBuffer *buffer);

/* Restarts the timestamps from 0, as after a flush or a stop. */
void rig_rewind (Player *rig);

/* The transition gets a transparent B, so it draws the same as the filter. */
Frame *rig_draw (Player *rig, const Frame *input);
Frame *rig_draw_pair (Player *rig, const Frame *a, const Frame *b);
/* Works only with the filter. */
Frame *rig_draw_at (Player *rig, const Frame *input, GstClockTime timestamp);

Frame *draw_once (Subject subject, const Frame *input, const gchar *settings,
    ...) G_GNUC_PRINTF (3, 4);
