/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Logging. The host decides where the core's messages go. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  DISSOLVE_LOG_WARNING,
  DISSOLVE_LOG_DEBUG,
  DISSOLVE_LOG_TRACE, /* on every frame */
} DissolveLogLevel;

typedef void (*DissolveLogFunc) (DissolveLogLevel level, const gchar *file,
    const gchar *function, gint line, const gchar *format, va_list args);

/* Call this once, before any other function of the core. Without it, nothing is
 * logged. */
void dissolve_log_set_func (DissolveLogFunc func);

void dissolve_log (DissolveLogLevel level, const gchar *file,
    const gchar *function, gint line, const gchar *format, ...)
    G_GNUC_PRINTF (5, 6);

#define DISSOLVE_LOG(level, ...) \
  dissolve_log (DISSOLVE_LOG_##level, __FILE__, __func__, __LINE__, __VA_ARGS__)

G_END_DECLS
