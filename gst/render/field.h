/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "canvas.h"

G_BEGIN_DECLS

/* All that does not depend on the amount or the time: the map, the field, the
 * style's still passes, and the ranges that tiles are sorted by. It may move to
 * any context that shares with its own. */
typedef struct _GstDissolveField GstDissolveField;

GstDissolveField *gst_dissolve_field_new (void);
/* For the GL thread. */
void gst_dissolve_field_free (GstDissolveField *field, GstGLContext *context);

gboolean gst_dissolve_field_has_map (
    const GstDissolveField *field, const GstDissolveMapSpec *map);
/* Whether it differs from the request in no more than keyframes may change on
 * every frame: the sweep, and where the map lies. */
gboolean gst_dissolve_field_is_ready (const GstDissolveField *field,
    const GstDissolveRequest *request, const GstDissolveMethod *method);

/* Redraws what is stale, and lets the canvas read it. `map` is NULL if it has
 * the request's map. The canvas can read the inputs that the field does. */
gboolean gst_dissolve_field_update (GstDissolveField *field,
    GstDissolveCanvas *canvas, const GstDissolveImage *map);

/* After an update with a method that culls. */
const GstDissolveRanges *gst_dissolve_field_get_ranges (
    const GstDissolveField *field);
const GstDissolveRanges *gst_dissolve_field_get_source_ranges (
    const GstDissolveField *field);

G_END_DECLS
