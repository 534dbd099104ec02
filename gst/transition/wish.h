/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "output.h"

G_BEGIN_DECLS

/* For inputs that have none, such as stills. */
#define GST_DISSOLVE_FALLBACK_FRAME_RATE 25

/* What the inputs would have the output be. */
typedef struct
{
  /* The first input, as it is shown. It has no width until there is one, and a
   * turn only if all of them are left with that one. */
  GstDissolveStreamInfo lead;
  const GstVideoFormatInfo *format; /* the one that holds them all */
  gint fps_n, fps_d;
} GstDissolveWish;

/* Start from all zeros. */
void gst_dissolve_wish_add (GstDissolveWish *wish,
    const GstDissolveStreamInfo *input, gboolean is_turned);
gboolean gst_dissolve_wish_equals (
    const GstDissolveWish *a, const GstDissolveWish *b);

/* Picks the output's caps from those allowed, as near the wish as they let. */
GstCaps *gst_dissolve_wish_choose_caps (
    const GstDissolveWish *wish, GstCaps *allowed);

G_END_DECLS
