/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

/* Only a clip that is watched is known to have been split. */
void gst_dissolve_ges_watch_for_split (GESClip *clip);

/* GES copies a clip's effects to the piece that is split off, so that both
 * would burn in and out. If this new clip is such a piece, its gldissolve
 * effects and the first piece's are timed to burn when the whole did. */
void gst_dissolve_ges_mend_split (GESLayer *layer, GESClip *clip);

G_END_DECLS
