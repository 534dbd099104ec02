/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <ges/ges.h>

G_BEGIN_DECLS

#define GST_DISSOLVE_GES_API GST_API_EXPORT

/**
 * GST_DISSOLVE_GES_META:
 *
 * The name under which a transition clip's metadata holds its burn, and a
 * timeline's holds the burn for new overlaps. #GESMetaContainer::notify-meta
 * tells of each change.
 */
#define GST_DISSOLVE_GES_META "gst-dissolve-burn"

GST_DISSOLVE_GES_API
gboolean gst_dissolve_ges_init (void);

GST_DISSOLVE_GES_API
void gst_dissolve_ges_adopt (GESTimeline *timeline);

GST_DISSOLVE_GES_API
GESClip *gst_dissolve_ges_burn (
    GESTransitionClip *transition, const gchar *look);

GST_DISSOLVE_GES_API
GESClip *gst_dissolve_ges_unburn (GESTransitionClip *transition);

GST_DISSOLVE_GES_API
gboolean gst_dissolve_ges_burn_all (GESTimeline *timeline, const gchar *look);

GST_DISSOLVE_GES_API
void gst_dissolve_ges_unburn_all (GESTimeline *timeline);

GST_DISSOLVE_GES_API
gchar *gst_dissolve_ges_get_settings (GESTransitionClip *transition);

GST_DISSOLVE_GES_API
GESClip *gst_dissolve_ges_set_settings (
    GESTransitionClip *transition, const gchar *settings);

/* For an editor's panel. */

GST_DISSOLVE_GES_API
GVariant *gst_dissolve_ges_describe_looks (void);

GST_DISSOLVE_GES_API
gboolean gst_dissolve_ges_check_presets (GError **error);

GST_DISSOLVE_GES_API
gchar *gst_dissolve_ges_find_look (
    GstElement *dissolve, const gchar *hint, gboolean *is_modified);

GST_DISSOLVE_GES_API
gboolean gst_dissolve_ges_pick_look (
    GstElement *dissolve, const gchar *name, const gchar *hint);

GST_DISSOLVE_GES_API
gboolean gst_dissolve_ges_save_look (
    GstElement *dissolve, const gchar *name, gboolean replace, GError **error);

GST_DISSOLVE_GES_API
GVariant *gst_dissolve_ges_describe_settings (gboolean is_transition);

GST_DISSOLVE_GES_API
gchar **gst_dissolve_ges_list_applicable (GstElement *dissolve);

GST_DISSOLVE_GES_API
gchar *gst_dissolve_ges_normalize_points (const gchar *text, GError **error);

GST_DISSOLVE_GES_API
gchar *gst_dissolve_ges_describe_uniforms (
    const gchar *shader, const gchar *uniforms, GError **error);

G_END_DECLS
