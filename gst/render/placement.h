/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "request.h"

G_BEGIN_DECLS

/* Which of an input's rows are shown. */
typedef enum
{
  GST_DISSOLVE_FIELDS_NONE, /* it is progressive */
  GST_DISSOLVE_FIELDS_BOTH, /* each in one of the output's */
  GST_DISSOLVE_FIELDS_ONE, /* as both would comb, or play out of order */
} GstDissolveFields;

/* Where an input lies in the output, and how the burn gets at it. */
typedef struct
{
  GstVideoRectangle place; /* in whole pixels; it may overhang */
  GstDissolveFields fields;
  gboolean has_bars;
  gboolean is_moved; /* scaled, shifted, turned or warped */

  /* If so, the burn reads a stand-in of the output's size, and the rest
   * describes that. */
  gboolean is_resampled;
  guint8 packing, placed; /* PACKED_ and PLACED_ of constants.h */
  GstVideoChromaSite chroma_site;
} GstDissolvePlacement;

/* All zeros for an input that is missing. */
GstDissolvePlacement gst_dissolve_place (
    const GstDissolvePicture *input, const GstDissolvePicture *output);

/* Whether what the burn reads has just the output's bits, within its place. */
gboolean gst_dissolve_reads_as_copy (
    const GstDissolvePicture *input, const GstDissolvePicture *output);
/* Whether drawing the input into the output would only copy it. */
gboolean gst_dissolve_is_copy (
    const GstDissolvePicture *input, const GstDissolvePicture *output);

/* The pixels that one sample of a component stands for. Index 0 is across. */
typedef struct
{
  gdouble step[2];
  gdouble site[2]; /* from their corner */
} GstDissolveSampling;

GstDissolveSampling gst_dissolve_sampling (
    const GstVideoFormatInfo *format, guint component, GstVideoChromaSite site);

G_END_DECLS
