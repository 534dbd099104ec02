/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The gldissolve element: a filter that burns one video away, or in. */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

#define GST_TYPE_GL_DISSOLVE (gst_gl_dissolve_get_type ())
G_DECLARE_FINAL_TYPE (
    GstGLDissolve, gst_gl_dissolve, GST, GL_DISSOLVE, GstGLFilter)

GST_ELEMENT_REGISTER_DECLARE (gldissolve);

G_END_DECLS
