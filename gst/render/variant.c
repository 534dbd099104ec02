/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "variant.h"

/* As in input.glsl and picture.glsl. */
enum
{
  PLANES_MISSING = 0
};
enum
{
  OUTPUT_RGBA,
  OUTPUT_LUMA,
  OUTPUT_CHROMA
};

static void
describe_input (const GstDissolvePicture *input, const GstVideoInfo *output,
    guint8 *planes, guint8 *fitted)
{
  *planes =
      input->buffer ? GST_VIDEO_INFO_N_PLANES (input->info) : PLANES_MISSING;
  *fitted = input->buffer && gst_dissolve_needs_fitting (input, output);
}

GstDissolveVariant
gst_dissolve_variant_for (const GstDissolveRequest *request,
    GstDissolvePass pass, guint plane, gboolean compute)
{
  const GstDissolveParams *params = request->params;
  const GstVideoInfo *output = request->out.info;
  const gboolean is_fire = params->burn_style == GST_DISSOLVE_STYLE_FIRE;
  GstDissolveVariant variant = { .pass = pass, .compute = compute };

  if (is_fire && pass != GST_DISSOLVE_PASS_PEAK)
    variant.style = GST_DISSOLVE_STYLE_FIRE;

  if (pass == GST_DISSOLVE_PASS_PICTURE ||
      pass == GST_DISSOLVE_PASS_FIRE_SOURCE) {
    describe_input (&request->a, output, &variant.a_planes, &variant.a_fitted);
    /* Fire would hardly notice the saving, and is slow to compile again. */
    variant.soft = params->softness > 0 || is_fire;
    variant.tinted = params->tint != G_MAXUINT32 || is_fire;
  }

  if (is_fire &&
      (pass == GST_DISSOLVE_PASS_PICTURE ||
          pass >= GST_DISSOLVE_PASS_FIRE_SPREAD)) {
    variant.flames = params->fire_flames > 0;
    variant.embers = params->fire_embers > 0;
    variant.smoke = params->fire_smoke > 0;
  }

  if (pass == GST_DISSOLVE_PASS_PICTURE) {
    describe_input (&request->b, output, &variant.b_planes, &variant.b_fitted);
    variant.style = params->burn_style;
    variant.view = params->view;
    variant.antialias = params->antialias || is_fire;
    variant.scorch = is_fire && params->fire_scorch > 0;
    variant.backdrop =
        request->b.buffer || gst_dissolve_params_background_alpha (params) > 0;
    variant.transition = request->is_transition;
    variant.flatten = !gst_dissolve_has_full_alpha (output->finfo);
    if (GST_VIDEO_INFO_IS_YUV (output))
      variant.output = plane == 0 ? OUTPUT_LUMA : OUTPUT_CHROMA;
  }
  return variant;
}

gchar *
gst_dissolve_variant_to_defines (const GstDissolveVariant *variant)
{
  /* In the order of the fields. */
  static const gchar *const names[] = { "PASS", "COMPUTE", "STYLE", "VIEW",
    "ANTIALIAS", "SOFT", "TINTED", "BACKDROP", "SCORCH", "FLAMES", "EMBERS",
    "SMOKE", "A_PLANES", "A_FITTED", "B_PLANES", "B_FITTED", "TRANSITION",
    "OUTPUT", "FLATTEN" };
  G_STATIC_ASSERT (G_N_ELEMENTS (names) == sizeof *variant);
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (
        text, "#define %s %u\n", names[i], ((const guint8 *) variant)[i]);
  return g_string_free (text, FALSE);
}
