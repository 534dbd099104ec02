/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "file.h"

G_BEGIN_DECLS

/* Makes an error of a driver's log, with the file's name and its own line
 * number. The driver was given `n_lines_before` other lines first. */
GError *dissolve_shader_file_explain_log (
    const DissolveShaderFile *file, const gchar *log, guint n_lines_before);

G_END_DECLS
