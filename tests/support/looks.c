/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "looks.h"

void
set_random_look (Player *player, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  const struct
  {
    const gchar *name;
    gdouble low, high;
  } numbers[] = {
    { "softness", -0.5, 0.6 }, { "noise-tile-x", 0.5, 2 }, { "noise-tile-y", 0.5, 2 },
    { "noise-offset-x", 0, 1 }, { "noise-offset-y", 0, 1 }, { "noise-scale", 0.5, 3 },
    { "sweep", -0.3, 1 }, { "sweep-angle", 0, 360 }, { "sweep-center-x", 0, 1 }, { "sweep-center-y", 0, 1 },
    { "burn-size", 0.02, 0.5 }, { "burn-brightness", 0, 3 },
    { "fire-scorch", 0.1, 2 }, { "fire-flames", 0.1, 2 }, { "fire-embers", 0.1, 2 }, { "fire-smoke", 0.1, 2 },
    { "fire-ash", -1, 2 }, { "particle-size", 2, 4 }, { "wind-angle", 0, 360 }, { "wind-strength", 0, 2 },
  }, choices[] = {
    { "antialias", 0, 2 }, { "invert", 0, 2 }, { "noise-fit", 0, 2 }, { "noise-equalize", 0, 2 },
    { "noise-pattern", 0, 5 }, { "noise-seed", 0, 5000 }, { "sweep-shape", 0, 2 }, { "burn-color", 0, 1 << 24 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    const gdouble value =
        g_rand_double_range (random, numbers[i].low, numbers[i].high);
    g_object_set (player->element, numbers[i].name, MAX (value, 0.0), NULL);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    g_object_set (player->element, choices[i].name,
        g_rand_int_range (random, 0, (gint) choices[i].high), NULL);
  g_object_set (player->element, "burn-style", seed % DISSOLVE_N_STYLES, NULL);
}
