/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "field.h"

#include <string.h>

#include "content.h"

/* With the map and the field's uniforms, this is all that it depends on. */
typedef struct
{
  guint style;
  guint seed; /* of the noise, for a style that uses it */
  guint has_peak;
  guint compute;
  guint tile_side; /* 0 for no ranges */
} Kind;

enum
{
  CONTENT,
  MAP,
  LATTICE,
  FIELD,
  FIELD_WITH_PEAK,
  FIELD_RANGES,
  SOURCE_RANGES,
  OF_STYLE,
  N_TEXTURES = OF_STYLE + GST_DISSOLVE_MOST_PASSES
};

struct _GstDissolveField
{
  GstDissolveTexture textures[N_TEXTURES];
  GstDissolveMapSpec map;
  gfloat map_bytes[4];
  guint lattice_seed;

  gboolean is_drawn;
  Kind kind;
  GstDissolveVariant variant;
  guint32 matte_serial;
  GstDissolveFieldUniforms uniforms;
  GstDissolveRanges ranges, source_ranges;
};

GstDissolveField *
gst_dissolve_field_new (void)
{
  return g_new0 (GstDissolveField, 1);
}

void
gst_dissolve_field_free (GstDissolveField *field, GstGLContext *context)
{
  gst_dissolve_textures_clear (field->textures, N_TEXTURES, context);
  gst_dissolve_map_spec_clear (&field->map);
  g_free (field->ranges.cells);
  g_free (field->source_ranges.cells);
  g_free (field);
}

static Kind
kind_for (const GstDissolveRequest *request, const GstDissolveMethod *method)
{
  const GstDissolveParams *params = request->params;

  return (Kind){
    .style = gst_dissolve_style_of_field (params),
    .seed = gst_dissolve_style_of (params)->uses_noise ? params->noise_seed : 0,
    .has_peak = gst_dissolve_can_have_empty_holes (request),
    .compute = method->compute,
    .tile_side = method->culls ? method->sides.tile : 0,
  };
}

gboolean
gst_dissolve_field_has_map (
    const GstDissolveField *field, const GstDissolveMapSpec *map)
{
  return field->textures[MAP].id &&
      gst_dissolve_map_spec_equals (&field->map, map);
}

gboolean
gst_dissolve_field_is_ready (const GstDissolveField *field,
    const GstDissolveRequest *request, const GstDissolveMethod *method)
{
  const Kind kind = kind_for (request, method);

  return field->is_drawn && gst_dissolve_field_has_map (field, &request->map) &&
      memcmp (&kind, &field->kind, sizeof kind) == 0;
}

static void
provide_noise (GstDissolveField *field, GstDissolveCanvas *canvas,
    const GstDissolveImage *map)
{
  const GstDissolveParams *params = canvas->request->params;
  GstDissolveTexture *textures = field->textures;
  GstDissolveBindings *bindings = &canvas->bindings;

  if (map) {
    gst_dissolve_texture_load_map (
        &textures[MAP], &canvas->state, map, field->map_bytes);
    gst_dissolve_map_spec_set (&field->map, &canvas->request->map);
  }
  if (gst_dissolve_style_of (params)->uses_noise &&
      (!textures[LATTICE].id || field->lattice_seed != params->noise_seed)) {
    field->lattice_seed = params->noise_seed;
    gst_dissolve_texture_load_lattice (
        &textures[LATTICE], &canvas->state, field->lattice_seed);
  }

  bindings->textures[GST_DISSOLVE_SAMPLER_MAP] = textures[MAP].id;
  bindings->textures[GST_DISSOLVE_SAMPLER_LATTICE] = textures[LATTICE].id;
  bindings->uniforms.map_size[0] = (gfloat) textures[MAP].width;
  bindings->uniforms.map_size[1] = (gfloat) textures[MAP].height;
  memcpy (
      bindings->uniforms.map_bytes, field->map_bytes, sizeof field->map_bytes);
}

static gboolean
provide_field (
    GstDissolveField *field, GstDissolveCanvas *canvas, gboolean redraws)
{
  GstDissolveTexture *plain = &field->textures[FIELD],
                     *with_peak = &field->textures[FIELD_WITH_PEAK];

  gst_dissolve_canvas_provide_field (canvas, plain);
  if (redraws &&
      !gst_dissolve_canvas_run_whole_pass (
          canvas, GST_DISSOLVE_PASS_FIELD, plain))
    return FALSE;
  if (!field->kind.has_peak)
    return TRUE;

  gst_dissolve_texture_ensure (with_peak, &canvas->state, plain->width,
      plain->height, GST_GL_RGBA, GL_NEAREST);
  if (redraws &&
      !gst_dissolve_canvas_run_whole_pass (
          canvas, GST_DISSOLVE_PASS_PEAK, with_peak))
    return FALSE;
  canvas->bindings.textures[GST_DISSOLVE_SAMPLER_FIELD] = with_peak->id;
  return TRUE;
}

static gboolean
provide_still_passes (
    GstDissolveField *field, GstDissolveCanvas *canvas, gboolean redraws)
{
  const GstDissolveStylePass *passes =
      gst_dissolve_style_of (canvas->request->params)->passes;

  for (guint i = 0; passes[i].name && !passes[i].get_reach; i++) {
    GstDissolveTexture *texture = &field->textures[OF_STYLE + i];

    gst_dissolve_canvas_provide_for_pass (canvas, i, texture);
    if (redraws &&
        !gst_dissolve_canvas_run_whole_pass (
            canvas, GST_DISSOLVE_PASS_OF_STYLE + i, texture))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_ranges (GstDissolveRanges *ranges, GstDissolveCanvas *canvas,
    GstDissolvePass pass, GstDissolveGrid grid, GstDissolveTexture *target)
{
  const gsize n_cells = gst_dissolve_grid_n_cells (&grid);

  gst_dissolve_texture_ensure (
      target, &canvas->state, grid.columns, grid.rows, GST_GL_RGBA, GL_NEAREST);
  if (!gst_dissolve_canvas_run_whole_pass (canvas, pass, target))
    return FALSE;

  ranges->grid = grid;
  ranges->cells = g_realloc_n (ranges->cells, n_cells, sizeof *ranges->cells);
  gst_dissolve_gpu_read (canvas->gpu, target, ranges->cells);
  for (gsize i = 0; i < n_cells; i++)
    for (gsize end = 0; end < 2; end++)
      ranges->cells[i][end] = GUINT16_FROM_BE (ranges->cells[i][end]);
  return TRUE;
}

static gboolean
find_all_ranges (GstDissolveField *field, GstDissolveCanvas *canvas)
{
  const GstDissolveTexture *plain = &field->textures[FIELD],
                           *sources = &field->textures[OF_STYLE];

  if (!find_ranges (&field->ranges, canvas, GST_DISSOLVE_PASS_FIELD_RANGES,
          gst_dissolve_grid (
              plain->width, plain->height, field->kind.tile_side),
          &field->textures[FIELD_RANGES]))
    return FALSE;
  if (!gst_dissolve_style_has_air (gst_dissolve_style_get (field->kind.style)))
    return TRUE;

  canvas->bindings.uniforms.sources_size[0] = (gfloat) sources->width;
  canvas->bindings.uniforms.sources_size[1] = (gfloat) sources->height;
  return find_ranges (&field->source_ranges, canvas,
      GST_DISSOLVE_PASS_SOURCE_RANGES,
      gst_dissolve_grid (
          sources->width, sources->height, canvas->method.sides.source),
      &field->textures[SOURCE_RANGES]);
}

/* Whether it reads pixels that may be new. */
static gboolean
has_moved (const GstDissolveField *field, const GstDissolveRequest *request)
{
  const GstDissolvePicture *matte = &request->matte;

  return request->params->picture_weight > 0 ||
      (matte->info && (!matte->serial || matte->serial != field->matte_serial));
}

gboolean
gst_dissolve_field_update (GstDissolveField *field, GstDissolveCanvas *canvas,
    const GstDissolveImage *map)
{
  if (!gst_dissolve_content_fit_sweep (canvas, &field->textures[CONTENT]))
    return FALSE;

  const GstDissolvePicture *matte = &canvas->request->matte;
  const GstDissolveVariant variant = gst_dissolve_variant_for_pass (
      canvas->request, &canvas->method, GST_DISSOLVE_PASS_FIELD);
  const GstDissolveFieldUniforms *uniforms = &canvas->bindings.uniforms.field;
  const gboolean redraws =
      !gst_dissolve_field_is_ready (field, canvas->request, &canvas->method) ||
      has_moved (field, canvas->request) ||
      memcmp (&variant, &field->variant, sizeof variant) != 0 ||
      /* There is no padding, and telling -0 from 0 costs only a redraw. */
      /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
      memcmp (uniforms, &field->uniforms, sizeof *uniforms) != 0;
  const Kind kind = kind_for (canvas->request, &canvas->method);

  if (kind.style != field->kind.style)
    gst_dissolve_textures_clear (field->textures + OF_STYLE,
        GST_DISSOLVE_MOST_PASSES, canvas->state.context);
  field->kind = kind;
  field->variant = variant;
  /* A rehearsal has not read it. */
  field->matte_serial =
      canvas->bindings.textures[GST_DISSOLVE_SAMPLER_MATTE] ? matte->serial : 0;
  field->uniforms = *uniforms;
  provide_noise (field, canvas, map);
  field->is_drawn = provide_field (field, canvas, redraws) &&
      provide_still_passes (field, canvas, redraws) &&
      (!redraws || !canvas->method.culls || find_all_ranges (field, canvas));
  return field->is_drawn;
}

const GstDissolveRanges *
gst_dissolve_field_get_ranges (const GstDissolveField *field)
{
  return &field->ranges;
}

const GstDissolveRanges *
gst_dissolve_field_get_source_ranges (const GstDissolveField *field)
{
  return &field->source_ranges;
}
