/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"
#include "frame.h"

G_BEGIN_DECLS

/* Which of an input's rows are shown. */
typedef enum
{
  DISSOLVE_FIELDS_NONE, /* it is progressive */
  DISSOLVE_FIELDS_BOTH, /* each in one of the output's */
  DISSOLVE_FIELDS_ONE, /* as both would comb, or play out of order */
} DissolveFields;

/* Where an input lies in the output, and how the burn gets at it. */
typedef struct
{
  DissolveRect place; /* in whole pixels; it may overhang */
  DissolveFields fields;
  gboolean has_bars;
  gboolean is_moved; /* scaled, shifted, turned or warped */

  /* If so, the burn reads a stand-in of the output's size, and the rest
   * describes that. */
  gboolean is_resampled;
  guint8 packing, placed; /* PACKED_ and PLACED_ of constants.h */
  DissolveChromaLocation chroma_location;
} DissolvePlacement;

/* All zeros for an input that is missing. */
DissolvePlacement dissolve_place (
    const DissolveFrame *input, const DissolveFrame *output);

/* Whether what the burn reads has just the output's bits, within its place. */
gboolean dissolve_reads_as_copy (
    const DissolveFrame *input, const DissolveFrame *output);
/* Whether drawing the input into the output would only copy it. */
gboolean dissolve_is_copy (
    const DissolveFrame *input, const DissolveFrame *output);

/* The pixels that one sample of a component stands for. Index 0 is across. */
typedef struct
{
  gdouble step[2];
  gdouble site[2]; /* from their corner */
} DissolveSampling;

DissolveSampling dissolve_sampling (const DissolvePixelFormat *format,
    guint plane, DissolveChromaLocation location);

G_END_DECLS
