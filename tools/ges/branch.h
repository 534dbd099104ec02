/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

/* A second way through the bin of a GESVideoTransition, which burns. */
#define GST_TYPE_DISSOLVE_GES_BRANCH (gst_dissolve_ges_branch_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolveGESBranch, gst_dissolve_ges_branch, GST,
    DISSOLVE_GES_BRANCH, GstBin)

/* The transition owns the result. NULL if an element is not installed. */
GstDissolveGESBranch *gst_dissolve_ges_branch_add (
    GESTrackElement *transition, GError **error);

/* Its gldissolvetransition, as a borrowed reference. */
GstElement *gst_dissolve_ges_branch_get_dissolve (GstDissolveGESBranch *self);

/* If the transition is on screen, this takes effect with the next commit. */
void gst_dissolve_ges_branch_set_wanted (
    GstDissolveGESBranch *self, gboolean is_wanted);

G_END_DECLS
