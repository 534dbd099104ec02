/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/image.h"

G_BEGIN_DECLS

/* Loads and holds the map file that noise-location names. Between start() and
 * stop(), it decodes files on its own thread. */
typedef struct _DissolveMapLoader DissolveMapLoader;

/* Called on the loader's thread when a new file cannot be loaded. The old map
 * stays, unless the loader is lenient. */
typedef void (*DissolveMapLoaderWarn) (const GError *error, gpointer user_data);

DissolveMapLoader *dissolve_map_loader_new (
    DissolveMapLoaderWarn warn, gpointer user_data);
void dissolve_map_loader_free (DissolveMapLoader *loader);

/* Callable from any thread; none of them waits for a file. */
void dissolve_map_loader_set_location (
    DissolveMapLoader *loader, const gchar *location);
gchar *dissolve_map_loader_dup_location (DissolveMapLoader *loader);

/* Loads the file, if there is one, before it returns. */
gboolean dissolve_map_loader_start (DissolveMapLoader *loader, GError **error);
/* Like start(), but a file that cannot be read, now or later, gives a warning
 * and leaves no map. */
void dissolve_map_loader_start_lenient (DissolveMapLoader *loader);
void dissolve_map_loader_stop (DissolveMapLoader *loader);

/* Blocks until the location last set has been loaded, or has failed. */
void dissolve_map_loader_wait (DissolveMapLoader *loader);

/* A reference to the last good file, or NULL if there is none. */
DissolveImage *dissolve_map_loader_get (DissolveMapLoader *loader);

G_END_DECLS
