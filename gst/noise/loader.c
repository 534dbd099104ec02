/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "loader.h"

#include "file.h"

typedef struct
{
  GstDissolveImage *plain;
  GstDissolveImage *equalized; /* NULL until wanted */
} FileMap;

struct _GstDissolveMapLoader
{
  GstDissolveMapLoaderWarn warn;
  gpointer user_data;

  GMutex lock;
  GCond loaded;
  GThreadPool *pool; /* NULL while stopped */
  gchar *location;
  gboolean equalize;
  guint requested; /* counts the locations set */
  guint answered; /* the request that has been dealt with */
  FileMap file;

  /* Only the caller of _get() touches these. */
  GstDissolveRecipe recipe;
  GstDissolveImage *pattern;
};

static void
file_map_clear (FileMap *map)
{
  g_clear_pointer (&map->plain, gst_dissolve_image_unref);
  g_clear_pointer (&map->equalized, gst_dissolve_image_unref);
}

static gboolean
names_a_file (const gchar *location)
{
  return location && *location;
}

/* Answers the newest request, and drops the result if it is overtaken. */
static gboolean
load_newest (GstDissolveMapLoader *loader, GError **error)
{
  g_mutex_lock (&loader->lock);
  g_autofree gchar *location = g_strdup (loader->location);
  const gboolean equalize = loader->equalize;
  const guint request = loader->requested;
  const gboolean is_answered = loader->answered == request;
  g_mutex_unlock (&loader->lock);

  if (is_answered)
    return TRUE;

  FileMap map = { NULL, NULL };
  if (names_a_file (location))
    map.plain = gst_dissolve_file_load (location, error);
  if (map.plain && equalize)
    map.equalized = gst_dissolve_image_equalize (map.plain, NULL);
  const gboolean ok = map.plain || !names_a_file (location);

  g_mutex_lock (&loader->lock);
  if (request == loader->requested) {
    if (ok) {
      const FileMap old = loader->file;
      loader->file = map;
      map = old;
    }
    loader->answered = request;
    g_cond_broadcast (&loader->loaded);
  }
  g_mutex_unlock (&loader->lock);

  file_map_clear (&map);
  return ok;
}

static void
load_in_background (gpointer data, gpointer unused)
{
  GstDissolveMapLoader *loader = data;
  g_autoptr (GError) error = NULL;

  if (!load_newest (loader, &error))
    loader->warn (error, loader->user_data);
}

GstDissolveMapLoader *
gst_dissolve_map_loader_new (GstDissolveMapLoaderWarn warn, gpointer user_data)
{
  GstDissolveMapLoader *loader = g_new0 (GstDissolveMapLoader, 1);

  loader->warn = warn;
  loader->user_data = user_data;
  g_mutex_init (&loader->lock);
  g_cond_init (&loader->loaded);
  return loader;
}

void
gst_dissolve_map_loader_free (GstDissolveMapLoader *loader)
{
  gst_dissolve_map_loader_stop (loader);
  g_clear_pointer (&loader->pattern, gst_dissolve_image_unref);
  g_free (loader->location);
  g_cond_clear (&loader->loaded);
  g_mutex_clear (&loader->lock);
  g_free (loader);
}

void
gst_dissolve_map_loader_set_location (
    GstDissolveMapLoader *loader, const gchar *location)
{
  g_mutex_lock (&loader->lock);
  g_free (loader->location);
  loader->location = g_strdup (location);
  loader->requested++;

  if (!names_a_file (location)) {
    file_map_clear (&loader->file);
    loader->answered = loader->requested;
    g_cond_broadcast (&loader->loaded);
  } else if (loader->pool) {
    g_thread_pool_push (loader->pool, loader, NULL);
  }
  g_mutex_unlock (&loader->lock);
}

gchar *
gst_dissolve_map_loader_dup_location (GstDissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  gchar *location = g_strdup (loader->location);
  g_mutex_unlock (&loader->lock);
  return location;
}

void
gst_dissolve_map_loader_expect_equalize (
    GstDissolveMapLoader *loader, gboolean equalize)
{
  g_mutex_lock (&loader->lock);
  loader->equalize = equalize;
  g_mutex_unlock (&loader->lock);
}

gboolean
gst_dissolve_map_loader_start (GstDissolveMapLoader *loader, GError **error)
{
  g_mutex_lock (&loader->lock);
  loader->requested++;
  loader->pool = g_thread_pool_new (load_in_background, NULL, 1, FALSE, NULL);
  g_mutex_unlock (&loader->lock);

  if (load_newest (loader, error))
    return TRUE;
  gst_dissolve_map_loader_stop (loader);
  return FALSE;
}

void
gst_dissolve_map_loader_stop (GstDissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  GThreadPool *pool = g_steal_pointer (&loader->pool);
  loader->answered = ++loader->requested;
  file_map_clear (&loader->file);
  g_cond_broadcast (&loader->loaded);
  g_mutex_unlock (&loader->lock);

  if (pool)
    g_thread_pool_free (pool, TRUE, TRUE);
}

void
gst_dissolve_map_loader_wait (GstDissolveMapLoader *loader)
{
  g_mutex_lock (&loader->lock);
  while (loader->pool && loader->answered != loader->requested)
    g_cond_wait (&loader->loaded, &loader->lock);
  g_mutex_unlock (&loader->lock);
}

static GstDissolveImage *
get_pattern (GstDissolveMapLoader *loader, const GstDissolveRecipe *recipe,
    GError **error)
{
  const GstDissolveRecipe *made = &loader->recipe;

  if (!loader->pattern || made->pattern != recipe->pattern ||
      made->seed != recipe->seed || made->scale != recipe->scale ||
      made->aspect != recipe->aspect) {
    g_clear_pointer (&loader->pattern, gst_dissolve_image_unref);
    loader->pattern = gst_dissolve_pattern_new (recipe, error);
    loader->recipe = *recipe;
  }
  return loader->pattern ? gst_dissolve_image_ref (loader->pattern) : NULL;
}

GstDissolveImage *
gst_dissolve_map_loader_get (GstDissolveMapLoader *loader,
    const GstDissolveRecipe *recipe, gboolean equalize, gboolean *is_file,
    GError **error)
{
  FileMap *file = &loader->file;

  g_mutex_lock (&loader->lock);
  *is_file = file->plain != NULL;
  if (file->plain && equalize && !file->equalized)
    file->equalized = gst_dissolve_image_equalize (file->plain, error);
  GstDissolveImage *image = equalize ? file->equalized : file->plain;
  if (image)
    gst_dissolve_image_ref (image);
  g_mutex_unlock (&loader->lock);

  return *is_file ? image : get_pattern (loader, recipe, error);
}
