/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* Wraps a GstGLContext for the core. The result holds a reference. */
DissolveContext gst_dissolve_context_wrap (GstGLContext *context);

G_END_DECLS
