/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "log.h"

static DissolveLogFunc log_func;

void
dissolve_log_set_func (DissolveLogFunc func)
{
  log_func = func;
}

void
dissolve_log (DissolveLogLevel level, const gchar *file, const gchar *function,
    gint line, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  if (log_func)
    log_func (level, file, function, line, format, args);
  va_end (args);
}
