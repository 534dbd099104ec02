/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "switcher.h"

void
gst_dissolve_switcher_init (GstDissolveSwitcher *switcher)
{
  *switcher = (GstDissolveSwitcher){ .a = 0, .b = 1 };
}

gboolean
gst_dissolve_switcher_is_idle (const GstDissolveSwitcher *switcher)
{
  return !switcher->is_burning && !switcher->starting.is_asked &&
      !switcher->waiting.is_asked;
}

void
gst_dissolve_switcher_ask (
    GstDissolveSwitcher *switcher, guint input, gdouble seconds)
{
  GstDissolveTake *place = gst_dissolve_switcher_is_idle (switcher)
      ? &switcher->starting
      : &switcher->waiting;

  *place = (GstDissolveTake){ TRUE, input, seconds };
}

gboolean
gst_dissolve_switcher_pop (GstDissolveSwitcher *switcher, GstDissolveTake *take)
{
  GstDissolveTake *next =
      switcher->starting.is_asked ? &switcher->starting : &switcher->waiting;

  if (switcher->is_burning || !next->is_asked)
    return FALSE;
  *take = *next;
  next->is_asked = FALSE;
  return TRUE;
}
