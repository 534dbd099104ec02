/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame-uniforms.h"

#include <math.h>
#include <string.h>

#include "video/color-repr.h"
#include "styles/flakes.h"
#include "sweep.h"

#define STORE DISSOLVE_STORE

#define THINNEST_BAND 1e-6

static gdouble
channel (guint argb, guint shift)
{
  return ((argb >> shift) & 0xff) / 255.0;
}

#define RGB_OF(argb) channel (argb, 16), channel (argb, 8), channel (argb, 0)
#define RGBA_OF(argb) RGB_OF (argb), channel (argb, 24)

static void
set_map (DissolveFieldUniforms *field, const DissolveJob *job, gdouble aspect)
{
  const DissolveLook *look = job->look;
  gdouble shown_x = 1, shown_y = 1;

  if (job->map_file && look->noise_fit == DISSOLVE_NOISE_FIT_COVER) {
    const gdouble wider =
        (gdouble) job->map_file->width / job->map_file->height / aspect;
    shown_x = MIN (1 / wider, 1);
    shown_y = MIN (wider, 1);
  }
  STORE (field->map_transform, look->noise_tile_x * shown_x,
      look->noise_tile_y * shown_y,
      look->noise_tile_x * (1 - shown_x) / 2 + look->noise_offset_x,
      look->noise_tile_y * (1 - shown_y) / 2 + look->noise_offset_y);
}

/* The edge offset at which v / softness is A's weight in the mix. */
static gdouble
plain_mix_offset (const DissolveJob *job)
{
  const gdouble a = job->look->amount, s = job->look->softness;

  if (!dissolve_job_tracks_matte (job))
    return s * (1 - a);
  if (a == 0 || a == 1)
    return 1 - 2 * a;
  return (s - FIELD_GAIN) / 2;
}

static void
set_burn (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  const DissolveStyleInfo *style = dissolve_style_of (look);
  const gdouble a = look->amount, s = look->softness;
  const gdouble w = style->get_extent ? look->burn_size : 0;
  const gdouble lead = look->burn_lead_in > 0
      ? MAX (w - s, 0) * MAX (1 - a / look->burn_lead_in, 0)
      : 0;

  uniforms->edge_offset =
      (gfloat) (dissolve_job_is_plain_mix (job) ? plain_mix_offset (job)
                                                : s * (1 - a) + lead - a);
  uniforms->burn_strength = a >= DISSOLVE_IGNITION_AMOUNT && w > 0 ? 1 : 0;
  uniforms->band_scale = (gfloat) (1 / MAX (w, THINNEST_BAND));
  STORE (uniforms->wind_direction, cos (look->wind_angle * G_PI / 180),
      sin (look->wind_angle * G_PI / 180));
  if (dissolve_style_has_flakes (look))
    dissolve_flakes_set_uniforms (uniforms, look);
  if (style->set_uniforms)
    style->set_uniforms (uniforms, job);

  STORE (uniforms->band_color, RGB_OF (look->burn_color));
  for (gsize i = 0; i < G_N_ELEMENTS (uniforms->band_color); i++)
    uniforms->band_color[i] *=
        (gfloat) look->burn_brightness * uniforms->burn_strength;
}

static void
set_input (DissolveInputUniforms *input, const DissolveFrame *frame,
    const DissolveFrame *output)
{
  const DissolvePlacement placement = dissolve_place (frame, output);
  const DissolveRect rect = placement.rect;
  const DissolvePixelFormat *format = frame->format;
  const DissolveFrame *read = placement.is_resampled ? output : frame;
  const gdouble scale_x = (gdouble) read->width / rect.w,
                scale_y = (gdouble) read->height / rect.h;

  STORE (input->size, read->width, read->height);
  STORE (input->box, rect.x + rect.w / 2.0, rect.y + rect.h / 2.0, rect.w / 2.0,
      rect.h / 2.0);
  if (placement.is_resampled)
    STORE (input->fit, 1, 1, 0, 0);
  else
    STORE (input->fit, scale_x, scale_y, -rect.x * scale_x, -rect.y * scale_y);

  const DissolveSampling chroma =
      dissolve_sampling (format, 1, placement.chroma_location);
  const gdouble across = 1 / chroma.step[0] /
      dissolve_pixel_format_scale (format, 1, 0, read->width);
  const gdouble down = 1 / chroma.step[1] /
      dissolve_pixel_format_scale (format, 1, 1, read->height);

  STORE (input->chroma, across, down,
      (chroma.step[0] / 2 - chroma.site[0]) * across,
      (chroma.step[1] / 2 - chroma.site[1]) * down);
}

/* Converts the background color to the frame's color space in `rgba`, and to
 * the values that its planes store in `texel`. */
static void
encode_background (
    const DissolveFrame *frame, guint argb, gfloat rgba[4], gfloat texel[4])
{
  const DissolveColorRepr repr = dissolve_color_repr_of (frame);
  const guint visible = argb >> 24 ? argb : 0;
  gdouble color[4] = { RGBA_OF (visible) };

  dissolve_color_space_from_working (repr.space, color);
  dissolve_store (rgba, color, 4);
  if (!dissolve_has_full_alpha (frame->format))
    color[3] = 1;
  dissolve_color_repr_encode (repr, color, texel);
}

static void
set_output (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveFrame *output = &job->out;

  STORE (uniforms->output_size, output->width, output->height);
  dissolve_store (uniforms->chroma_site,
      dissolve_sampling (output->format, 1, output->color.chroma_location).site,
      2);
  encode_background (output, job->look->background_color, uniforms->background,
      uniforms->background_texel);
  if (dissolve_job_flattens_a (job)) {
    gfloat texel[4];

    encode_background (
        &job->a, job->look->background_color, uniforms->background_of_a, texel);
  }
}

void
dissolve_uniforms_set_resampling (DissolveUniforms *uniforms,
    const DissolveJob *job, const DissolveFrame *input,
    const DissolveResampleStep *step, guint plane, const guint source_size[2])
{
  gfloat rgba[4], outside[2 * DISSOLVE_MAX_PLANES] = { 0 };

  dissolve_store (uniforms->to_source_x, step->to_source.rows[0], 3);
  dissolve_store (uniforms->to_source_y, step->to_source.rows[1], 3);
  dissolve_store (uniforms->to_source_w, step->to_source.rows[2], 3);
  STORE (uniforms->source_size, source_size[0], source_size[1]);
  dissolve_store (uniforms->source_extent, step->extent, 2);
  STORE (uniforms->tap_spacing, 1 / step->footprint[0], 1 / step->footprint[1]);
  STORE (uniforms->interlace_field, step->first_field,
      step->fields == DISSOLVE_FIELDS_BOTH);

  /* The area around a warped input gets the background color, unless the filter
   * composites the background under the input later. */
  encode_background (input,
      !job->is_transition && dissolve_background_shows (job)
          ? 0
          : job->look->background_color,
      rgba, outside);
  memcpy (
      uniforms->outside_texel, outside + plane, sizeof uniforms->outside_texel);
}

void
dissolve_color_to_floats (guint argb, gfloat rgba[4])
{
  dissolve_store (rgba, (const gdouble[]){ RGBA_OF (argb) }, 4);
}

void
dissolve_uniforms_init (DissolveUniforms *uniforms, const DissolveJob *job)
{
  const DissolveFrame *output = &job->out;
  const gdouble aspect =
      dissolve_frame_display_aspect (output, job->out.orientation);

  *uniforms = (DissolveUniforms){ 0 };
  if (job->out.orientation & ORIENT_TRANSPOSE)
    STORE (uniforms->field.frame_size, output->height, output->width);
  else
    STORE (uniforms->field.frame_size, output->width, output->height);
  STORE (uniforms->field.frame_extent, sqrt (aspect), 1 / sqrt (aspect));
  set_map (&uniforms->field, job, aspect);
  dissolve_sweep_set_uniforms (&uniforms->field, job, DISSOLVE_WHOLE_FRAME);

  set_burn (uniforms, job);
  set_output (uniforms, job);

  if (job->a.format)
    set_input (&uniforms->input_a, &job->a, &job->out);
  if (job->b.format)
    set_input (&uniforms->input_b, &job->b, &job->out);
  if (job->matte.format)
    set_input (&uniforms->input_matte, &job->matte, &job->out);
}
