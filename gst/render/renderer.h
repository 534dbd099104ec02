/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "field.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_GL_APIS \
  (GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2)

/* Turns requests into frames on one GL context. Call it from one thread at a
 * time; it moves to the GL thread by itself, once for each call. */
typedef struct _GstDissolveRenderer GstDissolveRenderer;

GstDissolveRenderer *gst_dissolve_renderer_new (
    GstGLContext *context, GstDissolveTraits traits);
void gst_dissolve_renderer_free (GstDissolveRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveRenderer, gst_dissolve_renderer_free)

GstGLContext *gst_dissolve_renderer_get_context (
    const GstDissolveRenderer *renderer);
const GstDissolveTraits *gst_dissolve_renderer_get_traits (
    const GstDissolveRenderer *renderer);

/* Waits on the inputs' sync meta, draws, and sets the output's. It compiles and
 * uploads whatever is missing. */
gboolean gst_dissolve_renderer_draw (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error);

/* The variants that the request may need, at any amount, and that it lacks. */
GArray *gst_dissolve_renderer_find_missing (
    const GstDissolveRenderer *renderer, const GstDissolveRequest *request);
gboolean gst_dissolve_renderer_has_field (
    const GstDissolveRenderer *renderer, const GstDissolveRequest *request);

/* Gets the request's field and these variants ready, and waits until they are.
 * It reads none of the request's buffers. */
gboolean gst_dissolve_renderer_rehearse (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, const GstDissolveVariant *variants,
    guint n_variants, GError **error);

/* The same, for all that it lacks. */
gboolean gst_dissolve_renderer_get_ready (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error);

/* These take what a renderer on a shared context has rehearsed. */
void gst_dissolve_renderer_take_programs (
    GstDissolveRenderer *renderer, GstDissolveRenderer *from);
/* Gives back the field that it had. */
GstDissolveField *gst_dissolve_renderer_swap_field (
    GstDissolveRenderer *renderer, GstDissolveField *field);

/* Frees the field and every other texture, and keeps the programs. */
void gst_dissolve_renderer_drop_textures (GstDissolveRenderer *renderer);

G_END_DECLS
