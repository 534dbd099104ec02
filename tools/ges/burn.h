/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Keeps a transition clip's picture and its metadata in step, both ways.
 *
 * The clip stays GES's own. A subclass would have its name saved in the
 * project, and GES refuses a whole project that names a type that it does not
 * know. */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

/* The metadata of a clip that was turned back, which its timeline's burn for
 * new overlaps must leave alone. */
#define GST_DISSOLVE_GES_NO_BURN ""

/* From now on the clip burns as its metadata says. It may be called again. */
void gst_dissolve_ges_watch_transition (GESTransitionClip *clip);

/* A borrowed reference, or NULL. */
GESTrackElement *gst_dissolve_ges_video_transition_of (GESTransitionClip *clip);
gboolean gst_dissolve_ges_is_burning (GESTransitionClip *clip);

G_END_DECLS
