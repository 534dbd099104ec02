/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "control/pad-preset.h"

G_BEGIN_DECLS

/* A sink pad of the transition: the properties of one input. */
#define GST_TYPE_GL_DISSOLVE_PAD (gst_gl_dissolve_pad_get_type ())
G_DECLARE_FINAL_TYPE (
    GstGLDissolvePad, gst_gl_dissolve_pad, GST, GL_DISSOLVE_PAD, GstPad)

typedef struct
{
  DissolveFrameFit fit;
  gdouble duration, overlap;
  gboolean repeats_after_eos;
  GstClockTime longest_repeat;
  gboolean emits_signals;
} GstDissolvePadSettings;

/* The bin's pad has the same properties and signal. */
void gst_gl_dissolve_pad_install_properties (GObjectClass *object_class);

GstDissolvePadSettings gst_gl_dissolve_pad_get_settings (GstGLDissolvePad *pad);

void gst_gl_dissolve_pad_emit_consumed (
    GstGLDissolvePad *pad, GstBuffer *buffer);

/* A reference to the look that `preset` names, or NULL. */
GstDissolvePadPreset *gst_gl_dissolve_pad_get_preset (GstGLDissolvePad *pad);
/* A copy of why the last `preset` could not be loaded, or NULL. */
GError *gst_gl_dissolve_pad_get_preset_error (GstGLDissolvePad *pad);

G_END_DECLS
