/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Every style: its constant, its name and its label. core/styles/NAME.c defines
 * each one. Projects store a style by its position here, so only append. */
/* clang-format off */
#define DISSOLVE_STYLES(X) \
  X (NONE, none, "None") \
  X (GLOW, glow, "Glow") \
  X (HIGHLIGHT, highlight, "Highlight") \
  X (FIRE, fire, "Fire") \
  X (DISINTEGRATE, disintegrate, "Disintegrate") \
  X (ICE, ice, "Ice") \
  X (INK, ink, "Ink")

#define DISSOLVE_STYLE_CONSTANT(NAME, name, label) DISSOLVE_STYLE_##NAME,

typedef enum
{
  DISSOLVE_STYLES (DISSOLVE_STYLE_CONSTANT)
  DISSOLVE_N_STYLES
} DissolveStyle;
/* clang-format on */

G_END_DECLS
