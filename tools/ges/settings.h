/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A burn's settings as text, which projects store: the properties of its
 * gldissolvetransition that are not at their defaults, and their keyframes. */

#pragma once

#include <ges/ges.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* Whether it is the user's to set. The overlap sets the timing. */
gboolean gst_dissolve_ges_is_stored (const DissolveSetting *setting);
/* The properties of those settings, and `look`. */
GPtrArray *gst_dissolve_ges_list_properties (GstElement *dissolve);

/* Where the transition looks for saved looks. */
DissolvePresets gst_dissolve_ges_presets (void);
/* From either element. A setting that it lacks has its default. */
void gst_dissolve_ges_read_look (GstElement *dissolve, DissolveLook *look);

/* For a panel's dictionary. The text may be NULL, or hold any bytes. */
void gst_dissolve_ges_insert_string (
    GVariantDict *dict, const gchar *key, const gchar *text);

gchar *gst_dissolve_ges_settings_write (GstElement *dissolve);
/* Of a shipped or saved look, or of the default one for NULL. */
gchar *gst_dissolve_ges_settings_of_look (const gchar *name, GError **error);

GVariant *gst_dissolve_ges_settings_parse (const gchar *text, GError **error);
/* The transition has the element's properties as its child properties. */
void gst_dissolve_ges_settings_apply (
    GVariant *settings, GstElement *dissolve, GESTrackElement *transition);

G_END_DECLS
