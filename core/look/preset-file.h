/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GStreamer's .prs files: their format, and the folders that hold them. */

#pragma once

#include "partial.h"

G_BEGIN_DECLS

typedef struct
{
  GKeyFile *keys; /* a group for each preset */
  gchar *path;
  gboolean is_writable; /* only the user's files may be written */
  /* Set if the file exists but could not be read. `keys` is then empty. */
  GError *error;
} DissolvePresetFile;

/* Reads the files that may hold presets, in the order in which they are
 * searched. The first is the user's file for the element that `is_transition`
 * names. */
GPtrArray *dissolve_preset_files_read (
    gboolean is_transition, const gchar *app_folder);

gboolean dissolve_preset_file_write (DissolvePresetFile *file, GError **error);

/* Whether the file has that preset. A group with only meta tags does not count:
 * commenting on a shipped look creates such a group. */
gboolean dissolve_preset_file_has (
    const DissolvePresetFile *file, const gchar *name);

/* Whether the name is valid for a preset. */
gboolean dissolve_preset_name_check (const gchar *name, GError **error);

gboolean dissolve_preset_file_get_look (const DissolvePresetFile *file,
    const gchar *name, DissolvePartialLook *partial, GError **error);
void dissolve_preset_file_set_look (
    DissolvePresetFile *file, const gchar *name, const DissolveLook *look);

gchar *dissolve_preset_file_get_meta (
    const DissolvePresetFile *file, const gchar *name, const gchar *tag);
void dissolve_preset_file_set_meta (DissolvePresetFile *file, const gchar *name,
    const gchar *tag, const gchar *value);

G_END_DECLS
