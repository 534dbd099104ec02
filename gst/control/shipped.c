/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The shipped presets are compiled in. GStreamer only looks for preset files
 * under its own prefix, so a file would be lost to a plugin that is installed
 * elsewhere, linked statically or run from its build folder. */

#include "shipped.h"

#include "presets_text.h"
#include "properties.h"

#define META_PREFIX "_meta/"

typedef struct
{
  GKeyFile *file;
  gchar **names;
  GstDissolveParams *params; /* in the order of the names */
  GType type;
} Shipped;

static void
read_params (GKeyFile *file, const gchar *name, GstDissolveParams *params)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, name, NULL, NULL);

  gst_dissolve_params_init (params);
  for (gchar **key = keys; *key; key++) {
    g_autofree gchar *text = g_key_file_get_value (file, name, *key, NULL);

    if (!g_str_has_prefix (*key, META_PREFIX) &&
        !gst_dissolve_params_parse_look (params, *key, text))
      g_critical ("The preset %s has a bad %s", name, *key);
  }
}

static gpointer
read_shipped (gpointer unused)
{
  Shipped *all = g_new0 (Shipped, 1);
  gsize n_looks = 0;

  all->file = g_key_file_new ();
  g_key_file_load_from_data (
      all->file, presets_text, sizeof presets_text - 1, G_KEY_FILE_NONE, NULL);
  all->names = g_key_file_get_groups (all->file, &n_looks);
  all->params = g_new0 (GstDissolveParams, n_looks);

  GEnumValue *values = g_new0 (GEnumValue, n_looks + 2);
  values[0] = (GEnumValue){ GST_DISSOLVE_LOOK_CUSTOM, "Custom", "custom" };
  for (gsize i = 0; i < n_looks; i++) {
    gchar *label = g_strdup (all->names[i]);

    label[0] = g_ascii_toupper (label[0]);
    values[i + 1] = (GEnumValue){ (gint) i + 1, label, all->names[i] };
    read_params (all->file, all->names[i], &all->params[i]);
  }
  all->type = g_enum_register_static ("GstGLDissolveLook", values);
  return all;
}

static const Shipped *
shipped (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_shipped, NULL);
}

GType
gst_dissolve_shipped_get_type (void)
{
  return shipped ()->type;
}

const gchar *const *
gst_dissolve_shipped_names (void)
{
  return (const gchar *const *) shipped ()->names;
}

const GstDissolveParams *
gst_dissolve_shipped_params (gint look)
{
  return &shipped ()->params[look - 1];
}

gchar *
gst_dissolve_shipped_meta (const gchar *name, const gchar *tag)
{
  g_autofree gchar *key = g_strconcat (META_PREFIX, tag, NULL);

  return g_key_file_get_value (shipped ()->file, name, key, NULL);
}

gint
gst_dissolve_shipped_find (const gchar *name)
{
  for (gint i = 0; shipped ()->names[i]; i++)
    if (g_str_equal (shipped ()->names[i], name))
      return i + 1;
  return GST_DISSOLVE_LOOK_CUSTOM;
}

gint
gst_dissolve_shipped_match (const GstDissolveParams *params)
{
  for (gint i = 0; shipped ()->names[i]; i++)
    if (gst_dissolve_params_look_alike (params, &shipped ()->params[i]))
      return i + 1;
  return GST_DISSOLVE_LOOK_CUSTOM;
}
