/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "compositor.h"

G_BEGIN_DECLS

/* Prepares a live stream's next look in the background, so that no frame waits
 * for it. It uses its own thread and, on a GPU, a shared GL context. Call it
 * from the renderer's thread. */
typedef struct _DissolvePreparer DissolvePreparer;

/* `context` is the one to prepare on, and must have an invoke(). It and `caps`
 * must outlive the preparer. */
DissolvePreparer *dissolve_preparer_new (DissolveCompositor *compositor,
    const DissolveContext *context, const DissolveGlCaps *caps,
    const DissolveJob *job, GError **error);
/* Waits for the program that is being compiled. */
void dissolve_preparer_free (DissolvePreparer *preparer);

/* Waits until the compositor is ready for a first frame, which has no older
 * look to fall back on. */
gboolean dissolve_preparer_warm_up (
    DissolvePreparer *preparer, const DissolveJob *job, GError **error);

/* Call this for each frame. If drawing the job would stall, this starts to
 * prepare its look, and gives the job the last look that was ready. That look
 * is valid until the next call. The job is left alone if the old look would
 * stall too. Returns whether the job's own look is ready. */
gboolean dissolve_preparer_choose_look (
    DissolvePreparer *preparer, DissolveJob *job);

/* Prepares for a job that may come, if the worker is idle. */
void dissolve_preparer_prefetch (
    DissolvePreparer *preparer, const DissolveJob *job);

G_END_DECLS
