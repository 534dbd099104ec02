/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/context.h"

G_BEGIN_DECLS

/* Creates a headless EGL context that runs on its own thread. Free it with
 * dissolve_context_clear(). */
gboolean dissolve_egl_context_init (
    DissolveContext *context, gboolean is_es, GError **error);

/* For a host that has an EGL context of its own. The first function is
 * eglGetProcAddress(). The second creates a desktop GL context like the one
 * above, which shares objects with the calling thread's. */
gpointer dissolve_egl_get_proc_address (gpointer unused, const gchar *name);
gboolean dissolve_egl_context_init_shared (
    DissolveContext *context, GError **error);

G_END_DECLS
