/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "properties.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_OPAQUE_BLACK 0xff000000

/* What the two elements have in common, as they cannot share a base class: the
 * properties, the "animate" action, the files, and what drives the amount. */
typedef struct _GstDissolveControl GstDissolveControl;

/* What an element knows of the frame that it is about to draw. */
typedef struct
{
  const GstSegment *segment;
  /* A frame with no timestamp counts as frame_duration after the one before. */
  GstClockTime timestamp, frame_duration;
  GstClockTimeDiff first, end; /* of the stream, in stream time */
  gboolean is_in_reel;
  gdouble reel_progress; /* of the burn on screen, from 0 to 1 */
} GstDissolveFrameTiming;

/* The settings that one frame is drawn with. */
typedef struct
{
  DissolveLook look; /* with the amount in effect */
  gdouble time; /* stream time, in seconds */
  gboolean has_finished; /* an animation ends with this frame */
  gboolean has_started; /* one starts from amount 0 or 1 with this frame */
} GstDissolveSnapshot;

/* Installs the properties, with ids from first_id, and the action. */
void gst_dissolve_control_class_init (
    GObjectClass *klass, guint first_id, gboolean is_filter);
void gst_dissolve_control_set_property (
    GObject *element, guint id, const GValue *value, GParamSpec *pspec);
void gst_dissolve_control_get_property (
    GObject *element, guint id, GValue *value, GParamSpec *pspec);

/* The element owns the result. */
GstDissolveControl *gst_dissolve_control_attach (
    GstElement *element, gboolean is_filter);
GstDissolveControl *gst_dissolve_control_of (gpointer element);

/* Gives a bin the element's properties, with the bin's defaults. The bin then
 * has the notifications, and its lock guards the
 * values.
 */
void gst_dissolve_control_hand_over (
    GstDissolveControl *control, GstElement *bin);
void gst_dissolve_control_take_back (GstDissolveControl *control);
/* Makes the background black, unless the application has set it. */
void gst_dissolve_control_suggest_background (
    GstDissolveControl *control, gboolean is_transparent);
/* The object whose properties and control bindings the application uses. */
GstElement *gst_dissolve_control_get_owner (GstDissolveControl *control);

/* Posts an error if the look file, the map or the shader cannot be loaded. */
gboolean gst_dissolve_control_start (GstDissolveControl *control);
void gst_dissolve_control_stop (GstDissolveControl *control);
/* Call this when the next frame does not follow on from the last. */
void gst_dissolve_control_flush (GstDissolveControl *control);

/* The settings, with the amount that is in effect and no noise-location. */
DissolveLook gst_dissolve_control_get_look (GstDissolveControl *control);

/* Where the element finds saved presets. */
DissolvePresets gst_dissolve_control_get_presets (GstDissolveControl *control);

/* Starts an animation from 0 to 1, wherever the amount is. */
void gst_dissolve_control_burn (GstDissolveControl *control, gdouble seconds);
/* Sets the amount as an animation that has ended would, with no message. */
void gst_dissolve_control_jump (GstDissolveControl *control, gdouble amount);
/* The value of animate-duration. */
gdouble gst_dissolve_control_get_duration (GstDissolveControl *control);
gboolean gst_dissolve_control_is_animating (GstDissolveControl *control);
/* Stays TRUE after the animation ends, until the amount is set. */
gboolean gst_dissolve_control_is_animated (GstDissolveControl *control);

/* Call once per frame, from the streaming thread, without the object lock. */
GstDissolveSnapshot gst_dissolve_control_advance (
    GstDissolveControl *control, const GstDissolveFrameTiming *timing);

/* The amount at a timestamp in the frame that comes next. It changes nothing.
 */
gdouble gst_dissolve_control_predict_amount (GstDissolveControl *control,
    const GstDissolveFrameTiming *frame, GstClockTime timestamp);

/* Makes a dissolve-done message. `input` is left out if it is negative. */
GstMessage *gst_dissolve_done_message_new (
    gpointer element, gdouble amount, gint64 input);

/* Returns a reference to the element's map file, or NULL. Waits for a file that
 * is still loading, unless a live stream is playing. */
DissolveImage *gst_dissolve_control_get_map_file (
    GstDissolveControl *control, gboolean is_live);

/* Returns a reference to the element's shader file, or NULL, and says what to
 * draw if that does not compile. */
DissolveShaderFile *gst_dissolve_control_get_shader_file (
    GstDissolveControl *control, DissolveFallback *fallback);

G_END_DECLS
