/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "job/simplify.h"
#include "styles/uniforms.h"
#include "video/resampling.h"

G_BEGIN_DECLS

void dissolve_uniforms_init (
    DissolveUniforms *uniforms, const DissolveJob *job);

/* For one plane of an input's stand-in. */
void dissolve_uniforms_set_resampling (DissolveUniforms *uniforms,
    const DissolveJob *job, const DissolveFrame *input,
    const DissolveResampleStep *step, guint plane, const guint source_size[2]);

void dissolve_color_to_floats (guint argb, gfloat rgba[4]);

G_END_DECLS
