/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

#include "params.h"

G_BEGIN_DECLS

/* The looks in presets.ini, numbered from 1 as the "look" property has them. */

#define GST_DISSOLVE_LOOK_CUSTOM 0

GType gst_dissolve_shipped_get_type (void);

const gchar *const *gst_dissolve_shipped_names (void);
const GstDissolveParams *gst_dissolve_shipped_params (gint look);
gchar *gst_dissolve_shipped_meta (const gchar *name, const gchar *tag);

/* These give GST_DISSOLVE_LOOK_CUSTOM if there is none. */
gint gst_dissolve_shipped_find (const gchar *name);
gint gst_dissolve_shipped_match (const GstDissolveParams *params);

G_END_DECLS
