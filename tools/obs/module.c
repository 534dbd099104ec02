/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "module.h"

#include "textures.h"

OBS_DECLARE_MODULE ()

void
log_problem (
    const obs_source_t *source, const GError *error, const gchar *remedy)
{
  blog (LOG_WARNING, "[obs-dissolve: '%s'] %s (%s)",
      obs_source_get_name (source), error->message, remedy);
}

static void log_core (DissolveLogLevel level, const gchar *file,
    const gchar *function, gint line, const gchar *format, va_list args)
    G_GNUC_PRINTF (5, 0);

G_GNUC_PRINTF (5, 0)
static void
log_core (DissolveLogLevel level, const gchar *file, const gchar *function,
    gint line, const gchar *format, va_list args)
{
  if (level == DISSOLVE_LOG_TRACE)
    return;

  g_autofree gchar *message = g_strdup_vprintf (format, args);

  blog (level == DISSOLVE_LOG_WARNING ? LOG_WARNING : LOG_DEBUG,
      "[obs-dissolve] %s", message);
}

const char *
obs_module_description (void)
{
  return "Burn transitions and a burn filter";
}

bool
obs_module_load (void)
{
  dissolve_log_set_func (log_core);
  obs_register_source (&transition_info);
  obs_register_source (&filter_info);
  return true;
}

void
obs_module_unload (void)
{
  textures_unload ();
}
