/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "channel-check.h"
#include "control/control.h"
#include "control/pad-preset.h"

G_BEGIN_DECLS

/* Runs the core's renderer for an element, and posts errors and warnings on its
 * bus. Initialize it to zeros, and use it only on the streaming thread. */
typedef struct
{
  DissolveRenderer *core;
  GstGLContext *context; /* the one that `core` draws with */
  gboolean is_warm;
  gboolean has_warned_of_backend;
  gboolean has_warned_of_alpha;
  GstDissolveChannelCheck channel_check;
} GstDissolveRenderer;

/* What an element knows of a frame: a DissolveJob, but with buffers. */
typedef struct
{
  GstElement *element;
  GstGLContext *context;
  const DissolveLook *look;
  /* The pad's preset that `look` has, or NULL for the element's files. */
  const GstDissolvePadPreset *preset;
  gdouble time;
  gboolean is_transition, is_live;
  GstDissolveFrame a, b, matte, out;
} GstDissolveJob;

/* A job with no output buffer is not drawn. It only keeps the renderer warm, so
 * that the first frame of a burn is not late. */
GstFlowReturn gst_dissolve_renderer_draw (
    GstDissolveRenderer *renderer, const GstDissolveJob *job);

/* On a live stream: warms up for a job that may come. */
void gst_dissolve_renderer_prefetch (
    GstDissolveRenderer *renderer, const GstDissolveJob *job);

/* Whether a frame with an alpha channel is known to be opaque. */
gboolean gst_dissolve_renderer_is_known_opaque (
    const GstDissolveRenderer *renderer, const GstDissolveFrame *frame);

/* Posts a warning and returns TRUE when the background first needs alpha that
 * the output format lacks. The caller should then renegotiate. */
gboolean gst_dissolve_renderer_lacks_alpha (GstDissolveRenderer *renderer,
    GstElement *element, const DissolveLook *look,
    const DissolvePixelFormat *output);

void gst_dissolve_renderer_clear (GstDissolveRenderer *renderer);

G_END_DECLS
