/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>
#include <gst/controller/controller.h>

G_BEGIN_DECLS

/* A borrowed reference. NULL for no binding, or one of a kind that GES does not
 * save. */
GstTimedValueControlSource *gst_dissolve_ges_keyframes_of (
    GstControlBinding *binding);

void gst_dissolve_ges_remove_keyframes (GESTrackElement *transition);
/* Moves each to the same share of the transition's new length. */
void gst_dissolve_ges_stretch_keyframes (
    GESTrackElement *transition, GstClockTime from, GstClockTime to);

G_END_DECLS
