/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Works out, once a frame and in double precision, all that is the same for
 * every pixel. */

#include "uniforms.h"

#include <math.h>
#include <string.h>

#include "coding.h"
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

/* From the corner of a chroma sample's 2x2 pixels. */
static gdouble
site_of (const GstVideoInfo *info, GstVideoChromaSite cosited)
{
  return info->chroma_site & cosited ? 0.5 : 1;
}

#define SITE_X(info) site_of (info, GST_VIDEO_CHROMA_SITE_H_COSITED)
#define SITE_Y(info) site_of (info, GST_VIDEO_CHROMA_SITE_V_COSITED)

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

  const gdouble across = 0.5 / GST_VIDEO_INFO_COMP_WIDTH (info, 1),
                down = 0.5 / GST_VIDEO_INFO_COMP_HEIGHT (info, 1);

  STORE (input->chroma, across, down, (1 - SITE_X (info)) * across,
      (1 - SITE_Y (info)) * down);
}

static gfloat
encode (const gdouble row[4], const gfloat color[3])
{
  const gdouble value =
      row[0] * color[0] + row[1] * color[1] + row[2] * color[2] + row[3];

  return (gfloat) (round (255 * CLAMP (value, 0, 1)) / 255);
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

  const GstDissolveMatrix matrix =
      gst_dissolve_coding_from_rgb (gst_dissolve_coding_of (output));

  STORE (uniforms->chroma_site, SITE_X (output), SITE_Y (output));
  for (gsize i = 0; i < G_N_ELEMENTS (matrix.rows); i++)
    texel[i] = encode (matrix.rows[i], uniforms->background);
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
