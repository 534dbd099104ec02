/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Looks by name: those that are shipped, and the presets that users save. Any
 * thread may call these. */

#pragma once

#include "settings.h"

G_BEGIN_DECLS

/* Where saved presets are looked for. NULL is the same as all zeros. */
typedef struct
{
  /* The filter and the transition each have a preset file. This picks the one
   * that is saved to, and searched first. */
  gboolean is_transition;
  const gchar *app_folder; /* one more folder to read, or NULL */
} DissolvePresets;

/* Loads a saved preset or, if none has that name, a shipped look. It sets
 * `scope`, which may be NULL, to the scope that was loaded, and leaves the
 * settings outside that scope alone. The error for an unknown name lists the
 * known ones. */
gboolean dissolve_presets_load (const DissolvePresets *presets,
    const gchar *name, DissolveLook *look, DissolveScope *scope,
    GError **error);

/* Sets `look` to the defaults, and then loads the named preset or look. */
gboolean dissolve_look_load (
    DissolveLook *look, const gchar *name, GError **error);

/* The shipped and the saved names, sorted. */
GStrv dissolve_presets_list (const DissolvePresets *presets);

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
