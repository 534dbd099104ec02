/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "loader.h"

#include "image/file.h"

struct _DissolveMapLoader
{
  DissolveMapLoaderWarn warn;
  gpointer user_data;

  GMutex lock;
  GCond loaded;
  GThreadPool *pool; /* NULL while stopped */
  gboolean is_lenient;
  gchar *location;
  guint requested; /* counts the locations set */
  guint answered; /* the request that has been dealt with */
  DissolveImage *file;
};

static gboolean
names_a_file (const gchar *location)
{
  return location && *location;
}

/* Answers the newest request, and drops the result if it is overtaken. */
static gboolean
load_newest (DissolveMapLoader *loader, GError **error)
{
  g_mutex_lock (&loader->lock);
  g_autofree gchar *location = g_strdup (loader->location);
  const guint request = loader->requested;
  const gboolean is_answered = loader->answered == request;
  g_mutex_unlock (&loader->lock);

  if (is_answered)
    return TRUE;

  g_autoptr (DissolveImage) map =
      names_a_file (location) ? dissolve_image_load (location, error) : NULL;
  const gboolean ok = map || !names_a_file (location);

  g_mutex_lock (&loader->lock);
  if (request == loader->requested) {
    if (ok || loader->is_lenient) {
      DissolveImage *old = loader->file;
      loader->file = map;
      map = old;
    }
    loader->answered = request;
    g_cond_broadcast (&loader->loaded);
  }
  g_mutex_unlock (&loader->lock);
  return ok;
}

static void
load_or_warn (gpointer data, gpointer unused)
{
  DissolveMapLoader *loader = data;
  g_autoptr (GError) error = NULL;

  if (!load_newest (loader, &error))
    loader->warn (error, loader->user_data);
}

DissolveMapLoader *
dissolve_map_loader_new (DissolveMapLoaderWarn warn, gpointer user_data)
{
  DissolveMapLoader *loader = g_new0 (DissolveMapLoader, 1);

  loader->warn = warn;
  loader->user_data = user_data;
  g_mutex_init (&loader->lock);
  g_cond_init (&loader->loaded);
  return loader;
}

void
dissolve_map_loader_free (DissolveMapLoader *loader)
{
  dissolve_map_loader_stop (loader);
  g_free (loader->location);
  g_cond_clear (&loader->loaded);
  g_mutex_clear (&loader->lock);
  g_free (loader);
}

void
dissolve_map_loader_set_location (
    DissolveMapLoader *loader, const gchar *location)
{
  g_mutex_lock (&loader->lock);
  g_free (loader->location);
  loader->location = g_strdup (location);
  loader->requested++;

  if (!names_a_file (location)) {
    g_clear_pointer (&loader->file, dissolve_image_unref);
    loader->answered = loader->requested;
    g_cond_broadcast (&loader->loaded);
  } else if (loader->pool) {
    g_thread_pool_push (loader->pool, loader, NULL);
  }
  g_mutex_unlock (&loader->lock);
}

gchar *
dissolve_map_loader_dup_location (DissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  gchar *location = g_strdup (loader->location);
  g_mutex_unlock (&loader->lock);
  return location;
}

static void
start_thread (DissolveMapLoader *loader, gboolean is_lenient)
{
  g_mutex_lock (&loader->lock);
  loader->requested++;
  loader->is_lenient = is_lenient;
  loader->pool = g_thread_pool_new (load_or_warn, NULL, 1, FALSE, NULL);
  g_mutex_unlock (&loader->lock);
}

gboolean
dissolve_map_loader_start (DissolveMapLoader *loader, GError **error)
{
  start_thread (loader, FALSE);
  if (load_newest (loader, error))
    return TRUE;
  dissolve_map_loader_stop (loader);
  return FALSE;
}

void
dissolve_map_loader_start_lenient (DissolveMapLoader *loader)
{
  start_thread (loader, TRUE);
  load_or_warn (loader, NULL);
}

void
dissolve_map_loader_stop (DissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  GThreadPool *pool = g_steal_pointer (&loader->pool);
  loader->answered = ++loader->requested;
  g_clear_pointer (&loader->file, dissolve_image_unref);
  g_cond_broadcast (&loader->loaded);
  g_mutex_unlock (&loader->lock);

  if (pool)
    g_thread_pool_free (pool, TRUE, TRUE);
}

void
dissolve_map_loader_wait (DissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  while (loader->pool && loader->answered != loader->requested)
    g_cond_wait (&loader->loaded, &loader->lock);
  g_mutex_unlock (&loader->lock);
}

DissolveImage *
dissolve_map_loader_get (DissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  DissolveImage *file = loader->file ? dissolve_image_ref (loader->file) : NULL;
  g_mutex_unlock (&loader->lock);
  return file;
}
