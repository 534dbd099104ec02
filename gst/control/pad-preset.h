/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* A preset that is loaded but not applied, so that some frames can be drawn
 * with it while the element's properties stay as they are. */
typedef struct _GstDissolvePadPreset GstDissolvePadPreset;

/* Loads the preset from the element's preset files, along with its map file and
 * its shader file. */
GstDissolvePadPreset *gst_dissolve_pad_preset_load (
    GstElement *element, const gchar *name, GError **error);
GstDissolvePadPreset *gst_dissolve_pad_preset_ref (
    GstDissolvePadPreset *preset);
void gst_dissolve_pad_preset_unref (GstDissolvePadPreset *preset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (
    GstDissolvePadPreset, gst_dissolve_pad_preset_unref)

/* Copies the preset's settings into `look`. */
void gst_dissolve_pad_preset_apply (
    const GstDissolvePadPreset *preset, DissolveLook *look);

/* Returns FALSE if the element's map file still applies. Otherwise it sets
 * `map_file` to the preset's own, which may be NULL. */
gboolean gst_dissolve_pad_preset_get_map_file (
    const GstDissolvePadPreset *preset, DissolveImage **map_file);
DissolveShaderFile *gst_dissolve_pad_preset_get_shader_file (
    const GstDissolvePadPreset *preset);

G_END_DECLS
