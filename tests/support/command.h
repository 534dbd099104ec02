/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Running the project's programs as a user would. */

#pragma once

#include <gio/gio.h>

#define COMMAND "tools/command/gst-dissolve"

/* The program is a path in the build folder. Its arguments are split as a shell
 * would, and no variable tells it where the plugin or GL is. */
GSubprocess *start_program (const gchar *program, const gchar *arguments);
/* It must exit with that status, and have said that; "" means nothing at all.
 */
void finish_program (GSubprocess *program, gint status, const gchar *says);
void run_command (gint status, const gchar *says, const gchar *arguments, ...)
    G_GNUC_PRINTF (3, 4);
