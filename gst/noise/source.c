/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "source.h"

#include "file.h"

typedef struct
{
  GstDissolveImage *plain;
  GstDissolveImage *equalized; /* NULL until wanted */
} FileMap;

struct _GstDissolveSource
{
  GstDissolveSourceWarn warn;
  gpointer user_data;

  GMutex lock;
  GCond loaded;
  GThreadPool *loader; /* NULL while stopped */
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
load_newest (GstDissolveSource *source, GError **error)
{
  g_mutex_lock (&source->lock);
  g_autofree gchar *location = g_strdup (source->location);
  const gboolean equalize = source->equalize;
  const guint request = source->requested;
  const gboolean is_answered = source->answered == request;
  g_mutex_unlock (&source->lock);

  if (is_answered)
    return TRUE;

  FileMap map = { NULL, NULL };
  if (names_a_file (location))
    map.plain = gst_dissolve_file_load (location, error);
  if (map.plain && equalize)
    map.equalized = gst_dissolve_image_equalize (map.plain, NULL);
  const gboolean ok = map.plain || !names_a_file (location);

  g_mutex_lock (&source->lock);
  if (request == source->requested) {
    if (ok) {
      const FileMap old = source->file;
      source->file = map;
      map = old;
    }
    source->answered = request;
    g_cond_broadcast (&source->loaded);
  }
  g_mutex_unlock (&source->lock);

  file_map_clear (&map);
  return ok;
}

static void
load_in_background (gpointer data, gpointer unused)
{
  GstDissolveSource *source = data;
  g_autoptr (GError) error = NULL;

  if (!load_newest (source, &error))
    source->warn (error, source->user_data);
}

GstDissolveSource *
gst_dissolve_source_new (GstDissolveSourceWarn warn, gpointer user_data)
{
  GstDissolveSource *source = g_new0 (GstDissolveSource, 1);

  source->warn = warn;
  source->user_data = user_data;
  g_mutex_init (&source->lock);
  g_cond_init (&source->loaded);
  return source;
}

void
gst_dissolve_source_free (GstDissolveSource *source)
{
  gst_dissolve_source_stop (source);
  g_clear_pointer (&source->pattern, gst_dissolve_image_unref);
  g_free (source->location);
  g_cond_clear (&source->loaded);
  g_mutex_clear (&source->lock);
  g_free (source);
}

void
gst_dissolve_source_set_location (
    GstDissolveSource *source, const gchar *location)
{
  g_mutex_lock (&source->lock);
  g_free (source->location);
  source->location = g_strdup (location);
  source->requested++;

  if (!names_a_file (location)) {
    file_map_clear (&source->file);
    source->answered = source->requested;
    g_cond_broadcast (&source->loaded);
  } else if (source->loader) {
    g_thread_pool_push (source->loader, source, NULL);
  }
  g_mutex_unlock (&source->lock);
}

gchar *
gst_dissolve_source_dup_location (GstDissolveSource *source)
{
  g_mutex_lock (&source->lock);
  gchar *location = g_strdup (source->location);
  g_mutex_unlock (&source->lock);
  return location;
}

void
gst_dissolve_source_expect_equalize (
    GstDissolveSource *source, gboolean equalize)
{
  g_mutex_lock (&source->lock);
  source->equalize = equalize;
  g_mutex_unlock (&source->lock);
}

gboolean
gst_dissolve_source_start (GstDissolveSource *source, GError **error)
{
  g_mutex_lock (&source->lock);
  source->requested++;
  source->loader = g_thread_pool_new (load_in_background, NULL, 1, FALSE, NULL);
  g_mutex_unlock (&source->lock);

  if (load_newest (source, error))
    return TRUE;
  gst_dissolve_source_stop (source);
  return FALSE;
}

void
gst_dissolve_source_stop (GstDissolveSource *source)
{
  g_mutex_lock (&source->lock);
  GThreadPool *loader = g_steal_pointer (&source->loader);
  source->answered = ++source->requested;
  file_map_clear (&source->file);
  g_cond_broadcast (&source->loaded);
  g_mutex_unlock (&source->lock);

  if (loader)
    g_thread_pool_free (loader, TRUE, TRUE);
}

void
gst_dissolve_source_wait (GstDissolveSource *source)
{
  g_mutex_lock (&source->lock);
  while (source->loader && source->answered != source->requested)
    g_cond_wait (&source->loaded, &source->lock);
  g_mutex_unlock (&source->lock);
}

static GstDissolveImage *
get_pattern (
    GstDissolveSource *source, const GstDissolveRecipe *recipe, GError **error)
{
  const GstDissolveRecipe *made = &source->recipe;

  if (!source->pattern || made->pattern != recipe->pattern ||
      made->seed != recipe->seed || made->scale != recipe->scale ||
      made->aspect != recipe->aspect) {
    g_clear_pointer (&source->pattern, gst_dissolve_image_unref);
    source->pattern = gst_dissolve_pattern_new (recipe, error);
    source->recipe = *recipe;
  }
  return source->pattern ? gst_dissolve_image_ref (source->pattern) : NULL;
}

GstDissolveImage *
gst_dissolve_source_get (GstDissolveSource *source,
    const GstDissolveRecipe *recipe, gboolean equalize, gboolean *is_file,
    GError **error)
{
  FileMap *file = &source->file;

  g_mutex_lock (&source->lock);
  *is_file = file->plain != NULL;
  if (file->plain && equalize && !file->equalized)
    file->equalized = gst_dissolve_image_equalize (file->plain, error);
  GstDissolveImage *image = equalize ? file->equalized : file->plain;
  if (image)
    gst_dissolve_image_ref (image);
  g_mutex_unlock (&source->lock);

  return *is_file ? image : get_pattern (source, recipe, error);
}
