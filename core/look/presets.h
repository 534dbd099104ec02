/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Looks by name: those that are shipped, users' look files and shader files,
 * and saved presets. Any thread may call these. */

#pragma once

#include "partial.h"

G_BEGIN_DECLS

/* Where saved presets are looked for. NULL is the same as all zeros. */
typedef struct
{
  /* The filter and the transition each have a preset file. This picks the one
   * that is saved to, and searched first. */
  gboolean is_transition;
  const gchar *app_folder; /* one more folder to read, or NULL */
} DissolvePresets;

/* Loads a saved preset of that name or, failing that, a file in a looks folder,
 * a shipped look, or the file that has that path. The error for an unknown name
 * lists the known ones. */
gboolean dissolve_presets_load (const DissolvePresets *presets,
    const gchar *name, DissolvePartialLook *partial, GError **error);

/* The same, with defaults for the settings that it does not have. */
gboolean dissolve_look_load (
    DissolveLook *look, const gchar *name, GError **error);

/* The file that dissolve_presets_load() would read. NULL for a shipped look,
 * and for an unknown name. */
gchar *dissolve_presets_find_file (
    const DissolvePresets *presets, const gchar *name);

/* The names of all the looks, sorted. If a preset file cannot be read, this
 * sets `error`, and still lists the rest. */
GStrv dissolve_presets_list (const DissolvePresets *presets, GError **error);

/* The tag "comment" describes a preset. Returns NULL if there is no such
 * tag. */
gchar *dissolve_presets_get_meta (
    const DissolvePresets *presets, const gchar *name, const gchar *tag);

/* These change only the user's own files. */

gboolean dissolve_presets_save (const DissolvePresets *presets,
    const gchar *name, const DissolveLook *look, GError **error);
gboolean dissolve_presets_rename (const DissolvePresets *presets,
    const gchar *old_name, const gchar *new_name, GError **error);
gboolean dissolve_presets_delete (
    const DissolvePresets *presets, const gchar *name, GError **error);
/* A NULL or empty value removes the tag. */
gboolean dissolve_presets_set_meta (const DissolvePresets *presets,
    const gchar *name, const gchar *tag, const gchar *value, GError **error);

G_END_DECLS
