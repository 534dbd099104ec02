/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "artwork.h"

G_BEGIN_DECLS

/* Holds the map file at one location. While it is started, files are decoded on
 * a thread of its own. */
typedef struct _GstDissolveMapLoader GstDissolveMapLoader;

/* Called on that thread when a new location is bad. The old map stays. */
typedef void (*GstDissolveMapLoaderWarn) (
    const GError *error, gpointer user_data);

GstDissolveMapLoader *gst_dissolve_map_loader_new (
    GstDissolveMapLoaderWarn warn, gpointer user_data);
void gst_dissolve_map_loader_free (GstDissolveMapLoader *loader);

/* Callable from any thread; none of them waits for a file. */
void gst_dissolve_map_loader_set_location (
    GstDissolveMapLoader *loader, const gchar *location);
gchar *gst_dissolve_map_loader_dup_location (GstDissolveMapLoader *loader);

/* Loads the file, if there is one, before it returns. */
gboolean gst_dissolve_map_loader_start (
    GstDissolveMapLoader *loader, GError **error);
/* The same, but any file that cannot be read, now or later, is a warning and
 * leaves no map. */
void gst_dissolve_map_loader_start_lenient (GstDissolveMapLoader *loader);
void gst_dissolve_map_loader_stop (GstDissolveMapLoader *loader);

/* Blocks until the location last set has been loaded, or has failed. */
void gst_dissolve_map_loader_wait (GstDissolveMapLoader *loader);

/* A reference to the last good file, or NULL if there is none. */
GstDissolveArtwork *gst_dissolve_map_loader_get (GstDissolveMapLoader *loader);

G_END_DECLS
