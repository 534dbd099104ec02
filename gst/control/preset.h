/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* GstPreset for an element that has a GstDissolveControl. */
void gst_dissolve_preset_init (GstPresetInterface *iface);

/* Whether the name is of a preset that a user saved. */
gboolean gst_dissolve_preset_is_saved (GstPreset *preset, const gchar *name);

G_END_DECLS
