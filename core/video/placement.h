/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where an input lies in the output, and whether it must be resampled first. */

#pragma once

#include "base/geometry.h"
#include "frame.h"

G_BEGIN_DECLS

/* Which of an interlaced input's fields are shown. */
typedef enum
{
  DISSOLVE_FIELDS_NONE, /* it is progressive */
  DISSOLVE_FIELDS_BOTH, /* each goes to one field of the output */
  DISSOLVE_FIELDS_ONE, /* both would comb, or play out of order */
} DissolveFields;

/* Where an input lies in the output, and how the composite pass reads it. */
typedef struct
{
  DissolveRect rect; /* in pixels; it may extend beyond the output */
  DissolveFields fields;
  gboolean has_bars;
  gboolean is_transformed; /* scaled, shifted, rotated or warped */

  /* If set, the composite pass reads an intermediate texture of the output's
   * size, and the members below describe that texture. */
  gboolean is_resampled;
  guint8 packing, alignment; /* PACKED_ and ALIGNMENT_ of constants.h */
  DissolveChromaLocation chroma_location;
} DissolvePlacement;

/* All zeros for an input that is missing. */
DissolvePlacement dissolve_place (
    const DissolveFrame *input, const DissolveFrame *output);

/* Whether the texture that is read for the input (its own, or the intermediate)
 * can be copied bit for bit to the output, within the input's rectangle. */
gboolean dissolve_can_copy_texels (
    const DissolveFrame *input, const DissolveFrame *output);
/* Whether drawing the input into the output would only copy it. */
gboolean dissolve_is_copy (
    const DissolveFrame *input, const DissolveFrame *output);

/* The block of pixels that one sample of a plane covers. Index 0 is x. */
typedef struct
{
  gdouble step[2];
  gdouble site[2]; /* the sample's position in the block */
} DissolveSampling;

DissolveSampling dissolve_sampling (const DissolvePixelFormat *format,
    guint plane, DissolveChromaLocation location);

G_END_DECLS
