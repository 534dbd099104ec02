/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

/* A second way through the bin of a GESVideoTransition. */
#define GST_TYPE_DISSOLVE_GES_BRANCH (gst_dissolve_ges_branch_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolveGESBranch, gst_dissolve_ges_branch, GST,
    DISSOLVE_GES_BRANCH, GstBin)

/* The content has the same pads as that bin. The transition owns the result. */
GstDissolveGESBranch *gst_dissolve_ges_branch_add (
    GESTrackElement *transition, GstBin *content);

/* If the transition is on screen, this takes effect with the next commit. */
void gst_dissolve_ges_branch_set_wanted (
    GstDissolveGESBranch *self, gboolean is_wanted);

G_END_DECLS
