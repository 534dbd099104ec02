/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* GstPreset for an element that has a GstDissolveControl. */
void gst_dissolve_preset_init (GstPresetInterface *iface);

G_END_DECLS
