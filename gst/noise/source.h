/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pattern.h"

G_BEGIN_DECLS

/* Supplies one element's map: the file at its location, or else a built-in
 * pattern. While it is started, files are decoded on a thread of its own. */
typedef struct _GstDissolveSource GstDissolveSource;

/* Called on that thread when a new location is bad. The old map stays. */
typedef void (*GstDissolveSourceWarn) (const GError *error, gpointer user_data);

GstDissolveSource *gst_dissolve_source_new (
    GstDissolveSourceWarn warn, gpointer user_data);
void gst_dissolve_source_free (GstDissolveSource *source);

/* Callable from any thread; none of them waits for a file. */
void gst_dissolve_source_set_location (
    GstDissolveSource *source, const gchar *location);
gchar *gst_dissolve_source_dup_location (GstDissolveSource *source);
/* Lets a file be equalized as it is decoded, rather than on first use. */
void gst_dissolve_source_expect_equalize (
    GstDissolveSource *source, gboolean equalize);

/* Loads the file, if there is one, before it returns. */
gboolean gst_dissolve_source_start (GstDissolveSource *source, GError **error);
void gst_dissolve_source_stop (GstDissolveSource *source);

/* Blocks until the location last set has been loaded, or has failed. */
void gst_dissolve_source_wait (GstDissolveSource *source);

/* For one thread at a time. Gives the same image until something changes. */
GstDissolveImage *gst_dissolve_source_get (GstDissolveSource *source,
    const GstDissolveRecipe *recipe, gboolean equalize, gboolean *is_file,
    GError **error);

G_END_DECLS
