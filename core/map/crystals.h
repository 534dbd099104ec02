/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The crystals pattern, which simulates growing frost. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Needles are finer than anything in the other patterns. */
#define DISSOLVE_CRYSTAL_TEXELS_PER_UNIT 1440

/* Fills `times` with the moment at which frost reaches each texel. */
void dissolve_crystals_grow (
    guint seed, gdouble noise_scale, guint width, guint height, gfloat *times);

G_END_DECLS
