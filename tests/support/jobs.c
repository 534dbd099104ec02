/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "jobs.h"

#include <math.h>
#include <string.h>

#define ONE_IN(n) (g_rand_int_range (dice, 0, n) == 0)
#define BETWEEN(low, high) g_rand_double_range (dice, low, high)
#define PICK(n) g_rand_int_range (dice, 0, n)

static void
choose_look (DissolveLook *look, GRand *dice)
{
  gdouble *layers[] = { &look->fire_scorch, &look->fire_flames,
    &look->fire_embers, &look->fire_smoke };
  const guint backgrounds[] = { 0, 0x80204060, 0xff000000, 0xffffff00 };

  look->softness = ONE_IN (3) ? BETWEEN (0, 0.3) : 0;
  look->antialias = ONE_IN (2);
  look->invert = ONE_IN (2);
  look->tint = ONE_IN (6) ? g_rand_int (dice) : G_MAXUINT32;
  look->background_color = backgrounds[PICK (G_N_ELEMENTS (backgrounds))];
  look->noise_tile_x = BETWEEN (0.5, 2);
  look->noise_offset_y = BETWEEN (0, 1);
  look->noise_seed = PICK (5000);
  look->sweep = ONE_IN (5) ? 0 : BETWEEN (0.6, 1);
  look->sweep_shape = PICK (2);
  look->sweep_angle = BETWEEN (0, 360);
  look->sweep_center_x = BETWEEN (0, 1);
  look->burn_size = ONE_IN (12) ? 0 : 0.004 * pow (100, BETWEEN (0, 1));
  look->burn_color = g_rand_int (dice);
  look->burn_brightness = BETWEEN (0.5, 10);
  look->burn_lead_in = ONE_IN (3) ? 0 : BETWEEN (0, 0.2);
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    *layers[i] = ONE_IN (5) ? 0 : BETWEEN (0.5, 2);
}

static void
choose_wind (DissolveLook *look, GRand *dice)
{
  look->wind_angle = ONE_IN (4) ? 90 * PICK (4) : BETWEEN (0, 360);
  look->wind_strength = ONE_IN (6) ? 0 : BETWEEN (0, 4);
}

/* What else sets the order in which the picture goes. */
static void
choose_order (RandomJob *random, GRand *dice)
{
  DissolveLook *look = &random->look;
  DissolvePoints *points = &look->sweep_points;

  if (ONE_IN (3)) {
    look->sweep_shape = DISSOLVE_SWEEP_POINTS;
    points->length = 1 + PICK (DISSOLVE_MAX_POINTS);
  }
  for (guint i = 0; i < points->length; i++) {
    points->at[i].x = BETWEEN (0, 1);
    points->at[i].y = BETWEEN (0, 1);
    points->at[i].delay = ONE_IN (2) ? BETWEEN (0, 1) : 0;
  }
  if (ONE_IN (3))
    look->sweep_fit = DISSOLVE_SWEEP_FIT_CONTENT;
  /* The pictures are noise, so more would leave no tile to skip. */
  if (ONE_IN (4))
    look->picture_weight = BETWEEN (0, 0.2);
  if (ONE_IN (6))
    look->noise_pattern = DISSOLVE_PATTERN_NONE;
}

/* A file of a few flat areas, with cliffs between them. */
static DissolveImage *
terraced_map (GRand *dice)
{
  DissolveImage *file = dissolve_image_new (600, 400, FALSE, FALSE, NULL);
  const DissolveGrayImage *map = file->channels[DISSOLVE_CHANNEL_RED];
  guint16 levels[4][4];

  for (gint i = 0; i < 16; i++)
    levels[i / 4][i % 4] = PICK (6) * (G_MAXUINT16 / 5);
  for (guint y = 0; y < map->height; y++)
    for (guint x = 0; x < map->width; x++)
      dissolve_gray_image_row (map, y)[x] = levels[y / 100][x / 150];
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
choose_format (DissolveGlRequirement need, gboolean has_quirks, GRand *dice)
{
  const GstVideoFormat plain[] = { GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_RGBA,
    GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_I420 };
  const GstVideoFormat odd[] = { GST_VIDEO_FORMAT_BGRA, GST_VIDEO_FORMAT_I420,
    GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_P010_10LE,
    GST_VIDEO_FORMAT_Y42B, GST_VIDEO_FORMAT_Y444, GST_VIDEO_FORMAT_A420,
    GST_VIDEO_FORMAT_UYVY };
  const GstVideoFormat format = has_quirks ? odd[PICK (G_N_ELEMENTS (odd))]
                                           : plain[PICK (G_N_ELEMENTS (plain))];

  return dissolve_pixel_format_find (gst_video_format_to_string (format))
              ->need <= need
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

static DissolveFrame
describe (const Frame *frame)
{
  if (!frame)
    return (DissolveFrame){ 0 };

  const GstVideoInfo *info = &frame->info;
  const GstVideoChromaSite site = info->chroma_site;
  DissolveFrame desc = {
    .format = dissolve_pixel_format_find (GST_VIDEO_INFO_NAME (info)),
    .width = info->width,
    .height = info->height,
    .color = { gst_video_color_primaries_to_iso (info->colorimetry.primaries),
        gst_video_transfer_function_to_iso (info->colorimetry.transfer),
        gst_video_color_matrix_to_iso (info->colorimetry.matrix),
        info->colorimetry.range != GST_VIDEO_COLOR_RANGE_16_235,
        (site & GST_VIDEO_CHROMA_SITE_V_COSITED ? 2 : 0) +
            !(site & GST_VIDEO_CHROMA_SITE_H_COSITED) },
  };

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++)
    desc.planes[i] = (DissolvePlane){ .data = frame->data + info->offset[i],
      .stride = info->stride[i] };
  return desc;
}

static DissolveFrame
picture_of (const Frame *frame, GRand *dice)
{
  DissolveFrame desc = describe (frame);

  desc.fit = PICK (3);
  return desc;
}

static void
add_quirks (RandomJob *random, GRand *dice)
{
  DissolveJob *job = &random->job;
  DissolveFrame *inputs[] = { &job->a, &job->b };

  random->look.blend_space = PICK (2);
  job->a.field_order = job->out.field_order = ONE_IN (2) ? PICK (3) : 0;
  if (!job->is_transition) {
    job->out.orientation = PICK (8);
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++) {
    inputs[i]->orientation = ONE_IN (2) ? PICK (8) : 0;
    inputs[i]->field_order = ONE_IN (2) ? PICK (3) : 0;
  }
  if (random->b) {
    choose_light (&random->b->info, dice);
    job->b.color = describe (random->b).color;
  }
}

/* A ramp of red, or of luma, with the other channels at random. */
static void
add_matte (RandomJob *random, GstVideoFormat format, GRand *dice)
{
  const gint width = 20 + PICK (600), height = 20 + PICK (600);
  Frame *matte = random->matte = frame_new_random (format, width, height, 1);
  const gint top = (1 << GST_VIDEO_INFO_COMP_DEPTH (&matte->info, 0)) - 1;

  FOR_EACH_PIXEL (matte, x, y)
    frame_set_code (matte, 0, x, y, top * x / width);
  random->job.matte = picture_of (matte, dice);
  random->look.matte_mode = ONE_IN (3);
  random->look.noise_channel = PICK (2);
}

RandomJob *
random_job_new (guint32 seed, DissolveGlRequirement need)
{
  const gboolean has_quirks = (seed + seed / 8) % 4 >= 2;
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  RandomJob *random = g_new0 (RandomJob, 1);
  DissolveLook *look = &random->look;
  DissolveJob *job = &random->job;

  dissolve_look_init (look);
  choose_look (look, dice);
  look->burn_style =
      seed % 2 ? DISSOLVE_STYLE_FIRE : seed / 2 % DISSOLVE_N_STYLES;

  job->look = look;
  job->time = BETWEEN (0, 100);
  job->is_transition = ONE_IN (2);
  random->out = choose_output (choose_format (need, has_quirks, dice), dice);
  if (has_quirks)
    choose_light (&random->out->info, dice);
  const GstVideoInfo *output = &random->out->info;
  if (!dissolve_has_full_alpha (describe (random->out).format))
    look->background_color |= 0xff000000;

  const GstVideoFormat other = choose_format (need, has_quirks, dice);
  if (!job->is_transition || !ONE_IN (10))
    random->a = choose_input (output, job->is_transition, other, dice);
  if (job->is_transition && !ONE_IN (10))
    random->b = choose_input (output, TRUE, other, dice);
  job->a = picture_of (random->a, dice);
  job->b = picture_of (random->b, dice);
  job->out = picture_of (random->out, dice);
  if (has_quirks)
    add_quirks (random, dice);

  look->noise_pattern = PICK (5);
  look->noise_scale = BETWEEN (0.5, 3);
  if (ONE_IN (5))
    job->map_file = terraced_map (dice);
  if (!ONE_IN (4))
    choose_wind (look, dice);
  choose_order (random, dice);
  look->fire_ash = ONE_IN (2) ? BETWEEN (0.5, 2) : 0;
  look->particle_size = BETWEEN (1, 4);
  if (job->is_transition && ONE_IN (3))
    add_matte (random, other, dice);

  return random;
}

void
random_job_free (RandomJob *random)
{
  g_clear_pointer (&random->job.map_file, dissolve_image_unref);
  g_clear_pointer (&random->a, frame_free);
  g_clear_pointer (&random->b, frame_free);
  g_clear_pointer (&random->matte, frame_free);
  frame_free (random->out);
  g_free (random);
}
