/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Look files, which users write and share. docs/look-files.md has the
 * format. */

#pragma once

#include "partial.h"

G_BEGIN_DECLS

/* Loads a look file, or a shader file as a look. The result's paths are
 * absolute, and its shader has been read once to check it. An error names the
 * file and the line. */
gboolean dissolve_look_file_load (
    const gchar *path, DissolvePartialLook *partial, GError **error);

/* Writes the settings that differ from the shipped look `base`, or from the
 * nearest one if `base` is no shipped look's name. Copies the map and the
 * shader into the same folder. Those copies never replace a file. After an
 * error, nothing has changed. */
gboolean dissolve_look_file_save (const gchar *path, const DissolveLook *look,
    const gchar *base, gboolean may_replace, GError **error);

G_END_DECLS
