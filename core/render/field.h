/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* All that does not depend on the amount or the time: the map, the field, the
 * style's still passes, and the ranges that tiles are sorted by. It may move to
 * any context that shares with its own. */
typedef struct _DissolveField DissolveField;

DissolveField *dissolve_field_new (void);
/* For the GL thread. */
void dissolve_field_free (DissolveField *field, const DissolveGl *gl);

gboolean dissolve_field_has_map (
    const DissolveField *field, const DissolveJob *job);
/* Whether it differs from the request in no more than keyframes may change on
 * every frame: the sweep, and where the map lies. */
gboolean dissolve_field_is_ready (const DissolveField *field,
    const DissolveJob *job, const DissolvePlan *plan);

/* Redraws what is stale, and lets the canvas read it. `map` is NULL if it has
 * the request's map. The canvas can read the inputs that the field does. */
gboolean dissolve_field_update (DissolveField *field, DissolvePassContext *ctx,
    const DissolveGrayImage *map);

/* After an update with a method that culls. */
const DissolveRanges *dissolve_field_get_ranges (const DissolveField *field);
const DissolveRanges *dissolve_field_get_source_ranges (
    const DissolveField *field);

G_END_DECLS
