/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/api.h"
#include "plan/caps.h"

G_BEGIN_DECLS

/* Finds out what the current context can do. The first call for a GPU times
 * both backends, which takes some tens of milliseconds. */
gboolean dissolve_gl_probe (
    const DissolveGl *gl, DissolveGlCaps *caps, GError **error);

G_END_DECLS
