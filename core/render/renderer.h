/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/context.h"
#include "job/job.h"
#include "plan/caps.h"

G_BEGIN_DECLS

/* Draws jobs whose frames are textures, on the host's GL context. It restores
 * the GL state that it changes, except that it unbinds the image unit and the
 * storage buffers that its compute shaders use, and lifts the limit on compiler
 * threads. Call it from one thread at a time. */
typedef struct _DissolveRenderer DissolveRenderer;

/* Copies `context`. Its destroy() is called when the renderer is freed, or if
 * this fails. */
DissolveRenderer *dissolve_renderer_new (
    const DissolveContext *context, GError **error);
void dissolve_renderer_free (DissolveRenderer *renderer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveRenderer, dissolve_renderer_free)

/* The capabilities that the renderer detected. A test may change them before
 * the first job, to draw as another kind of GL would. */
DissolveGlCaps *dissolve_renderer_get_caps (DissolveRenderer *renderer);

gboolean dissolve_renderer_draw (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error);

/* Compiles and caches everything that the job needs at any amount, so that no
 * frame of its burn stalls. It reads no pixels. On a live stream only the first
 * call blocks, and later ones work in the background. */
gboolean dissolve_renderer_warm_up (
    DissolveRenderer *renderer, const DissolveJob *job, GError **error);

/* For a host that draws other things too, so that not even the first call may
 * block. Call it on every frame until the live job is due. It warms up in the
 * background, and returns whether that is done. It needs the context's
 * invoke() or create_shared(). */
gboolean dissolve_renderer_prepare (
    DissolveRenderer *renderer, const DissolveJob *job);

/* On a live stream: warms up for a job that may come, if there is time. */
void dissolve_renderer_prefetch (
    DissolveRenderer *renderer, const DissolveJob *job);

/* Why a job's fallback was drawn in place of its shader file, or NULL. Each
 * cause is given once. */
GError *dissolve_renderer_take_warning (DissolveRenderer *renderer);

gboolean dissolve_renderer_has_gpu (const DissolveRenderer *renderer);

/* Whether the renderer would draw the job with compute shaders. */
gboolean dissolve_renderer_uses_compute (
    const DissolveRenderer *renderer, const DissolveJob *job);

/* Whether a frame that has an alpha channel is known to be opaque. Only a
 * software renderer checks, as reading back would stall a GPU. */
gboolean dissolve_renderer_is_known_opaque (
    const DissolveRenderer *renderer, const DissolveFrame *frame);

G_END_DECLS
