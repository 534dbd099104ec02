/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "requests.h"

#include <math.h>
#include <string.h>

#include "control/properties.h"
#include "looks.h"

#define ONE_IN(n) (g_rand_int_range (dice, 0, n) == 0)
#define BETWEEN(low, high) g_rand_double_range (dice, low, high)
#define PICK(n) g_rand_int_range (dice, 0, n)

static void
choose_look (GstDissolveParams *params, GRand *dice)
{
  gdouble *layers[] = { &params->fire_scorch, &params->fire_flames,
    &params->fire_embers, &params->fire_smoke };
  const guint backgrounds[] = { 0, 0x80204060, 0xff000000, 0xffffff00 };

  params->softness = ONE_IN (3) ? BETWEEN (0, 0.3) : 0;
  params->antialias = ONE_IN (2);
  params->invert = ONE_IN (2);
  params->tint = ONE_IN (6) ? g_rand_int (dice) : G_MAXUINT32;
  params->background_color = backgrounds[PICK (G_N_ELEMENTS (backgrounds))];
  params->noise_tile_x = BETWEEN (0.5, 2);
  params->noise_offset_y = BETWEEN (0, 1);
  params->noise_seed = PICK (5000);
  params->sweep = ONE_IN (5) ? 0 : BETWEEN (0.6, 1);
  params->sweep_shape = PICK (2);
  params->sweep_angle = BETWEEN (0, 360);
  params->sweep_center_x = BETWEEN (0, 1);
  params->burn_size = ONE_IN (12) ? 0 : 0.004 * pow (100, BETWEEN (0, 1));
  params->burn_color = g_rand_int (dice);
  params->burn_brightness = BETWEEN (0.5, 10);
  params->burn_lead_in = ONE_IN (3) ? 0 : BETWEEN (0, 0.2);
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    *layers[i] = ONE_IN (5) ? 0 : BETWEEN (0.5, 2);
}

static void
choose_wind (GstDissolveParams *params, GRand *dice)
{
  params->wind_angle = ONE_IN (4) ? 90 * PICK (4) : BETWEEN (0, 360);
  params->wind_strength = ONE_IN (6) ? 0 : BETWEEN (0, 4);
}

/* What else sets the order in which the picture goes. */
static void
choose_order (RandomRequest *random, GRand *dice)
{
  GstDissolveParams *params = &random->params;
  GstDissolvePoints *points = &params->sweep_points;

  if (ONE_IN (3)) {
    params->sweep_shape = GST_DISSOLVE_SWEEP_POINTS;
    points->length = 1 + PICK (MOST_SWEEP_POINTS);
  }
  for (guint i = 0; i < points->length; i++) {
    points->at[i].x = BETWEEN (0, 1);
    points->at[i].y = BETWEEN (0, 1);
    points->at[i].delay = ONE_IN (2) ? BETWEEN (0, 1) : 0;
  }
  if (ONE_IN (3))
    params->sweep_fit = GST_DISSOLVE_SWEEP_FIT_CONTENT;
  /* The pictures are noise, so more would leave no tile to skip. */
  if (ONE_IN (4))
    params->picture_weight = BETWEEN (0, 0.2);
  if (ONE_IN (6))
    random->request.map.recipe.pattern = GST_DISSOLVE_PATTERN_NONE;
}

/* A file of a few flat areas, with cliffs between them. */
static GstDissolveArtwork *
terraced_map (GRand *dice)
{
  GstDissolveArtwork *file =
      gst_dissolve_artwork_new (600, 400, FALSE, FALSE, NULL);
  const GstDissolveImage *map = file->channels[GST_DISSOLVE_CHANNEL_RED];
  guint16 levels[4][4];

  for (gint i = 0; i < 16; i++)
    levels[i / 4][i % 4] = PICK (6) * (G_MAXUINT16 / 5);
  for (guint y = 0; y < map->height; y++)
    for (guint x = 0; x < map->width; x++)
      gst_dissolve_image_row (map, y)[x] = levels[y / 100][x / 150];
  return file;
}

/* An opaque box and a translucent one, on transparent black or on colours that
 * cannot be seen. */
static void
cut_out_overlay (Frame *frame, GRand *dice)
{
  const gint width = frame->info.width, height = frame->info.height;
  const gint left = PICK (width), top = PICK (height);
  const gboolean keeps_color = ONE_IN (2);

  FOR_EACH_PIXEL (frame, x, y) {
    guint8 *pixel = frame_at (frame, x, y);

    if (ABS (x - left) < width / 4 && ABS (y - top) < height / 4)
      pixel[ALPHA] = 255;
    else if (ABS (x - width / 2) >= width / 9 || ABS (y - top) >= height / 3)
      memset (pixel + (keeps_color ? ALPHA : RED), 0, keeps_color ? 1 : 4);
  }
}

static GstVideoFormat
choose_format (GstDissolveNeed need, gboolean has_quirks, GRand *dice)
{
  const GstVideoFormat plain[] = { GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_RGBA,
    GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_I420 };
  const GstVideoFormat odd[] = { GST_VIDEO_FORMAT_BGRA, GST_VIDEO_FORMAT_I420,
    GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_P010_10LE,
    GST_VIDEO_FORMAT_Y42B, GST_VIDEO_FORMAT_Y444, GST_VIDEO_FORMAT_A420,
    GST_VIDEO_FORMAT_UYVY };
  const GstVideoFormat format = has_quirks ? odd[PICK (G_N_ELEMENTS (odd))]
                                           : plain[PICK (G_N_ELEMENTS (plain))];

  return gst_dissolve_pixel_format_get (format)->need <= need
      ? format
      : GST_VIDEO_FORMAT_RGBA;
}

static void
choose_light (GstVideoInfo *info, GRand *dice)
{
  if (ONE_IN (2)) {
    info->colorimetry.primaries = GST_VIDEO_COLOR_PRIMARIES_BT2020;
    info->colorimetry.transfer = ONE_IN (2) ? GST_VIDEO_TRANSFER_SMPTE2084
                                            : GST_VIDEO_TRANSFER_ARIB_STD_B67;
  }
}

static Frame *
choose_input (const GstVideoInfo *output, gboolean is_free,
    GstVideoFormat other, GRand *dice)
{
  const gboolean is_fitted = is_free && ONE_IN (3);
  const GstVideoFormat format =
      is_free && ONE_IN (4) ? other : GST_VIDEO_INFO_FORMAT (output);
  const gint width = is_fitted ? 20 + PICK (600) : output->width;
  const gint height = is_fitted ? 20 + PICK (600) : output->height;
  Frame *frame = frame_new_random (format, width, height, g_rand_int (dice));

  if (format == GST_VIDEO_INFO_FORMAT (output) && !(is_free && ONE_IN (5))) {
    frame->info.colorimetry = output->colorimetry;
    frame->info.chroma_site = output->chroma_site;
  }
  if (format == GST_VIDEO_FORMAT_RGBA && ONE_IN (2))
    cut_out_overlay (frame, dice);
  else if (format == GST_VIDEO_FORMAT_RGBA)
    FOR_EACH_PIXEL (frame, x, y)
      frame_at (frame, x, y)[ALPHA] = 255;
  return frame;
}

static Frame *
choose_output (GstVideoFormat format, GRand *dice)
{
  const gint width = 1 + PICK (ONE_IN (8) ? 40 : 800);
  const gint height = 1 + PICK (ONE_IN (8) ? 40 : 500);
  Frame *frame = frame_new_random (format, width, height, 1);

  if (GST_VIDEO_INFO_IS_YUV (&frame->info)) {
    frame->info.chroma_site = 1 << PICK (3);
    gst_video_colorimetry_from_string (
        &frame->info.colorimetry, ONE_IN (2) ? "bt709" : "1:4:7:1");
  }
  return frame;
}

static GstDissolvePicture
picture_of (const Frame *frame, GRand *dice)
{
  return (GstDissolvePicture){ .info = frame ? &frame->info : NULL,
    .framing = PICK (3) };
}

static void
add_quirks (RandomRequest *random, GRand *dice)
{
  GstDissolveRequest *request = &random->request;
  GstDissolvePicture *inputs[] = { &request->a, &request->b };

  random->params.blend_space = PICK (2);
  request->a.scan = request->out.scan = ONE_IN (2) ? PICK (3) : 0;
  if (!request->is_transition) {
    request->out.turn = PICK (8);
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++) {
    inputs[i]->turn = ONE_IN (2) ? PICK (8) : 0;
    inputs[i]->scan = ONE_IN (2) ? PICK (3) : 0;
  }
  if (random->b)
    choose_light (&random->b->info, dice);
}

/* A ramp of red, or of luma, with the other channels at random. */
static void
add_matte (RandomRequest *random, GstVideoFormat format, GRand *dice)
{
  const gint width = 20 + PICK (600), height = 20 + PICK (600);
  Frame *matte = random->matte = frame_new_random (format, width, height, 1);
  const gint top = (1 << GST_VIDEO_INFO_COMP_DEPTH (&matte->info, 0)) - 1;

  FOR_EACH_PIXEL (matte, x, y)
    frame_set_code (matte, 0, x, y, top * x / width);
  random->request.matte = picture_of (matte, dice);
  random->params.matte_mode = ONE_IN (3);
  random->params.noise_channel = PICK (2);
}

RandomRequest *
random_request_new (guint32 seed, GstDissolveNeed need)
{
  const gboolean has_quirks = (seed + seed / 8) % 4 >= 2;
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  RandomRequest *random = g_new0 (RandomRequest, 1);
  GstDissolveParams *params = &random->params;
  GstDissolveRequest *request = &random->request;

  gst_dissolve_params_init (params);
  choose_look (params, dice);
  params->burn_style =
      seed % 2 ? GST_DISSOLVE_STYLE_FIRE : seed / 2 % N_BURN_STYLES;

  request->params = params;
  request->time = BETWEEN (0, 100);
  request->is_transition = ONE_IN (2);
  random->out = choose_output (choose_format (need, has_quirks, dice), dice);
  if (has_quirks)
    choose_light (&random->out->info, dice);
  const GstVideoInfo *output = &random->out->info;
  if (!gst_dissolve_has_full_alpha (output->finfo))
    params->background_color |= 0xff000000;

  const GstVideoFormat other = choose_format (need, has_quirks, dice);
  if (!request->is_transition || !ONE_IN (10))
    random->a = choose_input (output, request->is_transition, other, dice);
  if (request->is_transition && !ONE_IN (10))
    random->b = choose_input (output, TRUE, other, dice);
  request->a = picture_of (random->a, dice);
  request->b = picture_of (random->b, dice);
  request->out = picture_of (random->out, dice);
  if (has_quirks)
    add_quirks (random, dice);

  request->map.recipe = (GstDissolveRecipe){ PICK (5), params->noise_seed, 0,
    gst_dissolve_display_aspect (output, request->out.turn) };
  request->map.recipe.scale = BETWEEN (0.5, 3);
  if (ONE_IN (5))
    request->map.file = terraced_map (dice);
  if (!ONE_IN (4))
    choose_wind (params, dice);
  choose_order (random, dice);
  params->fire_ash = ONE_IN (2) ? BETWEEN (0.5, 2) : 0;
  params->particle_size = BETWEEN (1, 4);
  if (request->is_transition && ONE_IN (3))
    add_matte (random, other, dice);
  gst_dissolve_request_simplify (request, params);
  return random;
}

void
random_request_free (RandomRequest *random)
{
  gst_dissolve_map_spec_clear (&random->request.map);
  g_clear_pointer (&random->a, frame_free);
  g_clear_pointer (&random->b, frame_free);
  g_clear_pointer (&random->matte, frame_free);
  frame_free (random->out);
  g_free (random);
}
