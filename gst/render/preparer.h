/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "renderer.h"

G_BEGIN_DECLS

/* Gets a live stream's renderer ready for a new look, on a thread of its own
 * and, on a GPU, a shared GL context. Call it from the renderer's thread. */
typedef struct _GstDissolvePreparer GstDissolvePreparer;

/* Waits until the renderer is ready for the request: a first frame has no older
 * look to fall back on. */
GstDissolvePreparer *gst_dissolve_preparer_new (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error);
/* Waits for the program in hand. */
void gst_dissolve_preparer_free (GstDissolvePreparer *preparer);

/* Call for each frame. If drawing the request would stall, this starts on what
 * it needs, and gives it the last look that was ready, which lasts until the
 * next call. It stays as it is if that look would stall as well. */
void gst_dissolve_preparer_choose_look (
    GstDissolvePreparer *preparer, GstDissolveRequest *request);

/* Gets ready for a request that may come, if there is nothing else to do. */
void gst_dissolve_preparer_foresee (
    GstDissolvePreparer *preparer, const GstDissolveRequest *request);

G_END_DECLS
