/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "shared-context.h"

#include "report.h"

#define MAX_CACHED_FILES 8

/* A look's files. MLT makes an instance for each thread of each cut, and keeps
 * them all, so instances do not hold these. */
typedef struct
{
  gchar *key;
  DissolveImage *map;
  DissolveShaderFile *shader;
} Files;

static struct
{
  GMutex lock;
  guint n_references;
  DissolveOffscreen *offscreen;
  gboolean has_no_gl;
  GQueue files; /* the most recently used first */
} shared;

static void
files_free (gpointer data)
{
  Files *files = data;

  g_clear_pointer (&files->map, dissolve_image_unref);
  dissolve_shader_file_unref (files->shader);
  g_free (files->key);
  g_free (files);
}

static Files *
files_load (const DissolveLook *look, const gchar *key)
{
  g_autoptr (GError) map_error = NULL, shader_error = NULL;
  Files *files = g_new0 (Files, 1);

  files->key = g_strdup (key);
  if (*look->noise_location)
    files->map = dissolve_image_load (look->noise_location, &map_error);
  if (map_error)
    report (map_error->message, "the built-in pattern is used");
  if (!dissolve_shader_file_load_if_named (look->shader_location,
          look->shader_uniforms, &files->shader, &shader_error))
    report (shader_error->message, "a crossfade is drawn");
  return files;
}

static gint
compare_key (gconstpointer files, gconstpointer key)
{
  return g_strcmp0 (((const Files *) files)->key, key);
}

/* An editor's preview must follow a file that is saved again, as its render
 * will. */
static const Files *
find_files (const DissolveLook *look)
{
  g_autofree gchar *key =
      g_strdup_printf ("%s\n%s\n%s\n%" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
          look->noise_location, look->shader_location, look->shader_uniforms,
          dissolve_file_get_mtime (look->noise_location),
          dissolve_file_get_mtime (look->shader_location));
  const GList *link = g_queue_find_custom (&shared.files, key, compare_key);
  Files *files = link ? link->data : files_load (look, key);

  g_queue_remove (&shared.files, files);
  g_queue_push_head (&shared.files, files);
  if (shared.files.length > MAX_CACHED_FILES)
    files_free (g_queue_pop_tail (&shared.files));
  return files;
}

static gboolean
draw (DissolveJob job, GError **error)
{
  if (!shared.offscreen && !shared.has_no_gl)
    shared.offscreen = dissolve_offscreen_new (error);
  shared.has_no_gl = !shared.offscreen;
  if (shared.has_no_gl)
    return FALSE;

  const Files *files = find_files (job.look);

  job.map_file = files->map;
  job.shader_file = files->shader;
  job.is_interleaved = TRUE;
  return (files->shader || !*job.look->shader_location) &&
      dissolve_offscreen_draw (shared.offscreen, &job, error);
}

gboolean
shared_context_draw (const DissolveJob *job)
{
  g_autoptr (GError) error = NULL;

  g_mutex_lock (&shared.lock);
  const gboolean ok = draw (*job, &error);
  g_mutex_unlock (&shared.lock);

  if (error)
    report (error->message, "a crossfade is drawn");
  return ok;
}

void
shared_context_ref (void)
{
  g_mutex_lock (&shared.lock);
  shared.n_references++;
  g_mutex_unlock (&shared.lock);
}

void
shared_context_unref (void)
{
  g_mutex_lock (&shared.lock);
  if (--shared.n_references == 0) {
    g_clear_pointer (&shared.offscreen, dissolve_offscreen_free);
    g_queue_clear_full (&shared.files, files_free);
  }
  g_mutex_unlock (&shared.lock);
}
