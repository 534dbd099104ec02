/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Copying, comparing, parsing and printing a look. */

#pragma once

#include "settings.h"

G_BEGIN_DECLS

/* Gives every setting its default. */
void dissolve_look_init (DissolveLook *look);

/* These three cover the settings of that scope and of those that it includes.
 */
void dissolve_look_copy (
    DissolveLook *look, const DissolveLook *from, DissolveScope scope);
gboolean dissolve_look_equal (
    const DissolveLook *a, const DissolveLook *b, DissolveScope scope);
guint dissolve_look_count_differences (
    const DissolveLook *a, const DissolveLook *b, DissolveScope scope);

/* Sets a setting by its name. An error says what the setting takes, and leaves
 * the look as it was. */
gboolean dissolve_look_set (
    DissolveLook *look, const gchar *name, const gchar *text, GError **error);

/* Finds a setting that a user may give a look. The error has the nearest right
 * spelling. */
const DissolveSetting *dissolve_look_find_setting (
    const gchar *name, GError **error);

/* The same, for one setting. Text is the same in every locale, and what is
 * printed parses back to exactly the same value. */

void dissolve_setting_copy (const DissolveSetting *setting, DissolveLook *look,
    const DissolveLook *from);
gboolean dissolve_setting_equal (const DissolveSetting *setting,
    const DissolveLook *a, const DissolveLook *b);
gboolean dissolve_setting_parse (const DissolveSetting *setting,
    DissolveLook *look, const gchar *text, GError **error);
/* For a value that a user typed. It may have spaces or quotes around it, and a
 * color may lack its "#". */
gboolean dissolve_setting_parse_typed (const DissolveSetting *setting,
    DissolveLook *look, const gchar *text, GError **error);
gchar *dissolve_setting_print (
    const DissolveSetting *setting, const DissolveLook *look);

/* For a setting that is not a string. A color is its ARGB value, and a choice
 * its index. The value must be in range. */
gdouble dissolve_setting_get_number (
    const DissolveSetting *setting, const DissolveLook *look);
void dissolve_setting_set_number (
    const DissolveSetting *setting, DissolveLook *look, gdouble number);

G_END_DECLS
