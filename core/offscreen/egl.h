/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/context.h"

G_BEGIN_DECLS

/* Creates a headless EGL context that runs on its own thread. Free it with
 * dissolve_context_clear(). */
gboolean dissolve_egl_context_init (
    DissolveContext *context, gboolean is_es, GError **error);

G_END_DECLS
