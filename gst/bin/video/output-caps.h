/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Chooses a bin's output caps, and the caps to draw in. This file has no pads
 * or locks. */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* What the choice depends on. It owns the caps. */
typedef struct
{
  GstCaps *downstream;
  GstCaps *drawable; /* or NULL if there is no source yet */
  GstVideoInfo source;
  gboolean is_source_gl;
  gboolean needs_alpha;
  gboolean can_scale;
} GstDissolveOutputChoice;

void gst_dissolve_output_choice_clear (GstDissolveOutputChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    GstDissolveOutputChoice, gst_dissolve_output_choice_clear)

/* What the GL element may output. */
GstCaps *gst_dissolve_output_choice_get_draw_caps (
    const GstDissolveOutputChoice *choice);
/* The bin's output for those of the GL element, or NULL if there is none. */
GstCaps *gst_dissolve_output_choice_get_caps (
    const GstDissolveOutputChoice *choice, GstCaps *drawn);

G_END_DECLS
