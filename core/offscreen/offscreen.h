/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "render/renderer.h"

G_BEGIN_DECLS

/* Draws jobs whose frames are in memory, for a host that has no GL context. It
 * owns a headless context and that context's thread. Any number of threads may
 * call it, as calls are serialized. */
typedef struct _DissolveOffscreen DissolveOffscreen;

/* Uses desktop OpenGL if that is available, and otherwise OpenGL ES. */
DissolveOffscreen *dissolve_offscreen_new (GError **error);
DissolveOffscreen *dissolve_offscreen_new_with_api (
    gboolean is_es, GError **error);
void dissolve_offscreen_free (DissolveOffscreen *offscreen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveOffscreen, dissolve_offscreen_free)

/* Set `data` and `stride` in each plane of each frame. The output is complete
 * when this returns. */
gboolean dissolve_offscreen_draw (
    DissolveOffscreen *offscreen, const DissolveJob *job, GError **error);

/* As dissolve_renderer_warm_up() and dissolve_renderer_get_caps(). */
gboolean dissolve_offscreen_warm_up (
    DissolveOffscreen *offscreen, const DissolveJob *job, GError **error);
DissolveGlCaps *dissolve_offscreen_get_caps (DissolveOffscreen *offscreen);

G_END_DECLS
