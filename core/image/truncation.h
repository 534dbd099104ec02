/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include <glib.h>

G_BEGIN_DECLS

/* Whether a JPEG or a BMP is truncated, which gdk-pixbuf does not report. */
gboolean dissolve_is_truncated (FILE *stream);

G_END_DECLS
