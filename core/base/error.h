/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GError domain of the core. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_ERROR (dissolve_error_quark ())
GQuark dissolve_error_quark (void);

/* Each message names the cause, and can be shown to a user as it is. */
typedef enum
{
  DISSOLVE_ERROR_NOT_FOUND, /* a file or a setting */
  DISSOLVE_ERROR_UNKNOWN_LOOK,
  DISSOLVE_ERROR_OPEN,
  DISSOLVE_ERROR_READ,
  DISSOLVE_ERROR_WRITE,
  DISSOLVE_ERROR_NO_MEMORY,
  DISSOLVE_ERROR_SETTINGS, /* a bad value, or a job that this GL cannot draw */
  DISSOLVE_ERROR_NO_GL,
  DISSOLVE_ERROR_SHADER, /* the message is the driver's log */
  DISSOLVE_ERROR_SHADER_FILE, /* a user's shader does not compile */
  DISSOLVE_ERROR_EXISTS, /* saving would replace a file */
} DissolveError;

G_END_DECLS
