/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

#include "params.h"

G_BEGIN_DECLS

typedef enum
{
  /* Set by every shipped preset, and kept in those that users save. */
  GST_DISSOLVE_ROLE_LOOK,
  /* The user's own map, backdrop, blending and fit: only kept in presets that
   * users save. */
  GST_DISSOLVE_ROLE_MATERIAL,
  /* No business of any preset. */
  GST_DISSOLVE_ROLE_OPERATION,
} GstDissolveRole;

/* In seconds. Pitivi draws a slider for a range that ends below 5000. */
#define GST_DISSOLVE_LONGEST_SPAN 4999

/* Installs the properties that GstDissolveParams holds, with ids from first_id.
 */
void gst_dissolve_properties_install (
    GObjectClass *klass, guint first_id, gboolean is_filter);

/* GST_DISSOLVE_ROLE_OPERATION for any property that is not one of those. */
GstDissolveRole gst_dissolve_property_role (GParamSpec *pspec);

/* One bit for each of those properties. */
typedef guint64 GstDissolvePropertySet;

GstDissolvePropertySet gst_dissolve_property_set_of (GParamSpec *pspec);
/* Those whose role is GST_DISSOLVE_ROLE_LOOK. */
GstDissolvePropertySet gst_dissolve_property_set_of_look (void);
/* Those that the first saved presets lack. */
GstDissolvePropertySet gst_dissolve_property_set_of_late (void);

void gst_dissolve_params_init (GstDissolveParams *params);
void gst_dissolve_params_copy (GstDissolveParams *params,
    const GstDissolveParams *from, GstDissolvePropertySet which);
gboolean gst_dissolve_params_look_alike (
    const GstDissolveParams *a, const GstDissolveParams *b);
/* FALSE unless that is a look property, and the text is a value that it takes.
 */
gboolean gst_dissolve_params_parse_look (
    GstDissolveParams *params, const gchar *name, const gchar *text);

/* Where GstDissolveParams holds the number or colour of that name, or -1. */
gssize gst_dissolve_params_find (const gchar *name, gboolean *is_color);

/* For any of those properties but noise-location. Malformed text is an error,
 * and changes nothing. */
gboolean gst_dissolve_params_set (GstDissolveParams *params, GParamSpec *pspec,
    const GValue *value, GError **error);
void gst_dissolve_params_get (
    const GstDissolveParams *params, GParamSpec *pspec, GValue *value);

G_END_DECLS
