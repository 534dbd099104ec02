/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The gldissolvetransition element, which burns one video into another. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

#define GST_TYPE_GL_DISSOLVE_TRANSITION (gst_gl_dissolve_transition_get_type ())
G_DECLARE_FINAL_TYPE (GstGLDissolveTransition, gst_gl_dissolve_transition, GST,
    GL_DISSOLVE_TRANSITION, GstElement)

GST_ELEMENT_REGISTER_DECLARE (gldissolvetransition);

G_END_DECLS
