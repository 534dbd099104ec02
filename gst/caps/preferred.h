/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "stream-info.h"

G_BEGIN_DECLS

/* For inputs that have none, such as stills. */
#define GST_DISSOLVE_FALLBACK_FRAME_RATE 25

/* The output caps that would suit the inputs best. */
typedef struct
{
  /* The first input, as it is shown. It has no width until there is one, and an
   * orientation only if all inputs share it. */
  GstDissolveStreamInfo first;
  const GstVideoFormatInfo *format; /* the one that holds them all */
  gint fps_n, fps_d;
} GstDissolvePreferredCaps;

/* Start from all zeros. */
void gst_dissolve_preferred_caps_add (GstDissolvePreferredCaps *preferred,
    const GstDissolveStreamInfo *input, gboolean is_rotated);
gboolean gst_dissolve_preferred_caps_equals (
    const GstDissolvePreferredCaps *a, const GstDissolvePreferredCaps *b);

/* Picks the output's caps from those allowed, as near these as possible. */
GstCaps *gst_dissolve_preferred_caps_fixate (
    const GstDissolvePreferredCaps *preferred, GstCaps *allowed);

G_END_DECLS
