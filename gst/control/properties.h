/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The core's settings, as GObject properties. */

#pragma once

#include <gst/gst.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* The first value of the "look" property. The shipped looks follow it. */
#define GST_DISSOLVE_LOOK_CUSTOM 0

#define GST_DISSOLVE_DEFAULT_ANIMATE_DURATION 1

/* Installs "look", "look-location", a property for each setting, and those that
 * animate the amount. Their ids start at first_id. */
void gst_dissolve_properties_install (
    GObjectClass *klass, guint first_id, gboolean is_filter);

/* NULL for a property that is not a setting. */
const DissolveSetting *gst_dissolve_property_get_setting (GParamSpec *pspec);

/* Malformed text is an error, and changes nothing. */
gboolean gst_dissolve_setting_set_value (const DissolveSetting *setting,
    DissolveLook *look, const GValue *value, GError **error);
void gst_dissolve_setting_get_value (
    const DissolveSetting *setting, const DissolveLook *look, GValue *value);

G_END_DECLS
