/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "player.h"

/* A player that is fed one frame at a time, at the frames' rate. */

typedef enum
{
  FILTER,
  TRANSITION,
  N_ELEMENTS
} Subject;

const gchar *subject_name (Subject subject);

Player *rig_new (Subject subject, const gchar *settings);
/* A transition whose output must have these fields of caps. */
Player *rig_new_for (const gchar *fields, const gchar *settings);

/* The source's next frame comes with that image-orientation. */
void rig_tag (Player *rig, const gchar *source, const gchar *orientation);

/* Starts the player if need be. Takes the buffer. */
void rig_push_buffer (Player *rig, const gchar *source,
    const GstVideoInfo *info, GstBuffer *buffer);
/* Stamps it as the source's next frame. */
void rig_push_next (Player *rig, const gchar *source, const GstVideoInfo *info,
    GstBuffer *buffer);

/* Stamps from 0 again, as after a flush or a stop. */
void rig_rewind (Player *rig);

/* The transition gets an empty B, and so draws what the filter does. */
Frame *rig_draw (Player *rig, const Frame *input);
Frame *rig_draw_pair (Player *rig, const Frame *a, const Frame *b);
/* For the filter. */
Frame *rig_draw_at (Player *rig, const Frame *input, GstClockTime timestamp);

Frame *draw_once (Subject subject, const Frame *input, const gchar *settings,
    ...) G_GNUC_PRINTF (3, 4);
