/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "coding.h"
#include "method.h"
#include "resampling.h"
#include "tiles.h"

G_BEGIN_DECLS

typedef enum
{
  GST_DISSOLVE_PASS_CONTENT,
  GST_DISSOLVE_PASS_FIELD,
  GST_DISSOLVE_PASS_PEAK,
  GST_DISSOLVE_PASS_FIELD_RANGES,
  GST_DISSOLVE_PASS_SOURCE_RANGES,
  GST_DISSOLVE_PASS_PICTURE,
  GST_DISSOLVE_PASS_SPLIT,
  GST_DISSOLVE_PASS_SCALE,
  GST_DISSOLVE_PASS_RESAMPLE,
  GST_DISSOLVE_PASS_FILL,
  GST_DISSOLVE_PASS_POINTS,
  GST_DISSOLVE_PASS_LAUNCH,
  GST_DISSOLVE_PASS_GATHER,
  GST_DISSOLVE_PASS_OF_STYLE, /* plus the index in the style's list */
} GstDissolvePass;

/* A line here makes a member of a variant, and a #define in its source. */
/* clang-format off */
#define GST_DISSOLVE_DEFINES(X) \
  X (compute) X (zone) X (in_air) X (holds) X (tile_side) X (view) \
  X (antialias) X (soft) X (tinted) X (backdrop) X (transition) \
  X (yuv_output) X (flatten) X (interlaced) X (out_turn) X (hdr) X (mixes_light) \
  X (taps_x) X (taps_y) X (warped) X (n_points) X (weighs_picture) X (channel)
/* clang-format on */

/* How a program reads an input. shaders/coding.glsl has its twin. */
typedef struct
{
  GstDissolveCoding coding; /* with no light, unless it is relit */
  guint8 packing, placed, has_bars, has_fields;
} GstDissolveReading;

/* What a program is compiled for, so that a feature that is switched off leaves
 * no code behind. What a pass does not read is 0, so programs are shared. */
typedef struct
{
  guint8 pass, style;
  guint8 switches; /* those that are on */
  guint8 branches; /* those that the program decides */
  GstDissolveReading a, b, matte;
  GstDissolveCoding out;
#define GST_DISSOLVE_DEFINE_MEMBER(name) guint8 name;
  GST_DISSOLVE_DEFINES (GST_DISSOLVE_DEFINE_MEMBER)
} GstDissolveVariant;

/* For the field's passes and the style's. */
GstDissolveVariant gst_dissolve_variant_for_pass (
    const GstDissolveRequest *request, const GstDissolveMethod *method,
    guint pass);

/* For a tile that is shaded: the picture pass, or else the scale pass for one
 * of the planes. */
GstDissolveVariant gst_dissolve_variant_for_tile (
    const GstDissolveRequest *request, const GstDissolveMethod *method,
    GstDissolveTile tile, guint plane);
GstDissolveVariant gst_dissolve_variant_for_split (
    const GstDissolveRequest *request, const GstDissolveMethod *method,
    guint plane);
GstDissolveVariant gst_dissolve_variant_for_resampling (
    const GstDissolvePicture *input, const GstDissolveMethod *method,
    const GstDissolveResampleStep *step, guint round, guint plane);

/* Whether the field needs the peak pass. */
gboolean gst_dissolve_can_have_empty_holes (const GstDissolveRequest *request);

/* Every variant that the request may need, at any amount. */
GArray *gst_dissolve_variants_for (
    const GstDissolveRequest *request, const GstDissolveMethod *method);

G_END_DECLS
