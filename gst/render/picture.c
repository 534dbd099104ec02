/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "picture.h"

#include <string.h>

/* Like a frame's, no power of two: llvmpipe compiles differently for those. */
#define BLANK_SIDE 3

void
gst_dissolve_scratch_clear (GstDissolveScratch *scratch, GstGLContext *context)
{
  gst_dissolve_textures_clear (&scratch->composed, 1, context);
  gst_dissolve_flakes_clear (&scratch->flakes, context);
  gst_dissolve_stand_in_clear (&scratch->for_a, context);
  gst_dissolve_stand_in_clear (&scratch->for_b, context);
  gst_dissolve_stand_in_clear (&scratch->for_matte, context);
  gst_dissolve_textures_clear (
      scratch->of_style, G_N_ELEMENTS (scratch->of_style), context);
}

/* What must be cleared round the cells that a pass draws. One clear is sooner
 * done than many, but shaders must not overlap. */
static GArray *
find_cleared (const GstDissolveMethod *method, const GstDissolveMask *drawn)
{
  if (!method->shades_fills)
    return gst_dissolve_rectangles_new (drawn->grid.width, drawn->grid.height);

  g_autoptr (GstDissolveMask) rest = gst_dissolve_mask_new (drawn->grid, 0);
  for (gsize i = 0; i < gst_dissolve_grid_n_cells (&drawn->grid); i++)
    rest->cells[i] = !drawn->cells[i];
  return gst_dissolve_mask_to_rectangles (rest, G_MAXUINT16);
}

static gboolean
draw_within_reach (GstDissolveCanvas *canvas, const GstDissolveTiling *tiling,
    guint index, const GstDissolveTexture *target)
{
  static const gfloat nothing[4] = { 0 };
  const GstDissolveParams *params = canvas->request->params;
  g_autoptr (GstDissolveMask) mask = gst_dissolve_tiling_find_reach (tiling,
      gst_dissolve_grid (
          target->width, target->height, canvas->method.sides.cell),
      gst_dissolve_style_of (params)->passes[index].get_reach (
          params, &canvas->bindings.uniforms));
  g_autoptr (GArray) reached =
      gst_dissolve_mask_to_rectangles (mask, G_MAXUINT16);
  g_autoptr (GArray) cleared = find_cleared (&canvas->method, mask);

  return gst_dissolve_canvas_fill (canvas, nothing, target, cleared) &&
      gst_dissolve_canvas_run_pass (
          canvas, GST_DISSOLVE_PASS_OF_STYLE + index, target, reached);
}

static gboolean
draw_style_passes (GstDissolveCanvas *canvas, GstDissolveScratch *scratch,
    const GstDissolveTiling *tiling)
{
  const GstDissolveParams *params = canvas->request->params;
  const GstDissolveStylePass *passes = gst_dissolve_style_of (params)->passes;
  gboolean ok = !gst_dissolve_style_sheds (params) ||
      gst_dissolve_flakes_draw (&scratch->flakes, canvas);

  for (guint i = 0; ok && passes[i].name; i++) {
    GstDissolveTexture *target = &scratch->of_style[i];

    if (!passes[i].get_reach || !gst_dissolve_style_runs_pass (params, i))
      continue;
    gst_dissolve_canvas_provide_for_pass (canvas, i, target);
    if (target->width * target->height < canvas->method.fewest_culled_texels)
      ok = gst_dissolve_canvas_run_whole_pass (
          canvas, GST_DISSOLVE_PASS_OF_STYLE + i, target);
    else
      ok = draw_within_reach (canvas, tiling, i, target);
  }
  return ok;
}

/* Where the tiles of some kinds lie in a plane. */
static GArray *
find_tiles (const GstDissolveCanvas *canvas, const GstDissolveTiling *tiling,
    guint16 kinds, guint plane)
{
  const GstVideoFormatInfo *format = canvas->request->out.info->finfo;
  GArray *rectangles = gst_dissolve_mask_to_rectangles (tiling->tiles, kinds);

  for (guint i = 0; i < rectangles->len; i++) {
    GstVideoRectangle *r = &g_array_index (rectangles, GstVideoRectangle, i);

    r->x = GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, plane, r->x);
    r->w = GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, plane, r->w);
    r->y = GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, plane, r->y);
    r->h = GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, plane, r->h);
  }
  return rectangles;
}

static gboolean
move_unshaded_tiles (GstDissolveCanvas *canvas, const GstDissolveTiling *tiling,
    guint16 kinds, guint plane, const GstDissolveTexture *target)
{
  const GstDissolveBindings *bindings = &canvas->bindings;

  for (guint kind = 1; kind <= kinds; kind <<= 1) {
    if (!(kind & kinds & ~GST_DISSOLVE_SHADED_TILES))
      continue;

    g_autoptr (GArray) rectangles = find_tiles (canvas, tiling, kind, plane);
    if (kind == GST_DISSOLVE_TILE_BACKGROUND) {
      gfloat color[4] = { 0 };

      /* Y, U, V and alpha are in the order of their planes. */
      memcpy (color, bindings->uniforms.background_texel + plane,
          (4 - plane) * sizeof *color);
      if (!gst_dissolve_canvas_fill (canvas, color, target, rectangles))
        return FALSE;
    } else {
      const guint input = kind == GST_DISSOLVE_TILE_COPY_A
          ? GST_DISSOLVE_SAMPLER_A
          : GST_DISSOLVE_SAMPLER_B;

      gst_dissolve_gpu_copy (canvas->gpu, &canvas->state, target,
          bindings->textures[input + plane], rectangles);
    }
  }
  return TRUE;
}

static gboolean
run_on_plane (GstDissolveCanvas *canvas, GstDissolveVariant variant,
    guint plane, const GstDissolveTexture *target, const GArray *rectangles)
{
  guint *textures = canvas->bindings.textures;

  textures[GST_DISSOLVE_SAMPLER_SHOWN_PLANE] = textures[plane +
      (variant.zone == ZONE_WHOLE ? GST_DISSOLVE_SAMPLER_A
                                  : GST_DISSOLVE_SAMPLER_B)];
  return gst_dissolve_canvas_run (canvas, variant, target, rectangles);
}

/* Adds the kind to `composed` if it has yet to be split into planes. */
static gboolean
shade_tiles (GstDissolveCanvas *canvas, GstDissolveScratch *scratch,
    const GstDissolveTiling *tiling, GstDissolveTile kind,
    const GstDissolveTexture *planes, guint16 *composed)
{
  const GstVideoInfo *output = canvas->request->out.info;

  for (guint plane = 0; plane < GST_VIDEO_INFO_N_PLANES (output); plane++) {
    const GstDissolveVariant variant = gst_dissolve_variant_for_tile (
        canvas->request, &canvas->method, kind, plane);
    g_autoptr (GArray) rectangles = find_tiles (canvas, tiling, kind, plane);

    if (variant.yuv_output) {
      *composed |= kind;
      gst_dissolve_canvas_provide_composed (canvas, &scratch->composed);
      return gst_dissolve_canvas_run (
          canvas, variant, &scratch->composed, rectangles);
    }
    if (!run_on_plane (canvas, variant, plane, &planes[plane], rectangles))
      return FALSE;
  }
  return TRUE;
}

gboolean
gst_dissolve_picture_draw (GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, const GstDissolveTiling *tiling,
    const GstDissolveTexture *planes)
{
  const guint n_planes = GST_VIDEO_INFO_N_PLANES (canvas->request->out.info);
  const guint16 kinds = gst_dissolve_mask_get_flags (tiling->tiles);
  guint16 composed = 0;

  /* These go first, as llvmpipe finishes all drawing before a copy. */
  for (guint plane = 0; plane < n_planes; plane++)
    if (!move_unshaded_tiles (canvas, tiling, kinds, plane, &planes[plane]))
      return FALSE;

  if (kinds & GST_DISSOLVE_STYLED_TILES &&
      !draw_style_passes (canvas, scratch, tiling))
    return FALSE;

  for (guint kind = 1; kind <= kinds; kind <<= 1)
    if (kind & kinds & GST_DISSOLVE_SHADED_TILES &&
        !shade_tiles (canvas, scratch, tiling, kind, planes, &composed))
      return FALSE;

  if (composed)
    gst_dissolve_gpu_settle (canvas->gpu);
  for (guint plane = 0; composed && plane < n_planes; plane++) {
    g_autoptr (GArray) rectangles =
        find_tiles (canvas, tiling, composed, plane);

    if (!gst_dissolve_canvas_run (canvas,
            gst_dissolve_variant_for_split (
                canvas->request, &canvas->method, plane),
            &planes[plane], rectangles))
      return FALSE;
  }
  return TRUE;
}

static void
make_blank (GstDissolveCanvas *canvas, GstDissolveTexture *blank,
    GstVideoFormat format, guint8 packing, guint plane)
{
  gst_dissolve_texture_ensure (blank, &canvas->state, BLANK_SIDE, BLANK_SIDE,
      gst_dissolve_plane_format (format, packing, plane), GL_LINEAR);
}

/* Gives them to the samplers from `sampler` on, unless that is negative. */
static void
make_blank_planes (GstDissolveCanvas *canvas, const GstDissolvePicture *picture,
    GstDissolveTexture *planes, gint sampler)
{
  const GstVideoInfo *info = picture->info;

  if (!info)
    return;

  const guint8 packing = sampler < 0
      ? gst_dissolve_pixel_format_of (info)->packing
      : gst_dissolve_place (picture, &canvas->request->out).packing;
  for (guint i = 0; i < gst_dissolve_n_planes (packing); i++) {
    make_blank (canvas, &planes[i], GST_VIDEO_INFO_FORMAT (info), packing, i);
    if (sampler >= 0)
      canvas->bindings.textures[sampler + i] = planes[i].id;
  }
}

static gboolean
rehearse_resampling (
    GstDissolveCanvas *canvas, GstDissolveVariant variant, const GArray *pixel)
{
  const GstDissolveReading *source = &variant.a;
  const guint plane = gst_dissolve_plane_that_holds (variant.holds);
  GstDissolveTexture blanks[2] = { 0 };
  guint *textures = canvas->bindings.textures;

  make_blank (
      canvas, &blanks[0], source->coding.format, source->packing, plane);
  make_blank (canvas, &blanks[1], source->coding.format,
      gst_dissolve_unpacked (source->packing), plane);
  textures[GST_DISSOLVE_SAMPLER_SHOWN_PLANE] = blanks[0].id;
  textures[GST_DISSOLVE_SAMPLER_SHOWN_ALPHA] = blanks[0].id;

  const gboolean ok =
      gst_dissolve_canvas_run (canvas, variant, &blanks[1], pixel);
  gst_dissolve_textures_clear (
      blanks, G_N_ELEMENTS (blanks), canvas->state.context);
  return ok;
}

gboolean
gst_dissolve_picture_rehearse (GstDissolveCanvas *canvas,
    GstDissolveScratch *scratch, const GstDissolveVariant *variants,
    guint n_variants)
{
  const GstDissolveRequest *request = canvas->request;
  const GstDissolveStylePass *passes =
      gst_dissolve_style_of (request->params)->passes;
  g_autoptr (GArray) pixel = gst_dissolve_rectangles_new (1, 1);
  GstDissolveTexture blanks[3][GST_VIDEO_MAX_PLANES] = { 0 };
  gboolean ok = TRUE;

  make_blank_planes (canvas, &request->a, blanks[0], GST_DISSOLVE_SAMPLER_A);
  make_blank_planes (canvas, &request->b, blanks[1], GST_DISSOLVE_SAMPLER_B);
  make_blank_planes (canvas, &request->out, blanks[2], -1);
  for (guint i = 0; passes[i].name; i++)
    if (passes[i].get_reach)
      gst_dissolve_canvas_provide_for_pass (canvas, i, &scratch->of_style[i]);
  if (GST_VIDEO_INFO_IS_YUV (request->out.info))
    gst_dissolve_canvas_provide_composed (canvas, &scratch->composed);
  if (n_variants > 0 && gst_dissolve_style_sheds (request->params))
    ok = gst_dissolve_flakes_draw (&scratch->flakes, canvas);

  for (guint i = 0; ok && i < n_variants; i++) {
    const GstDissolveVariant variant = variants[i];
    const guint plane = gst_dissolve_plane_that_holds (variant.holds);
    const GstDissolveTexture *target = &blanks[2][plane];

    /* The field and the flakes have run the rest. */
    if (gst_dissolve_program_find (canvas->programs, &variant))
      continue;
    if (variant.pass >= GST_DISSOLVE_PASS_OF_STYLE)
      target = &scratch->of_style[variant.pass - GST_DISSOLVE_PASS_OF_STYLE];
    else if (variant.yuv_output)
      target = &scratch->composed;
    ok = variant.pass == GST_DISSOLVE_PASS_RESAMPLE
        ? rehearse_resampling (canvas, variant, pixel)
        : run_on_plane (canvas, variant, plane, target, pixel);
  }

  for (gsize i = 0; i < G_N_ELEMENTS (blanks); i++)
    gst_dissolve_textures_clear (
        blanks[i], GST_VIDEO_MAX_PLANES, canvas->state.context);
  return ok;
}
