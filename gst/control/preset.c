/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Presets that users save go through GStreamer's files as usual, of which each
 * element has one. An element looks for a name in its own file, then in the
 * other's, and then among the shipped presets. */

#include "preset.h"

#include <string.h>

#include "control.h"
#include "properties.h"
#include "shipped.h"

/* GStreamer escapes a string twice when it saves and once when it loads, which
 * garbles one with a space or a comma in it. So strings go in tags of their own
 * names, percent-encoded. */
#define LOCATION "noise-location"
#define POINTS "sweep-points"

#define N_FILES 2

static const GstPresetInterface *
stock (void)
{
  return g_type_default_interface_peek (GST_TYPE_PRESET);
}

/* GStreamer does not guard the saved presets against threads. No handler of the
 * application's runs under this lock. */
static GMutex saved_lock;

/* GStreamer reaches a file only through an element of its type. This gives a
 * spare one: for file 0 of the element's own type, and for 1 of the other. */
static GstPreset *
open_file (GstPreset *element, guint file)
{
  const GType filter = g_type_from_name ("GstGLDissolve");
  const GType transition = g_type_from_name ("GstGLDissolveTransition");
  const gboolean is_filter = G_OBJECT_TYPE (element) == filter;

  return gst_object_ref_sink (
      g_object_new (is_filter == (file == 0) ? filter : transition, NULL));
}

/* A saved preset, loaded into a spare element of the type that saved it. */
typedef struct
{
  GstPreset *holder;
  GstDissolvePropertySet values; /* those that it has */
} Saved;

static void
saved_free (Saved *saved)
{
  gst_object_unref (saved->holder);
  g_free (saved);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Saved, saved_free)

static void
note_value (GObject *holder, GParamSpec *pspec, Saved *saved)
{
  saved->values |= gst_dissolve_property_set_of (pspec);
}

/* A group with tags and no values is no preset: it is what a comment on a
 * shipped one leaves in the file. Hold the lock. */
static Saved *
find_saved (GstPreset *element, const gchar *name)
{
  for (guint file = 0; file < N_FILES; file++) {
    g_autoptr (Saved) saved = g_new0 (Saved, 1);

    saved->holder = open_file (element, file);
    g_auto (GStrv) groups = stock ()->get_preset_names (saved->holder);
    if (!groups || !g_strv_contains ((const gchar *const *) groups, name))
      continue;

    g_signal_connect (saved->holder, "notify", G_CALLBACK (note_value), saved);
    stock ()->load_preset (saved->holder, name);
    if (saved->values != 0)
      return g_steal_pointer (&saved);
  }
  return NULL;
}

gboolean
gst_dissolve_preset_is_saved (GstPreset *preset, const gchar *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, name);

  return saved != NULL;
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

static gchar **
get_preset_names (GstPreset *preset)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const gchar *const *name = gst_dissolve_shipped_names (); *name; name++)
    g_ptr_array_add (names, g_strdup (*name));

  for (guint file = 0; file < N_FILES; file++) {
    g_autoptr (GstObject) holder = GST_OBJECT (open_file (preset, file));

    g_mutex_lock (&saved_lock);
    g_auto (GStrv) groups = stock ()->get_preset_names (GST_PRESET (holder));
    g_mutex_unlock (&saved_lock);
    for (gchar **name = groups; name && *name; name++)
      if (!g_ptr_array_find_with_equal_func (names, *name, g_str_equal, NULL) &&
          gst_dissolve_preset_is_saved (preset, *name))
        g_ptr_array_add (names, g_strdup (*name));
  }

  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

static gchar **
get_property_names (GstPreset *preset)
{
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (preset), &n_pspecs);
  gchar **names = g_new0 (gchar *, n_pspecs + 1);

  for (guint i = 0, n_names = 0; i < n_pspecs; i++)
    if (gst_dissolve_property_role (pspecs[i]) != GST_DISSOLVE_ROLE_OPERATION &&
        !G_IS_PARAM_SPEC_STRING (pspecs[i]))
      names[n_names++] = g_strdup (pspecs[i]->name);
  return names;
}

static gboolean
save_string (GstPreset *preset, const gchar *name, const gchar *property)
{
  g_autofree gchar *text = NULL;

  g_object_get (preset, property, &text, NULL);
  g_autofree gchar *tag = text ? g_uri_escape_string (text, "/,;", TRUE) : NULL;
  return stock ()->set_meta (preset, name, property, tag);
}

static gchar *
load_string (const Saved *saved, const gchar *name, const gchar *property)
{
  g_autofree gchar *tag = NULL;

  stock ()->get_meta (saved->holder, name, property, &tag);
  gchar *text = g_uri_unescape_string (tag, NULL);
  return text ? text : g_steal_pointer (&tag);
}

static gboolean
save_preset (GstPreset *preset, const gchar *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  return stock ()->save_preset (preset, name) &&
      save_string (preset, name, LOCATION) &&
      save_string (preset, name, POINTS);
}

static gboolean
rename_preset (GstPreset *preset, const gchar *old_name, const gchar *new_name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, old_name);

  /* GStreamer would delete one that is given its own name. */
  return saved &&
      (g_str_equal (old_name, new_name) ||
          stock ()->rename_preset (saved->holder, old_name, new_name));
}

static gboolean
delete_preset (GstPreset *preset, const gchar *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, name);

  return stock ()->delete_preset (saved ? saved->holder : preset, name);
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  GstDissolveControl *control = gst_dissolve_control_of (preset);

  g_mutex_lock (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, name);
  g_autofree gchar *path = saved ? load_string (saved, name, LOCATION) : NULL;
  g_autofree gchar *points = saved ? load_string (saved, name, POINTS) : NULL;
  g_mutex_unlock (&saved_lock);

  if (!saved) {
    const gint look = gst_dissolve_shipped_find (name);

    gst_dissolve_control_set_look (control, look, 0);
    return look != GST_DISSOLVE_LOOK_CUSTOM;
  }

  GstDissolveParams values =
      gst_dissolve_control_get_params (gst_dissolve_control_of (saved->holder));

  g_object_set (preset, LOCATION, path, NULL);
  /* Setting malformed points only says what is wrong with them. */
  if (!gst_dissolve_points_parse (&values.sweep_points, points, NULL))
    g_object_set (preset, POINTS, points, NULL);
  /* A preset that is older than a property was drawn with its default. */
  gst_dissolve_control_set_together (
      control, &values, saved->values | gst_dissolve_property_set_of_late ());
  return TRUE;
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, name);

  if (saved)
    return stock ()->get_meta (saved->holder, name, tag, value);

  *value = NULL;
  for (guint file = 0; file < N_FILES && !*value; file++) {
    g_autoptr (GstObject) holder = GST_OBJECT (open_file (preset, file));

    stock ()->get_meta (GST_PRESET (holder), name, tag, value);
  }
  if (!*value)
    *value = gst_dissolve_shipped_meta (name, tag);
  return *value != NULL;
}

static gboolean
set_meta (
    GstPreset *preset, const gchar *name, const gchar *tag, const gchar *value)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&saved_lock);
  g_autoptr (Saved) saved = find_saved (preset, name);
  /* GStreamer would write a line break as it is, and never again be able to
   * read the file. */
  g_autofree gchar *line =
      value ? g_strdelimit (g_strdup (value), "\r\n", ' ') : NULL;

  return stock ()->set_meta (saved ? saved->holder : preset, name, tag, line);
}

void
gst_dissolve_preset_init (GstPresetInterface *iface)
{
  iface->get_preset_names = get_preset_names;
  iface->get_property_names = get_property_names;
  iface->load_preset = load_preset;
  iface->save_preset = save_preset;
  iface->rename_preset = rename_preset;
  iface->delete_preset = delete_preset;
  iface->get_meta = get_meta;
  iface->set_meta = set_meta;
}
