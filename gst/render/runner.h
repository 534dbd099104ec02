/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "texture.h"

G_BEGIN_DECLS

/* Runs the current program over a texture, as a fragment or a compute shader.
 * Every call is for the GL thread. */
typedef struct _GstDissolveRunner GstDissolveRunner;

GstDissolveRunner *gst_dissolve_runner_new (GstGLContext *context);
void gst_dissolve_runner_free (GstDissolveRunner *runner);

/* Whether a backend setting comes to compute here, for an output format. */
gboolean gst_dissolve_runner_uses_compute (const GstDissolveRunner *runner,
    GstDissolveBackend backend, const GstVideoInfo *output);

gboolean gst_dissolve_runner_draw (GstDissolveRunner *runner,
    const GstDissolveTexture *target, GError **error);
void gst_dissolve_runner_dispatch (GstDissolveRunner *runner,
    GstDissolveState *state, const GstDissolveTexture *target);

G_END_DECLS
