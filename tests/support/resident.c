/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resident.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>

static gdouble
read_status (const gchar *field)
{
  g_autofree gchar *status = NULL;

  g_assert_true (
      g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  return g_ascii_strtod (strstr (status, field) + strlen (field), NULL) / 1024;
}

gdouble
resident_memory (void)
{
  /* Do not count free memory that malloc keeps for reuse. */
  malloc_trim (0);
  return read_status ("VmRSS:");
}

gdouble
peak_resident_memory (void)
{
  return read_status ("VmHWM:");
}

void
reset_peak_resident_memory (void)
{
  FILE *file = fopen ("/proc/self/clear_refs", "we");

  g_assert_true (file && fputs ("5", file) >= 0 && fclose (file) == 0);
}
