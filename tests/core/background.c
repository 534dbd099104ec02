/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Over a transition's opaque background, a transparent A or B is drawn as the
 * same card is when it is flattened onto that color. */

#include "constants.h"
#include "frame.h"
#include "gl.h"
#include "suite.h"

#define WIDTH 192
#define HEIGHT 108

/* With colors that are multiples of 5, this alpha flattens to whole codes. */
#define BACKGROUND 0xff285078
#define TWO_FIFTHS 102

/* The flattened card is rounded to codes, and a style may brighten it. The
 * flakes' layer rounds it again, to steps of two codes. */
#define TOLERANCE 3

typedef struct
{
  DissolveOffscreen *offscreen;
  DissolveLook look;
  DissolveJob job; /* it owns its frames */
} Scene;

/* An opaque box and a translucent one. Some tiles are wholly transparent, and
 * they hold a color that must not show. */
static DissolveFrame
card_new (gint width, gint height, guint8 translucent)
{
  DissolveFrame card = frame_random ("RGBA", width, height, 1);

  FOR_EACH_PIXEL (&card, x, y) {
    const gint column = 7 * x / width, row = 5 * y / height;
    const gboolean is_in_box = row >= 1 && row <= 2 && column >= 2;
    const guint8 pixel[4] = { 180, 70 + 5 * (x % 20), 70 + 5 * (y % 20),
      is_in_box && column <= 4 ? (column == 4 ? translucent : 255) : 0 };

    memcpy (frame_at (&card, x, y), pixel, sizeof pixel);
  }
  return card;
}

static void
replace (DissolveFrame *frame, DissolveFrame with)
{
  frame_clear (frame);
  *frame = with;
}

static void
scene_init (Scene *scene, DissolveStyle style)
{
  DissolveLook *look = &scene->look;

  g_assert_true (dissolve_look_load (look, "paper", NULL));
  look->burn_style = style;
  look->amount = 0.5;
  look->background_color = BACKGROUND;
  scene->offscreen = open_offscreen ();
  scene->job = (DissolveJob){ look, 1.5, .is_transition = TRUE,
    .a = card_new (WIDTH, HEIGHT, TWO_FIFTHS),
    .b = frame_random ("RGBA", WIDTH, HEIGHT, 2),
    .out = frame_random ("RGBA", WIDTH, HEIGHT, 3) };
  FOR_EACH_PIXEL (&scene->job.b, x, y)
    frame_at (&scene->job.b, x, y)[ALPHA] = 255;
}

static void
scene_clear (Scene *scene)
{
  dissolve_offscreen_free (scene->offscreen);
  frame_clear (&scene->job.a);
  frame_clear (&scene->job.b);
  frame_clear (&scene->job.matte);
  frame_clear (&scene->job.out);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

/* Skips the test if this GL cannot draw the format. */
static gboolean
can_draw (const Scene *scene, const gchar *format)
{
  if (dissolve_pixel_format_find (format)->need <=
      dissolve_offscreen_get_caps (scene->offscreen)->formats)
    return TRUE;
  g_test_skip ("This GL flavor lacks the format");
  return FALSE;
}

/* A, as the filter shows it at amount 0. */
static DissolveFrame
draw_over (const Scene *scene, guint background, const gchar *format)
{
  g_auto (DissolveFrame) out = frame_random (format, WIDTH, HEIGHT, 1);
  DissolveLook look;
  const DissolveJob job = { &look, .a = scene->job.a, .out = out };

  dissolve_look_init (&look);
  look.background_color = background;
  look.blend_space = scene->look.blend_space;
  return draw_offscreen (scene->offscreen, &job);
}

static void
assert_draws_as (const Scene *scene, const DissolveJob *other, gint tolerance)
{
  g_auto (DissolveFrame) expected = draw_offscreen (scene->offscreen, other);
  g_auto (DissolveFrame) actual =
      draw_offscreen (scene->offscreen, &scene->job);

  assert_near (frame_max_difference (&actual, &expected), 0, tolerance);
}

static void
assert_burns_as_if_flattened (const Scene *scene)
{
  g_auto (DissolveFrame) flat = draw_over (scene, BACKGROUND, "RGBA");
  DissolveJob job = scene->job;

  job.a = flat;
  job.a.color.transfer = scene->job.a.color.transfer;
  assert_draws_as (scene, &job, TOLERANCE);
}

static void
add_ramp_matte (Scene *scene)
{
  DissolveFrame *matte = &scene->job.matte;

  *matte = frame_random ("RGBA", WIDTH, HEIGHT, 1);
  FOR_EACH_PIXEL (matte, x, y)
    frame_set_level (matte, x, y, (gdouble) x / WIDTH);
}

static void
every_style_burns_the_background (guint style)
{
  g_auto (Scene) scene;

  scene_init (&scene, style);
  scene.look.fire_ash = 1;
  assert_burns_as_if_flattened (&scene);
  dissolve_offscreen_get_caps (scene.offscreen)->culling =
      DISSOLVE_CULLING_NONE;
  assert_burns_as_if_flattened (&scene);
}

/* The flakes and the field read A in passes of their own. */
static const struct
{
  DissolveStyle style;
  const gchar *settings;
} variations[] = {
  { DISSOLVE_STYLE_GLOW, "tint=0xffff8040" },
  { DISSOLVE_STYLE_GLOW, "tint=0x80ffffff" },
  { DISSOLVE_STYLE_GLOW, "sweep=1 sweep-fit=content" },
  { DISSOLVE_STYLE_INK, "picture-weight=0.5" },
  { DISSOLVE_STYLE_DISINTEGRATE, "blend-space=linear" },
  { DISSOLVE_STYLE_NONE, "blend-space=linear picture-weight=0.5 softness=0.5" },
  { DISSOLVE_STYLE_NONE, "noise-pattern=none sweep=0" },
};

static void
scene_init_variation (Scene *scene, guint index)
{
  g_auto (GStrv) words = g_strsplit_set (variations[index].settings, " =", -1);

  scene_init (scene, variations[index].style);
  for (gsize i = 0; words[i]; i += 2)
    g_assert_true (
        dissolve_look_set (&scene->look, words[i], words[i + 1], NULL));
}

static void
settings_treat_the_background_as_part_of_a (guint index)
{
  g_auto (Scene) scene;

  scene_init_variation (&scene, index);
  /* An opaque B would make the whole frame content in any case. */
  if (scene.look.sweep_fit == DISSOLVE_SWEEP_FIT_CONTENT)
    replace (&scene.job.b, card_new (WIDTH, HEIGHT, 0));
  assert_burns_as_if_flattened (&scene);
}

static void
matte_burns_the_background (guint mode)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  scene.look.matte_mode = mode;
  add_ramp_matte (&scene);
  assert_burns_as_if_flattened (&scene);
}

/* A's format, and the output's. */
static const gchar *const formats[][2] = { { "A420", "RGBA" },
  { "A444_10LE", "RGBA" }, { "RGBA64_LE", "RGBA" }, { "ARGB64", "BGRA" },
  { "RGBA", "NV12" }, { "RGBA", "A420" }, { "BGRA", "UYVY" } };

static void
every_kind_of_format_burns_the_background (guint index)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_HIGHLIGHT);
  if (!can_draw (&scene, formats[index][0]) ||
      !can_draw (&scene, formats[index][1]))
    return;
  replace (&scene.job.a, draw_over (&scene, 0, formats[index][0]));
  replace (&scene.job.out, frame_random (formats[index][1], WIDTH, HEIGHT, 1));
  assert_burns_as_if_flattened (&scene);
}

/* Enlarged, shrunk, and between bars. */
static const gint sizes[][2] = { { 96, 54 }, { 320, 180 }, { 108, 108 } };

static void
fitted_card_burns_the_background (guint index)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  replace (
      &scene.job.a, card_new (sizes[index][0], sizes[index][1], TWO_FIFTHS));
  assert_burns_as_if_flattened (&scene);
}

static void
premultiplied_card_burns_the_background (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  frame_premultiply (&scene.job.a);
  assert_burns_as_if_flattened (&scene);
}

/* The card has no translucent pixels, as those are blended in the output's
 * color space. */
static void
picture_weight_reads_the_background_in_the_cards_color_space (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  replace (&scene.job.a, card_new (WIDTH, HEIGHT, 0));
  scene.job.a.color.transfer = DISSOLVE_TRANSFER_SRGB;
  scene.look.picture_weight = 0.5;
  scene.job.out.color.primaries = DISSOLVE_PRIMARIES_BT2020;
  scene.job.out.color.transfer = DISSOLVE_TRANSFER_PQ;
  assert_burns_as_if_flattened (&scene);
}

static const gchar *const alpha_formats[] = { ALPHA_FORMATS };

/* The output has A's format, in which opaque tiles may be copied. */
static void
ends_are_the_flattened_card_and_b (guint index)
{
  const gchar *format = alpha_formats[index];
  const gdouble amounts[] = { 0, 1e-5, 1 - 1e-5, 1 };
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  if (!can_draw (&scene, format))
    return;
  replace (&scene.job.a, draw_over (&scene, 0, format));
  replace (&scene.job.b, draw_over (&scene, 0xff00ff00, format));
  replace (&scene.job.out, frame_like (&scene.job.a));
  g_auto (DissolveFrame) flat = draw_over (&scene, BACKGROUND, format);

  for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) {
    scene.look.amount = amounts[i];
    g_auto (DissolveFrame) out = draw_offscreen (scene.offscreen, &scene.job);

    assert_equal_ints (
        frame_max_difference (&out, amounts[i] < 0.5 ? &flat : &scene.job.b),
        0);
  }
}

/* The answer for an opaque frame must not be kept for the next one. */
static void
shrunk_card_is_flattened_after_an_opaque_frame (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  scene.look.amount = 0;
  for (guint32 serial = 1; serial <= 2; serial++) {
    replace (&scene.job.a, card_new (2 * WIDTH, 2 * HEIGHT, TWO_FIFTHS));
    scene.job.a.serial = serial;
    FOR_EACH_PIXEL (&scene.job.a, x, y)
      frame_at (&scene.job.a, x, y)[ALPHA] |= serial == 1 ? 255 : 0;
    assert_burns_as_if_flattened (&scene);
  }
}

static guint n_programs;

static void
count_programs (DissolveLogLevel level, const gchar *file,
    const gchar *function, gint line, const gchar *format, va_list args)
{
  n_programs += g_str_has_prefix (format, "compiling");
}

/* In linear light, opaque frames have programs of their own. */
static void
warm_up_serves_a_card_and_an_opaque_frame (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  scene.look.blend_space = DISSOLVE_BLEND_LINEAR;
  g_auto (DissolveFrame) flat = draw_over (&scene, BACKGROUND, "RGBA");
  DissolveJob opaque = scene.job;

  opaque.a = flat;
  g_assert_true (dissolve_offscreen_warm_up (scene.offscreen, &opaque, NULL));
  const guint n_warm = n_programs;

  assert_draws_as (&scene, &opaque, TOLERANCE);
  g_assert_true (n_warm > 0 && n_programs == n_warm);
}

static void
background_burns_before_b_has_started (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  replace (&scene.job.b, (DissolveFrame){ 0 });
  assert_burns_as_if_flattened (&scene);
}

static void
matte_with_no_b_burns_as_the_filter_does (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_FIRE);
  replace (&scene.job.b, (DissolveFrame){ 0 });
  add_ramp_matte (&scene);
  scene.look.sweep = 0.5;
  scene.look.sweep_fit = DISSOLVE_SWEEP_FIT_CONTENT;

  DissolveJob filter = scene.job;

  filter.is_transition = FALSE;
  assert_draws_as (&scene, &filter, 0);
}

/* In the filter, and in a transition whose background is not quite opaque. */
static void
background_does_not_burn_elsewhere (guint is_transition)
{
  const guint8 opaque[4] = { 0x28, 0x50, 0x78, 0xff };
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  scene.job.is_transition = (gboolean) is_transition;
  scene.look.background_color = BACKGROUND - (is_transition << 24);
  g_auto (DissolveFrame) out = draw_offscreen (scene.offscreen, &scene.job);

  FOR_EACH_PIXEL (&out, x, y) {
    const guint8 *pixel = frame_at (&out, x, y);

    if (frame_at (&scene.job.a, x, y)[ALPHA] == 0 && !is_transition)
      g_assert_cmpmem (pixel, 4, opaque, 4);
    else if (frame_at (&scene.job.a, x, y)[ALPHA] == 0 && pixel[ALPHA] > 0)
      g_assert_cmpmem (pixel, 3, frame_at (&scene.job.b, x, y), 3);
  }
}

/* Makes the card B, and the opaque frame A. */
static void
swap_inputs (Scene *scene)
{
  const DissolveFrame a = scene->job.a;

  scene->job.a = scene->job.b;
  scene->job.b = a;
}

static void
assert_arrives_as_if_flattened (const Scene *scene)
{
  Scene swapped = *scene;
  DissolveJob job = scene->job;

  swap_inputs (&swapped);
  g_auto (DissolveFrame) flat = draw_over (&swapped, BACKGROUND, "RGBA");

  job.b = flat;
  assert_draws_as (scene, &job, TOLERANCE);
}

static const DissolveCulling cullings[] = { DISSOLVE_CULLING_ALL,
  DISSOLVE_CULLING_COSTLY, DISSOLVE_CULLING_NONE };

static void
every_style_reveals_b_over_the_background (guint style)
{
  g_auto (Scene) scene;

  scene_init (&scene, style);
  swap_inputs (&scene);
  scene.look.fire_ash = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (cullings); i++) {
    dissolve_offscreen_get_caps (scene.offscreen)->culling = cullings[i];
    scene.look.amount = 0.5;
    assert_arrives_as_if_flattened (&scene);
    scene.look.amount = 1;
    assert_arrives_as_if_flattened (&scene);
  }
}

static void
settings_treat_the_background_as_part_of_b (guint index)
{
  g_auto (Scene) scene;

  scene_init_variation (&scene, index);
  replace (&scene.job.b, card_new (WIDTH, HEIGHT, TWO_FIFTHS));
  assert_arrives_as_if_flattened (&scene);
}

static void
matte_reveals_b_over_the_background (guint mode)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  swap_inputs (&scene);
  scene.look.matte_mode = mode;
  add_ramp_matte (&scene);
  assert_arrives_as_if_flattened (&scene);
}

/* Flattening only the result would leave the background out of the
 * firelight. */
static void
fire_lights_the_background_of_b_in_an_output_with_no_alpha (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_FIRE);
  if (!can_draw (&scene, "NV12"))
    return;
  swap_inputs (&scene);
  replace (&scene.job.out, frame_random ("NV12", WIDTH, HEIGHT, 1));
  assert_arrives_as_if_flattened (&scene);
}

static void
b_is_flattened_with_no_a (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  swap_inputs (&scene);
  replace (&scene.job.a, (DissolveFrame){ 0 });
  assert_arrives_as_if_flattened (&scene);
}

/* In a reel, the B of one burn is the A of the next. */
static void
assert_burn_ends_as_the_next_begins (Scene *scene)
{
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cullings); i++) {
    dissolve_offscreen_get_caps (scene->offscreen)->culling = cullings[i / 2];
    scene->look.blend_space = i % 2;
    scene->look.amount = 0;
    g_auto (DissolveFrame) first =
        draw_offscreen (scene->offscreen, &scene->job);

    swap_inputs (scene);
    scene->look.amount = 1;
    g_auto (DissolveFrame) last =
        draw_offscreen (scene->offscreen, &scene->job);

    swap_inputs (scene);
    assert_equal_ints (frame_max_difference (&last, &first), 0);
  }
}

static void
card_does_not_pop_between_burns (guint index)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  if (!can_draw (&scene, alpha_formats[index]))
    return;
  replace (&scene.job.a, draw_over (&scene, 0, alpha_formats[index]));
  replace (&scene.job.out, frame_like (&scene.job.a));
  assert_burn_ends_as_the_next_begins (&scene);
}

static void
fitted_card_does_not_pop_between_burns (guint index)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  replace (
      &scene.job.a, card_new (sizes[index][0], sizes[index][1], TWO_FIFTHS));
  assert_burn_ends_as_the_next_begins (&scene);
}

static void
premultiplied_card_does_not_pop_between_burns (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  frame_premultiply (&scene.job.a);
  scene.job.out.is_premultiplied = TRUE;
  assert_burn_ends_as_the_next_begins (&scene);
}

/* Each input changes between opaque and transparent, under new serials. */
static void
warm_up_serves_every_pair_of_card_and_opaque_frame (guint blend_space)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  scene.look.blend_space = blend_space;
  g_auto (DissolveFrame) flat = draw_over (&scene, BACKGROUND, "RGBA");
  DissolveFrame frames[] = { flat, scene.job.a };
  DissolveJob job = scene.job;

  frames[0].serial = 1;
  frames[1].serial = 2;
  job.a = job.b = frames[0];
  g_assert_true (dissolve_offscreen_warm_up (scene.offscreen, &job, NULL));
  const guint n_warm = n_programs;
  g_auto (DissolveFrame) expected = draw_offscreen (scene.offscreen, &job);

  for (guint i = 1; i < 4; i++) {
    job.a = frames[i % 2];
    job.b = frames[i / 2];
    g_auto (DissolveFrame) actual = draw_offscreen (scene.offscreen, &job);

    assert_near (frame_max_difference (&actual, &expected), 0, TOLERANCE);
  }
  assert_equal_ints (n_programs, n_warm);
}

static void
only_an_opaque_background_shows_through_b (void)
{
  g_auto (Scene) scene;

  scene_init (&scene, DISSOLVE_STYLE_GLOW);
  swap_inputs (&scene);
  scene.look.amount = 1;
  assert_arrives_as_if_flattened (&scene);

  scene.look.background_color = BACKGROUND - (1 << 24);
  g_auto (DissolveFrame) out = draw_offscreen (scene.offscreen, &scene.job);

  assert_equal_ints (frame_max_difference (&out, &scene.job.b), 0);
}

void
add_tests (void)
{
  dissolve_log_set_func (count_programs);
  ADD_CASES (every_style_burns_the_background, DISSOLVE_N_STYLES);
  ADD_CASES (
      settings_treat_the_background_as_part_of_a, G_N_ELEMENTS (variations));
  ADD_CASES (matte_burns_the_background, 2);
  ADD_CASES (every_kind_of_format_burns_the_background, G_N_ELEMENTS (formats));
  ADD_CASES (fitted_card_burns_the_background, G_N_ELEMENTS (sizes));
  ADD_TEST (premultiplied_card_burns_the_background);
  ADD_TEST (picture_weight_reads_the_background_in_the_cards_color_space);
  ADD_CASES (ends_are_the_flattened_card_and_b, G_N_ELEMENTS (alpha_formats));
  ADD_TEST (warm_up_serves_a_card_and_an_opaque_frame);
  ADD_TEST (shrunk_card_is_flattened_after_an_opaque_frame);
  ADD_TEST (background_burns_before_b_has_started);
  ADD_TEST (matte_with_no_b_burns_as_the_filter_does);
  ADD_CASES (background_does_not_burn_elsewhere, 2);
  ADD_CASES (every_style_reveals_b_over_the_background, DISSOLVE_N_STYLES);
  ADD_CASES (
      settings_treat_the_background_as_part_of_b, G_N_ELEMENTS (variations));
  ADD_CASES (matte_reveals_b_over_the_background, 2);
  ADD_TEST (fire_lights_the_background_of_b_in_an_output_with_no_alpha);
  ADD_TEST (b_is_flattened_with_no_a);
  ADD_CASES (card_does_not_pop_between_burns, G_N_ELEMENTS (alpha_formats));
  ADD_CASES (fitted_card_does_not_pop_between_burns, G_N_ELEMENTS (sizes));
  ADD_TEST (premultiplied_card_does_not_pop_between_burns);
  ADD_CASES (warm_up_serves_every_pair_of_card_and_opaque_frame, 2);
  ADD_TEST (only_an_opaque_background_shows_through_b);
}
