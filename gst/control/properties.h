/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

#include "params.h"

G_BEGIN_DECLS

typedef enum
{
  /* Set by every shipped preset, and kept in those that users save. */
  GST_DISSOLVE_ROLE_LOOK,
  /* The user's own map and backdrop: only kept in presets that users save. */
  GST_DISSOLVE_ROLE_MATERIAL,
  /* No business of any preset. */
  GST_DISSOLVE_ROLE_OPERATION,
} GstDissolveRole;

/* Installs the properties that both elements have, with ids from first_id. */
void gst_dissolve_properties_install (GObjectClass *klass, guint first_id);

/* GST_DISSOLVE_ROLE_OPERATION for any property that is not one of those. */
GstDissolveRole gst_dissolve_property_role (GParamSpec *pspec);

void gst_dissolve_params_init (GstDissolveParams *params);

/* For any of those properties but noise-location. */
void gst_dissolve_params_set (
    GstDissolveParams *params, GParamSpec *pspec, const GValue *value);
void gst_dissolve_params_get (
    const GstDissolveParams *params, GParamSpec *pspec, GValue *value);

G_END_DECLS
