/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Program variants: the compile-time options of each pass. */

#pragma once

#include "video/color-repr.h"
#include "plan.h"
#include "video/resampling.h"
#include "tiles.h"

G_BEGIN_DECLS

typedef enum
{
  DISSOLVE_PASS_CONTENT,
  DISSOLVE_PASS_FIELD,
  DISSOLVE_PASS_LUMA,
  DISSOLVE_PASS_PEAK,
  DISSOLVE_PASS_FIELD_RANGES,
  DISSOLVE_PASS_SOURCE_RANGES,
  DISSOLVE_PASS_COMPOSITE,
  DISSOLVE_PASS_SPLIT,
  DISSOLVE_PASS_SCALE,
  DISSOLVE_PASS_RESAMPLE,
  DISSOLVE_PASS_FILL,
  DISSOLVE_PASS_POINTS,
  DISSOLVE_PASS_LAUNCH,
  DISSOLVE_PASS_GATHER,
  /* A shader file's three inputs, and then the file itself. */
  DISSOLVE_PASS_SHADER_FROM,
  DISSOLVE_PASS_SHADER_TO,
  DISSOLVE_PASS_SHADER_MAP,
  DISSOLVE_PASS_SHADER_FILE,
  DISSOLVE_PASS_OF_STYLE, /* plus the index in the style's list */
} DissolvePass;

#define DISSOLVE_N_SHADER_PASSES \
  (DISSOLVE_PASS_OF_STYLE - DISSOLVE_PASS_SHADER_FROM)

static inline gboolean
dissolve_job_runs_shader_pass (const DissolveJob *job, guint pass)
{
  return job->shader_file && pass >= DISSOLVE_PASS_SHADER_FROM &&
      pass <= DISSOLVE_PASS_SHADER_FILE &&
      (pass != DISSOLVE_PASS_SHADER_MAP || job->shader_file->reads_map);
}

/* Each entry declares a member of DissolveVariant, and a #define in its
 * GLSL. */
/* clang-format off */
#define DISSOLVE_DEFINES(X) \
  X (compute) X (zone) X (in_overlay) X (plane_kind) X (tile_side) X (view) \
  X (antialias) X (soft) X (tinted) X (backdrop) X (transition) \
  X (yuv_output) X (flatten) X (interlaced) X (out_orientation) X (hdr) \
  X (linear_blend) X (taps_x) X (taps_y) X (warped) X (n_points) \
  X (uses_luma) X (channel) X (flatten_a) X (flatten_b) X (shader_file) \
  X (matte_in_place) X (may_discard) X (for_cpu)
/* clang-format on */

/* How a program reads an input. It matches InputFormat in
 * shaders/format.glsl. */
typedef struct
{
  DissolveColorRepr repr; /* its color space is 0 unless it is converted */
  guint8 packing, alignment, has_bars, has_fields;
} DissolveInputFormat;

/* The options that a program is compiled with, so that a feature that is
 * switched off leaves no code behind. An option that a pass does not read is 0,
 * so that jobs share programs. */
typedef struct
{
  guint8 pass, style;
  guint8 switches; /* the style's switches that are compiled as true */
  guint8 branches; /* those that are tested at run time */
  guint8 shader_id[DISSOLVE_SHADER_ID_SIZE];
  DissolveInputFormat a, b, matte;
  DissolveColorRepr out;
#define DISSOLVE_DEFINE_MEMBER(name) guint8 name;
  DISSOLVE_DEFINES (DISSOLVE_DEFINE_MEMBER)
} DissolveVariant;

/* For the passes of the field, the style and a shader file. */
DissolveVariant dissolve_variant_for_pass (
    const DissolveJob *job, const DissolvePlan *plan, guint pass);

/* For a tile that is shaded. It is the composite pass or, if the tile only
 * needs scaling, the scale pass for `plane`. */
DissolveVariant dissolve_variant_for_tile (const DissolveJob *job,
    const DissolvePlan *plan, DissolveTile tile, guint plane);
DissolveVariant dissolve_variant_for_split (
    const DissolveJob *job, const DissolvePlan *plan, guint plane);
DissolveVariant dissolve_variant_for_resampling (const DissolveFrame *input,
    const DissolvePlan *plan, const DissolveResampleStep *step, guint stage,
    guint plane);

gboolean dissolve_resamples_in_c (const DissolveFrame *input,
    const DissolvePlan *plan, const DissolveResampling *resampling);

/* Whether it pays to check each frame of an input that would be flattened, and
 * to set the plan's a_is_opaque or b_is_opaque. */
gboolean dissolve_has_variants_for_opaque (
    const DissolveJob *job, const DissolvePlan *plan);

/* Whether the field is drawn without A's luma, which the luma pass adds. The
 * rest of the field can then be cached. */
gboolean dissolve_adds_luma_later (const DissolveJob *job);

/* Whether the field needs the peak pass. */
gboolean dissolve_can_have_empty_holes (const DissolveJob *job);

G_END_DECLS
