/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "jobs.h"

#include "suite.h"

#define ONE_IN(n) (g_rand_int_range (rand, 0, n) == 0)
#define BETWEEN(low, high) g_rand_double_range (rand, low, high)
#define PICK(n) g_rand_int_range (rand, 0, n)

static void
choose_look (DissolveLook *look, GRand *rand)
{
  gdouble *layers[] = { &look->fire_scorch, &look->fire_flames,
    &look->fire_embers, &look->fire_smoke };
  const guint backgrounds[] = { 0, 0x80204060, 0xff000000, 0xffffff00 };

  look->softness = ONE_IN (3) ? BETWEEN (0, 0.3) : 0;
  look->antialias = ONE_IN (2);
  look->invert = ONE_IN (2);
  look->tint = ONE_IN (6) ? g_rand_int (rand) : G_MAXUINT32;
  look->background_color = backgrounds[PICK (G_N_ELEMENTS (backgrounds))];
  look->noise_tile_x = BETWEEN (0.5, 2);
  look->noise_offset_y = BETWEEN (0, 1);
  look->noise_seed = PICK (5000);
  look->sweep = ONE_IN (5) ? 0 : BETWEEN (0.6, 1);
  look->sweep_shape = PICK (2);
  look->sweep_angle = BETWEEN (0, 360);
  look->sweep_center_x = BETWEEN (0, 1);
  look->burn_size = ONE_IN (12) ? 0 : 0.004 * pow (100, BETWEEN (0, 1));
  look->burn_color = g_rand_int (rand);
  look->burn_brightness = BETWEEN (0.5, 10);
  look->burn_lead_in = ONE_IN (3) ? 0 : BETWEEN (0, 0.2);
  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    *layers[i] = ONE_IN (5) ? 0 : BETWEEN (0.5, 2);
}

static void
choose_wind (DissolveLook *look, GRand *rand)
{
  look->wind_angle = ONE_IN (4) ? 90 * PICK (4) : BETWEEN (0, 360);
  look->wind_strength = ONE_IN (6) ? 0 : BETWEEN (0, 4);
}

/* What else sets the order in which the frame goes. */
static void
choose_order (DissolveLook *look, GRand *rand)
{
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
  /* The frames are noise, so more would leave no tile to skip. */
  if (ONE_IN (4))
    look->picture_weight = BETWEEN (0, 0.2);
  if (ONE_IN (6))
    look->noise_pattern = DISSOLVE_PATTERN_NONE;
}

/* A file of a few flat areas, with cliffs between them. */
static DissolveImage *
terraced_map (GRand *rand)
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

/* An opaque box and a translucent one, on transparent black or on colors that
 * cannot be seen. */
static void
cut_out_overlay (DissolveFrame *frame, GRand *rand)
{
  const gint width = frame->width, height = frame->height;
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

static gboolean
is_rgba (const DissolveFrame *frame)
{
  return g_str_equal (frame->format->name, "RGBA");
}

static const gchar *
choose_format (DissolveGlRequirement need, gboolean is_unusual, GRand *rand)
{
  const gchar *usual[] = { "RGBA", "RGBA", "NV12", "I420" };
  const gchar *unusual[] = { "BGRA", "I420", "P010_10LE", "P010_10LE", "Y42B",
    "Y444", "A420", "UYVY", "I420_10LE", "RGBA64_LE" };
  const gchar *name = is_unusual ? unusual[PICK (G_N_ELEMENTS (unusual))]
                                 : usual[PICK (G_N_ELEMENTS (usual))];

  return dissolve_pixel_format_find (name)->need <= need ? name : "RGBA";
}

static void
maybe_make_hdr (DissolveFrame *frame, GRand *rand)
{
  if (ONE_IN (2)) {
    frame->color.primaries = DISSOLVE_PRIMARIES_BT2020;
    frame->color.transfer =
        ONE_IN (2) ? DISSOLVE_TRANSFER_PQ : DISSOLVE_TRANSFER_HLG;
  }
}

/* Only a transition's inputs may differ from its output. */
static DissolveFrame
choose_input (const DissolveJob *job, const gchar *other, GRand *rand)
{
  const DissolveFrame *out = &job->out;
  const gboolean is_free = job->is_transition;
  const gboolean is_fitted = is_free && ONE_IN (3);
  const gchar *format = is_free && ONE_IN (4) ? other : out->format->name;
  const gint width = is_fitted ? 20 + PICK (600) : out->width;
  const gint height = is_fitted ? 20 + PICK (600) : out->height;
  DissolveFrame frame = frame_random (format, width, height, g_rand_int (rand));

  frame.fit = PICK (3);
  if (frame.format == out->format && !(is_free && ONE_IN (5)))
    frame.color = out->color;
  if (!is_rgba (&frame))
    return frame;

  if (ONE_IN (2))
    cut_out_overlay (&frame, rand);
  else
    FOR_EACH_PIXEL (&frame, x, y)
      frame_at (&frame, x, y)[ALPHA] = 255;
  if (out->is_premultiplied != ONE_IN (6))
    frame_premultiply (&frame);
  return frame;
}

static DissolveFrame
choose_output (const gchar *format, GRand *rand)
{
  const gint width = 1 + PICK (ONE_IN (8) ? 40 : 800);
  const gint height = 1 + PICK (ONE_IN (8) ? 40 : 500);
  DissolveFrame frame = frame_random (format, width, height, 1);

  frame.is_premultiplied = is_rgba (&frame) && ONE_IN (3);
  frame.color.chroma_location = PICK (4);
  frame.color.is_full_range = ONE_IN (2);
  frame.color.matrix =
      ONE_IN (2) ? DISSOLVE_MATRIX_BT709 : DISSOLVE_MATRIX_SMPTE170M;
  return frame;
}

/* Rotation, interlacing and HDR, as cameras give them. */
static void
make_unusual (RandomJob *random, GRand *rand)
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
  maybe_make_hdr (&job->b, rand);
}

/* A ramp from left to right. */
static void
add_matte (RandomJob *random, const gchar *format, GRand *rand)
{
  const gint width = 20 + PICK (600), height = 20 + PICK (600);
  DissolveFrame *matte = &random->job.matte;

  *matte = frame_random (format, width, height, 1);
  FOR_EACH_PIXEL (matte, x, y)
    frame_set_level (matte, x, y, (gdouble) x / width);
  random->look.matte_mode = ONE_IN (3);
  random->look.noise_channel = PICK (2);
}

/* Takes away whatever would leave the style undrawn. */
static void
show_style (RandomJob *random, DissolveStyle style)
{
  DissolveLook *look = &random->look;

  look->burn_style = style;
  look->burn_size = MAX (look->burn_size, 0.05);
  look->sweep = MAX (look->sweep, 0.6);
  look->fire_ash = MAX (look->fire_ash, 0.5);
  look->matte_mode = DISSOLVE_MATTE_MAP;
}

RandomJob *
random_job_new (guint32 seed, DissolveGlRequirement need)
{
  const gboolean is_unusual = (seed + seed / 8) % 4 >= 2;
  const gboolean is_first_of_style = seed < DISSOLVE_N_STYLES;
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  RandomJob *random = g_new0 (RandomJob, 1);
  DissolveLook *look = &random->look;
  DissolveJob *job = &random->job;

  dissolve_look_init (look);
  choose_look (look, rand);
  look->burn_style =
      seed % 2 ? DISSOLVE_STYLE_FIRE : seed / 2 % DISSOLVE_N_STYLES;

  job->look = look;
  job->time = BETWEEN (0, 100);
  job->is_transition = ONE_IN (2);
  job->out = choose_output (choose_format (need, is_unusual, rand), rand);
  if (is_unusual)
    maybe_make_hdr (&job->out, rand);
  if (!dissolve_has_full_alpha (job->out.format))
    look->background_color |= 0xff000000;

  const gchar *other = choose_format (need, is_unusual, rand);

  if (!job->is_transition || is_first_of_style || !ONE_IN (10))
    job->a = choose_input (job, other, rand);
  if (job->is_transition && !ONE_IN (10))
    job->b = choose_input (job, other, rand);
  if (is_unusual)
    make_unusual (random, rand);

  look->noise_pattern = PICK (5);
  look->noise_scale = BETWEEN (0.5, 3);
  if (ONE_IN (5))
    job->map_file = terraced_map (rand);
  if (!ONE_IN (4))
    choose_wind (look, rand);
  choose_order (look, rand);
  look->fire_ash = ONE_IN (2) ? BETWEEN (0.5, 2) : 0;
  look->particle_size = BETWEEN (1, 4);
  if (job->is_transition && ONE_IN (3))
    add_matte (random, other, rand);
  if (is_first_of_style)
    show_style (random, seed);
  return random;
}

void
random_job_free (RandomJob *random)
{
  g_clear_pointer (&random->job.map_file, dissolve_image_unref);
  frame_clear (&random->job.a);
  frame_clear (&random->job.b);
  frame_clear (&random->job.matte);
  frame_clear (&random->job.out);
  g_free (random);
}
