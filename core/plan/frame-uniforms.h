/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Computes the uniforms: everything that is the same for all pixels of a frame.
 * It runs once per frame, in double precision. */

#pragma once

#include "job/simplify.h"
#include "styles/uniforms.h"
#include "video/resampling.h"

G_BEGIN_DECLS

void dissolve_uniforms_init (
    DissolveUniforms *uniforms, const DissolveJob *job);

/* Sets the uniforms that resample one plane of an input to its intermediate
 * texture. */
void dissolve_uniforms_set_resampling (DissolveUniforms *uniforms,
    const DissolveJob *job, const DissolveFrame *input,
    const DissolveResampleStep *step, guint plane, const guint source_size[2]);

void dissolve_color_to_floats (guint argb, gfloat rgba[4]);

G_END_DECLS
