/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/image.h"
#include "look/look.h"
#include "video/frame.h"

G_BEGIN_DECLS

/* A job is everything that one output frame depends on. It owns nothing that it
 * points to. */
typedef struct
{
  const DissolveLook *look; /* with this frame's amount */
  gdouble time; /* in seconds; flames and flakes move with it */
  DissolveImage *map_file; /* from look->noise_location; NULL for the pattern */

  /* A burns away. In a transition B replaces it, and either may be missing.
   * An opaque background then fills their transparent parts, and burns with A.
   * Otherwise there is no B, and the background lies behind A. */
  gboolean is_transition;
  DissolveFrame a, b;
  DissolveFrame matte; /* if present, it replaces the map */
  DissolveFrame out;

  /* A live frame must not wait. While a new look is prepared in the background,
   * the frame is drawn with the previous look. */
  gboolean is_live;
} DissolveJob;

G_END_DECLS
