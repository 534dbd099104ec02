/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/context.h"

G_BEGIN_DECLS

/* Makes a context that needs no display, with a thread of its own. Free it with
 * dissolve_context_clear(). */
gboolean dissolve_egl_context_init (
    DissolveContext *context, gboolean is_es, GError **error);

G_END_DECLS
