/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Works out, once a frame and in double precision, all that is the same for
 * every pixel. */

#include "uniforms.h"

#include <math.h>
#include <string.h>

#include "coding.h"
#include "flight.h"
#include "sweep.h"

#define STORE GST_DISSOLVE_STORE

#define THINNEST_BAND 1e-6

void
gst_dissolve_store (gfloat *floats, const gdouble *values, gsize n_values)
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

/* With this, v over the softness is the share of A. */
static gdouble
plain_mix_offset (const GstDissolveRequest *request)
{
  const gdouble a = request->params->amount, s = request->params->softness;

  if (!gst_dissolve_request_tracks_matte (request))
    return s * (1 - a);
  if (a == 0 || a == 1)
    return 1 - 2 * a;
  return (s - FIELD_GAIN) / 2;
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

  uniforms->edge_offset = (gfloat) (gst_dissolve_request_is_plain_mix (request)
          ? plain_mix_offset (request)
          : s * (1 - a) + lead - a);
  uniforms->burn_strength = a >= GST_DISSOLVE_IGNITION_AMOUNT && w > 0 ? 1 : 0;
  uniforms->band_scale = (gfloat) (1 / MAX (w, THINNEST_BAND));
  STORE (uniforms->wind_way, cos (params->wind_angle * G_PI / 180),
      sin (params->wind_angle * G_PI / 180));
  if (gst_dissolve_style_sheds (params))
    gst_dissolve_flight_set_uniforms (uniforms, params);
  if (style->set_uniforms)
    style->set_uniforms (uniforms, request);

  STORE (uniforms->band_color, RGB_OF (params->burn_color));
  for (gsize i = 0; i < G_N_ELEMENTS (uniforms->band_color); i++)
    uniforms->band_color[i] *=
        (gfloat) params->burn_brightness * uniforms->burn_strength;
}

static void
set_input (GstDissolveInputUniforms *input, const GstDissolvePicture *picture,
    const GstDissolvePicture *output)
{
  const GstDissolvePlacement placement = gst_dissolve_place (picture, output);
  const GstVideoRectangle place = placement.place;
  const GstVideoFormatInfo *format = picture->info->finfo;
  const GstVideoInfo *read =
      placement.is_resampled ? output->info : picture->info;
  const gdouble scale_x = (gdouble) read->width / place.w,
                scale_y = (gdouble) read->height / place.h;

  STORE (input->size, read->width, read->height);
  STORE (input->box, place.x + place.w / 2.0, place.y + place.h / 2.0,
      place.w / 2.0, place.h / 2.0);
  if (placement.is_resampled)
    STORE (input->fit, 1, 1, 0, 0);
  else
    STORE (
        input->fit, scale_x, scale_y, -place.x * scale_x, -place.y * scale_y);

  const GstDissolveSampling chroma =
      gst_dissolve_sampling (format, 1, placement.chroma_site);
  const gdouble across = 1 / chroma.step[0] /
      GST_VIDEO_FORMAT_INFO_SCALE_WIDTH (format, 1, read->width);
  const gdouble down = 1 / chroma.step[1] /
      GST_VIDEO_FORMAT_INFO_SCALE_HEIGHT (format, 1, read->height);

  STORE (input->chroma, across, down,
      (chroma.step[0] / 2 - chroma.site[0]) * across,
      (chroma.step[1] / 2 - chroma.site[1]) * down);
}

/* Gives it as the picture's RGB, and as its planes store it. */
static void
encode_background (
    const GstVideoInfo *info, guint argb, gfloat rgba[4], gfloat texel[4])
{
  const GstDissolveCoding coding = gst_dissolve_coding_of (info);
  const guint visible = argb >> 24 ? argb : 0;
  gdouble color[4] = { RGBA_OF (visible) };

  gst_dissolve_light_from_effect (coding.light, color);
  gst_dissolve_store (rgba, color, 4);
  if (!gst_dissolve_has_full_alpha (info->finfo))
    color[3] = 1;
  gst_dissolve_coding_encode (coding, color, texel);
}

static void
set_output (GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstVideoInfo *output = request->out.info;

  STORE (uniforms->output_size, output->width, output->height);
  gst_dissolve_store (uniforms->chroma_site,
      gst_dissolve_sampling (output->finfo, 1, output->chroma_site).site, 2);
  encode_background (output, request->params->background_color,
      uniforms->background, uniforms->background_texel);
}

void
gst_dissolve_uniforms_set_resampling (GstDissolveUniforms *uniforms,
    const GstDissolveRequest *request, const GstVideoInfo *input,
    const GstDissolveResampleStep *step, guint plane,
    const guint source_size[2])
{
  gfloat rgba[4], outside[2 * GST_VIDEO_MAX_PLANES] = { 0 };

  gst_dissolve_store (uniforms->to_source_x, step->to_source.rows[0], 3);
  gst_dissolve_store (uniforms->to_source_y, step->to_source.rows[1], 3);
  gst_dissolve_store (uniforms->to_source_w, step->to_source.rows[2], 3);
  STORE (uniforms->source_size, source_size[0], source_size[1]);
  gst_dissolve_store (uniforms->source_extent, step->extent, 2);
  STORE (uniforms->tap_spacing, 1 / step->footprint[0], 1 / step->footprint[1]);
  STORE (uniforms->field_choice, step->first_field,
      step->fields == GST_DISSOLVE_FIELDS_BOTH);

  /* Round a warped picture lies the background, unless that is laid under it.
   */
  encode_background (input,
      gst_dissolve_background_shows (request)
          ? 0
          : request->params->background_color,
      rgba, outside);
  memcpy (
      uniforms->outside_texel, outside + plane, sizeof uniforms->outside_texel);
}

void
gst_dissolve_color_to_floats (guint argb, gfloat rgba[4])
{
  gst_dissolve_store (rgba, (const gdouble[]){ RGBA_OF (argb) }, 4);
}

void
gst_dissolve_uniforms_init (
    GstDissolveUniforms *uniforms, const GstDissolveRequest *request)
{
  const GstVideoInfo *output = request->out.info;
  const gdouble aspect =
      gst_dissolve_display_aspect (output, request->out.turn);

  *uniforms = (GstDissolveUniforms){ 0 };
  if (request->out.turn & TURN_SIDEWAYS)
    STORE (uniforms->field.frame_size, output->height, output->width);
  else
    STORE (uniforms->field.frame_size, output->width, output->height);
  STORE (uniforms->field.frame_extent, sqrt (aspect), 1 / sqrt (aspect));
  set_map (&uniforms->field, request, aspect);
  gst_dissolve_sweep_set_uniforms (
      &uniforms->field, request, GST_DISSOLVE_WHOLE_FRAME);

  set_burn (uniforms, request);
  set_output (uniforms, request);

  if (request->a.info)
    set_input (&uniforms->input_a, &request->a, &request->out);
  if (request->b.info)
    set_input (&uniforms->input_b, &request->b, &request->out);
  if (request->matte.info)
    set_input (&uniforms->input_matte, &request->matte, &request->out);
}
