/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* The field is the texture that says in which order the pixels burn. This
 * object caches it, with everything else that does not depend on the amount or
 * the time: the map, the style's static passes, and the ranges that tiles are
 * sorted by. It may move to any context that shares with its own. */
typedef struct _DissolveField DissolveField;

DissolveField *dissolve_field_new (void);
/* Call this on the GL thread. */
void dissolve_field_free (DissolveField *field, const DissolveGl *gl);

gboolean dissolve_field_has_map (
    const DissolveField *field, const DissolveJob *job);
/* Whether the field suits the job, apart from the settings that keyframes may
 * change on every frame: the sweep, the map's position, and a fractal's scale
 * within one step. */
gboolean dissolve_field_is_ready (const DissolveField *field,
    const DissolveJob *job, const DissolvePlan *plan);

/* Redraws what is out of date, and binds the field in `ctx`. It takes over
 * `map`, which is empty if the field already has the job's map. The inputs that
 * the field reads must be bound in `ctx`. */
gboolean dissolve_field_update (
    DissolveField *field, DissolvePassContext *ctx, DissolveMap *map);

/* The peak pass is drawn only where it is read. This draws what it lacks for
 * the tiles of kind DISSOLVE_TILE_BURN, or for the whole frame if `tiles` is
 * NULL. Call it after an update. */
gboolean dissolve_field_draw_peak (
    DissolveField *field, DissolvePassContext *ctx, const DissolveMask *tiles);

/* Valid after an update with a render plan that culls. */
const DissolveRanges *dissolve_field_get_ranges (const DissolveField *field);
const DissolveRanges *dissolve_field_get_source_ranges (
    const DissolveField *field);

G_END_DECLS
