/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

/* A bin with the pads of a GES transition, `sinka`, `sinkb` and `src`, that
 * burns. It follows that transition's length, layer and track. It is floating,
 * or NULL if an element is not installed. */
GstBin *gst_dissolve_ges_burner_new (
    GESTrackElement *transition, GError **error);

/* Its gldissolvetransition, as a borrowed reference. */
GstElement *gst_dissolve_ges_burner_get_dissolve (GstBin *burner);

G_END_DECLS
