/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image.h"

G_BEGIN_DECLS

/* Reads and decodes a map file. An error names the path and the cause. */
DissolveImage *dissolve_image_load (const gchar *path, GError **error);

G_END_DECLS
