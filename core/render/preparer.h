/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "compositor.h"

G_BEGIN_DECLS

/* Gets a live stream's renderer ready for a new look, on a thread of its own
 * and, on a GPU, a shared GL context. Call it from the renderer's thread. */
typedef struct _DissolvePreparer DissolvePreparer;

/* Waits until the compositor is ready for the job, as a first frame has no
 * older look to fall back on. `context` is the one to prepare on, and must have
 * an invoke(). It and `caps` must outlive the preparer. */
DissolvePreparer *dissolve_preparer_new (DissolveCompositor *compositor,
    const DissolveContext *context, const DissolveGlCaps *caps,
    const DissolveJob *job, GError **error);
/* Waits for the program in hand. */
void dissolve_preparer_free (DissolvePreparer *preparer);

/* Call for each frame. If drawing the request would stall, this starts on what
 * it needs, and gives it the last look that was ready, which lasts until the
 * next call. It stays as it is if that look would stall as well. */
void dissolve_preparer_choose_look (
    DissolvePreparer *preparer, DissolveJob *job);

/* Gets ready for a request that may come, if there is nothing else to do. */
void dissolve_preparer_prefetch (
    DissolvePreparer *preparer, const DissolveJob *job);

G_END_DECLS
