/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "noise/loader.h"
#include "params.h"

G_BEGIN_DECLS

/* A preset that is loaded but not applied, so that some frames can be drawn
 * with it while the element's properties stay as they are. */
typedef struct _GstDissolveLook GstDissolveLook;

/* Reads the preset, as elements of that type see it, and its map. */
GstDissolveLook *gst_dissolve_look_load (
    GType element_type, const gchar *name, GError **error);
GstDissolveLook *gst_dissolve_look_ref (GstDissolveLook *look);
void gst_dissolve_look_unref (GstDissolveLook *look);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveLook, gst_dissolve_look_unref)

/* Returns where its map comes from, or NULL if that is left to the element. */
GstDissolveMapLoader *gst_dissolve_look_apply (
    const GstDissolveLook *look, GstDissolveParams *params);

G_END_DECLS
