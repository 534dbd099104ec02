/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The looks folders: gst-dissolve/looks in each of the XDG data folders. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_LOOK_SUFFIX ".look"

/* The user's own folder, which may not exist yet. */
gchar *dissolve_looks_folder_get_path (void);

/* The path of NAME.look or NAME.glsl, or NULL. The user's folder is searched
 * first. gl-transitions has a burn.glsl and a fade.glsl, so a shader that would
 * take a shipped look's name keeps its suffix. */
gchar *dissolve_looks_folders_find (const gchar *name);

/* Adds the looks' names to a set of strings that owns them. */
void dissolve_looks_folders_list (GHashTable *names);

G_END_DECLS
