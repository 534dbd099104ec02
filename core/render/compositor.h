/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "field.h"

G_BEGIN_DECLS

/* Draws simplified jobs on one GL context, and holds the programs and textures
 * for that. Call it from one thread at a time. Each call goes to the context's
 * thread once. */
typedef struct _DissolveCompositor DissolveCompositor;

/* The arguments must outlive the compositor. */
DissolveCompositor *dissolve_compositor_new (const DissolveContext *context,
    const DissolveGl *gl, const DissolveGlCaps *caps);
void dissolve_compositor_free (DissolveCompositor *compositor);

/* Compiles and uploads whatever is missing, and draws the frame. */
gboolean dissolve_compositor_draw (
    DissolveCompositor *compositor, const DissolveJob *job, GError **error);

/* Fails if the job's shader file cannot be drawn. Without `may_compile`, a file
 * that has not been compiled yet passes. */
gboolean dissolve_compositor_check_shader_file (DissolveCompositor *compositor,
    const DissolveJob *job, gboolean may_compile, GError **error);

/* The variants that the job may need at any amount, and that are not compiled
 * yet. */
GArray *dissolve_compositor_find_missing (
    const DissolveCompositor *compositor, const DissolveJob *job);
gboolean dissolve_compositor_has_field (
    const DissolveCompositor *compositor, const DissolveJob *job);

/* Starts to compile the missing variants, if the driver can compile several at
 * once. A warm-up or a frame then waits less for them. */
void dissolve_compositor_start_compiling (
    DissolveCompositor *compositor, const DissolveJob *job);

/* Draws the job's field, compiles these variants, and waits until GL is done.
 * It maps none of the job's frames. */
gboolean dissolve_compositor_warm_up_variants (DissolveCompositor *compositor,
    const DissolveJob *job, const DissolveVariant *variants, guint n_variants,
    GError **error);
/* The same, for all the missing variants. */
gboolean dissolve_compositor_warm_up (
    DissolveCompositor *compositor, const DissolveJob *job, GError **error);

/* These two take over what a compositor on a shared context has warmed up. */
void dissolve_compositor_take_programs (
    DissolveCompositor *compositor, DissolveCompositor *from);
/* Returns the compositor's old field. */
DissolveField *dissolve_compositor_swap_field (
    DissolveCompositor *compositor, DissolveField *field);

/* Frees the field and every other texture, and keeps the programs. */
void dissolve_compositor_drop_textures (DissolveCompositor *compositor);

G_END_DECLS
