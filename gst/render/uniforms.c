/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Works out, once a frame and in double precision, all that is the same for
 * every pixel. */

#include "uniforms.h"

#include <math.h>
#include <string.h>

#include "styles.h"

#define STORE(floats, ...) \
  store ((gfloat *) (floats), (const gdouble[]){ __VA_ARGS__ }, \
      sizeof (floats) / sizeof (gfloat))

#define THINNEST_BAND 1e-6

static void
store (gfloat *floats, const gdouble *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    floats[i] = (gfloat) values[i];
}

static gdouble
channel (guint argb, guint shift)
{
  return ((argb >> shift) & 0xff) / 255.0;
}

#define RGB_OF(argb) channel (argb, 16), channel (argb, 8), channel (argb, 0)
#define RGBA_OF(argb) RGB_OF (argb), channel (argb, 24)

static void
set_map (GstDissolveFieldUniforms *field, const GstDissolveRequest *request,
    gdouble aspect)
{
  const GstDissolveParams *params = request->params;
  gdouble shown_x = 1, shown_y = 1;

  if (request->map.file && params->noise_fit == GST_DISSOLVE_FIT_COVER) {
    const gdouble wider =
        (gdouble) request->map.file->width / request->map.file->height / aspect;
    shown_x = MIN (1 / wider, 1);
    shown_y = MIN (wider, 1);
  }
  STORE (field->map_transform, params->noise_tile_x * shown_x,
      params->noise_tile_y * shown_y,
      params->noise_tile_x * (1 - shown_x) / 2 + params->noise_offset_x,
      params->noise_tile_y * (1 - shown_y) / 2 + params->noise_offset_y);
}

static void
set_sweep (GstDissolveFieldUniforms *field, const GstDissolveParams *params,
    gdouble aspect)
{
  const gdouble sign = params->invert ? -1 : 1, base = params->invert ? 1 : 0;
  const gdouble weight = sign * params->sweep;

  field->map_weight = (gfloat) (sign - weight);
  if (params->sweep == 0) {
    STORE (field->sweep_plane, 0, 0, base);
  } else if (params->sweep_shape == GST_DISSOLVE_SWEEP_RADIAL) {
    const gdouble x = params->sweep_center_x, y = params->sweep_center_y;
    const gdouble farthest = hypot (aspect * MAX (x, 1 - x), MAX (y, 1 - y));

    STORE (field->sweep_plane, 0, 0, base);
    STORE (field->sweep_circle, x, y, aspect / farthest, 1 / farthest);
    field->sweep_circle_weight = (gfloat) weight;
  } else {
    const gdouble x = aspect * cos (params->sweep_angle * G_PI / 180);
    const gdouble y = sin (params->sweep_angle * G_PI / 180);
    const gdouble gain = weight / (fabs (x) + fabs (y));

    STORE (field->sweep_plane, gain * x, gain * y,
        base - gain * (MIN (x, 0) + MIN (y, 0)));
  }
}

static void
set_burn (GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;
  const GstDissolveStyleInfo *style = gst_dissolve_style_of (params);
  const gdouble a = params->amount, s = params->softness;
  const gdouble w = style->get_extent ? params->burn_size : 0;
  const gdouble lead = params->burn_lead_in > 0
      ? MAX (w - s, 0) * MAX (1 - a / params->burn_lead_in, 0)
      : 0;

  uniforms->edge_offset = (gfloat) (s * (1 - a) + lead - a);
  uniforms->burn_strength = a >= GST_DISSOLVE_IGNITION_AMOUNT && w > 0 ? 1 : 0;
  uniforms->band_scale = (gfloat) (1 / MAX (w, THINNEST_BAND));
  if (style->set_uniforms)
    style->set_uniforms (uniforms, request);

  STORE (uniforms->band_color, RGB_OF (params->burn_color));
  for (gsize i = 0; i < G_N_ELEMENTS (uniforms->band_color); i++)
    uniforms->band_color[i] *=
        (gfloat) params->burn_brightness * uniforms->burn_strength;
}

/* A YUV coding, with its levels as a texture gives them: 0..1. */
typedef struct
{
  gdouble kr, kg, kb;
  gdouble black, luma_span;
  gdouble grey, chroma_span;
  gdouble site_x, site_y; /* from the corner of a chroma sample's 2x2 pixels */
} Coding;

static Coding
coding_of (const GstVideoInfo *info)
{
  gint offset[GST_VIDEO_MAX_COMPONENTS], scale[GST_VIDEO_MAX_COMPONENTS];
  gdouble kr = 0, kb = 0;

  if (!gst_video_color_matrix_get_Kr_Kb (info->colorimetry.matrix, &kr, &kb))
    gst_video_color_matrix_get_Kr_Kb (GST_VIDEO_COLOR_MATRIX_BT709, &kr, &kb);
  gst_video_color_range_offsets (
      info->colorimetry.range, info->finfo, offset, scale);

  return (Coding){ kr, 1 - kr - kb, kb, offset[0] / 255.0, scale[0] / 255.0,
    offset[1] / 255.0, scale[1] / 255.0,
    info->chroma_site & GST_VIDEO_CHROMA_SITE_H_COSITED ? 0.5 : 1,
    info->chroma_site & GST_VIDEO_CHROMA_SITE_V_COSITED ? 0.5 : 1 };
}

static void
set_decoding_row (
    gfloat row[4], const Coding *c, gdouble from_u, gdouble from_v)
{
  const gdouble y = 1 / c->luma_span, u = from_u / c->chroma_span,
                v = from_v / c->chroma_span;

  store (
      row, (const gdouble[]){ y, u, v, -y * c->black - (u + v) * c->grey }, 4);
}

static void
set_input (GstDissolveInputUniforms *input, const GstDissolvePicture *picture,
    const GstVideoInfo *output)
{
  const GstVideoInfo *info = picture->info;
  const GstVideoRectangle place = gst_dissolve_fit (picture, output);
  const gdouble scale_x = (gdouble) info->width / place.w,
                scale_y = (gdouble) info->height / place.h;

  STORE (input->size, info->width, info->height);
  STORE (input->fit, scale_x, scale_y, -place.x * scale_x, -place.y * scale_y);
  if (!GST_VIDEO_INFO_IS_YUV (info))
    return;

  const Coding c = coding_of (info);
  const gdouble across = 0.5 / GST_VIDEO_INFO_COMP_WIDTH (info, 1),
                down = 0.5 / GST_VIDEO_INFO_COMP_HEIGHT (info, 1);
  const gdouble red_from_v = 2 * (1 - c.kr), blue_from_u = 2 * (1 - c.kb);

  STORE (input->chroma, across, down, (1 - c.site_x) * across,
      (1 - c.site_y) * down);
  set_decoding_row (input->red, &c, 0, red_from_v);
  set_decoding_row (
      input->green, &c, -blue_from_u * c.kb / c.kg, -red_from_v * c.kr / c.kg);
  set_decoding_row (input->blue, &c, blue_from_u, 0);
}

static gfloat
encode (const gfloat row[4], const gfloat color[3])
{
  const gfloat value =
      row[0] * color[0] + row[1] * color[1] + row[2] * color[2] + row[3];

  return roundf (255 * CLAMP (value, 0, 1)) / 255;
}

static void
set_output (GstDissolveUniforms *uniforms, const GstVideoInfo *output)
{
  gfloat *texel = uniforms->background_texel;

  memcpy (texel, uniforms->background, sizeof uniforms->background);
  if (!gst_dissolve_has_full_alpha (output->finfo))
    texel[3] = 1;
  if (!GST_VIDEO_INFO_IS_YUV (output))
    return;

  const Coding c = coding_of (output);
  const gdouble y = c.luma_span, u = c.chroma_span / (2 * (1 - c.kb)),
                v = c.chroma_span / (2 * (1 - c.kr));
  const gdouble black = c.black + TIE_BREAK, grey = c.grey + TIE_BREAK;

  STORE (uniforms->chroma_site, c.site_x, c.site_y);
  STORE (uniforms->output_y, y * c.kr, y * c.kg, y * c.kb, black);
  STORE (uniforms->output_u, -u * c.kr, -u * c.kg, u * (1 - c.kb), grey);
  STORE (uniforms->output_v, v * (1 - c.kr), -v * c.kg, -v * c.kb, grey);
  texel[0] = encode (uniforms->output_y, uniforms->background);
  texel[1] = encode (uniforms->output_u, uniforms->background);
  texel[2] = encode (uniforms->output_v, uniforms->background);
}

void
gst_dissolve_color_to_floats (guint argb, gfloat rgba[4])
{
  store (rgba, (const gdouble[]){ RGBA_OF (argb) }, 4);
}

void
gst_dissolve_uniforms_init (
    GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;
  const GstVideoInfo *output = request->out.info;
  const gdouble aspect = gst_dissolve_display_aspect (output);

  *uniforms = (GstDissolveUniforms){ 0 };
  STORE (uniforms->field.frame_size, output->width, output->height);
  STORE (uniforms->field.frame_extent, sqrt (aspect), 1 / sqrt (aspect));
  set_map (&uniforms->field, request, aspect);
  set_sweep (&uniforms->field, params, aspect);

  set_burn (uniforms, request);

  if (gst_dissolve_params_background_alpha (params) > 0)
    STORE (uniforms->background, RGBA_OF (params->background_color));
  set_output (uniforms, output);

  if (request->a.info)
    set_input (&uniforms->input_a, &request->a, output);
  if (request->b.info)
    set_input (&uniforms->input_b, &request->b, output);
}
