/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GStreamer's .prs files: their format, and the folders that hold them. */

#pragma once

#include "look.h"

G_BEGIN_DECLS

typedef struct
{
  GKeyFile *keys; /* a group for each preset */
  gchar *path;
  gboolean is_users; /* and so may be written */
  GError *error; /* if it exists but could not be read; `keys` is then empty */
} DissolvePresetFile;

/* Reads the files that may hold presets, in the order in which they are
 * searched. The first is the user's file for that element. */
GPtrArray *dissolve_preset_files_read (
    gboolean is_transition, const gchar *app_folder);

gboolean dissolve_preset_file_write (DissolvePresetFile *file, GError **error);

/* A group with only tags is no preset. A comment on a shipped look makes one.
 */
gboolean dissolve_preset_file_has (
    const DissolvePresetFile *file, const gchar *name);

/* Whether a group can have that name. */
gboolean dissolve_preset_name_check (const gchar *name, GError **error);

gboolean dissolve_preset_file_get_look (const DissolvePresetFile *file,
    const gchar *name, DissolveLook *look, GError **error);
void dissolve_preset_file_set_look (
    DissolvePresetFile *file, const gchar *name, const DissolveLook *look);

gchar *dissolve_preset_file_get_meta (
    const DissolvePresetFile *file, const gchar *name, const gchar *tag);
void dissolve_preset_file_set_meta (DissolvePresetFile *file, const gchar *name,
    const gchar *tag, const gchar *value);

G_END_DECLS
