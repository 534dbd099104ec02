/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GES timelines of 32x20 at 10 frames a second, over a blue layer. */

#pragma once

#include <ges/ges.h>

#include "player.h"

#define BLUE_LAYER 0xff0000ff
#define SECONDS(n) ((GstClockTime) ((n) *GST_SECOND))

/* Values of the elements' enums. */
#define LOOK_PAPER 5
#define LOOK_FILM 7
#define STYLE_FIRE 3
#define SWEEP_POINTS 2

/* Commas and semicolons also separate the fields of a project file. */
#define SOME_POINTS "0.25,0.5;1,0,0.125"

GESClip *layer_add_file (GESLayer *layer, const gchar *path, gdouble start,
    gdouble in_point, gdouble duration);

/* Layer 0 is empty, and the blue of layer 1 lasts four seconds. */
GESTimeline *timeline_new (void);
/* Its frames are flat: red is the frame's number, and green is the mark. */
GESClip *timeline_add_clip (GESTimeline *timeline, guint8 mark, gdouble start,
    gdouble in_point, gdouble duration);
guint32 clip_color (guint8 mark, gint number);

/* Puts an effect on the clip, with the look of make_plain_wipe(). */
GESTimelineElement *add_wipe_effect (GESClip *clip);
/* With an effect that runs last, as in Pitivi. */
void double_speed (GESClip *clip);
/* A hard edge that runs upwards. */
void make_plain_wipe (gpointer element);
#define set_children(element, ...) \
  ges_timeline_element_set_child_properties ( \
      GES_TIMELINE_ELEMENT (element), __VA_ARGS__, NULL)
#define get_children(element, ...) \
  ges_timeline_element_get_child_properties ( \
      GES_TIMELINE_ELEMENT (element), __VA_ARGS__, NULL)
/* Keyframes a straight line between two points. */
void add_ramp (gpointer element, const gchar *property, gdouble from_seconds,
    gdouble from, gdouble to_seconds, gdouble to);
void edit (gpointer clip, GESEditMode mode, GESEdge edge, gdouble seconds);

/* The video transition clip of that layer that covers the time, or NULL. */
GESTransitionClip *transition_at (
    GESTimeline *timeline, guint layer, gdouble seconds);

/* Prerolled. */
Player *timeline_open (GESTimeline *timeline);
/* GES does these on another thread, so each waits for the new frame. */
void timeline_seek (Player *player, GstClockTime time);
void timeline_commit (Player *player, GESTimeline *timeline);
/* Once for a timeline: in GES 1.28 it keeps a dead thread pool of the pipeline.
 */
GPtrArray *timeline_render (GESTimeline *timeline);
void timeline_save (GESTimeline *timeline, const gchar *path);
GESTimeline *timeline_load (const gchar *path);

/* To a few codes, as GES 1.28 takes a test clip through YUV. */
void assert_color (const Frame *frame, gint x, gint y, guint32 argb);
void assert_has_some_points (gpointer element);
void assert_same_frames (GPtrArray *a, GPtrArray *b);
