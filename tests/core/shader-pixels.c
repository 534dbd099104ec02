/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a shader file gets, and what becomes of its result. */

#include "constants.h"
#include "frame.h"
#include "gl.h"
#include "suite.h"

#define WIDTH 64
#define HEIGHT 36

#define RETURNS(color) "vec4 transition (vec2 uv) { return " color "; }"
#define ACROSS(x) (((x) + 0.5) / WIDTH)
#define UP(y) (1 - ((y) + 0.5) / HEIGHT)

typedef struct
{
  DissolveOffscreen *offscreen;
  DissolveLook look;
  DissolveJob job; /* it owns its files, A and B */
} Scene;

static void
scene_init (Scene *scene)
{
  scene->offscreen = open_offscreen ();
  g_assert_true (dissolve_look_load (&scene->look, "burn", NULL));
  scene->look.amount = 0.4;
  scene->job = (DissolveJob){ &scene->look, 0.75, .is_transition = TRUE,
    .a = frame_random ("RGBA", WIDTH, HEIGHT, 1),
    .b = frame_random ("RGBA", WIDTH, HEIGHT, 2) };
  scene->job.out = scene->job.a;
  FOR_EACH_PIXEL (&scene->job.a, x, y)
    frame_at (&scene->job.a, x, y)[ALPHA] =
        frame_at (&scene->job.b, x, y)[ALPHA] = 255;
}

static void
scene_clear (Scene *scene)
{
  dissolve_offscreen_free (scene->offscreen);
  dissolve_shader_file_unref (scene->job.shader_file);
  g_clear_pointer (&scene->job.map_file, dissolve_image_unref);
  frame_clear (&scene->job.a);
  frame_clear (&scene->job.b);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static void
use_file (Scene *scene, const gchar *path)
{
  g_autoptr (GError) error = NULL;

  dissolve_shader_file_unref (scene->job.shader_file);
  scene->job.shader_file =
      path ? dissolve_shader_file_load (path, "", &error) : NULL;
  g_assert_no_error (error);
}

/* NULL draws the look's style. */
static DissolveFrame
draw (Scene *scene, const gchar *code)
{
  if (code)
    write_file ("s.glsl", code, -1);
  use_file (scene, code ? "s.glsl" : NULL);
  return draw_offscreen (scene->offscreen, &scene->job);
}

static void
assert_pixel (const DissolveFrame *frame, gint x, gint y, const gdouble rgba[4])
{
  for (guint c = 0; c < 4; c++)
    assert_near (frame_at (frame, x, y)[c], 255 * rgba[c], 1);
}

static void
it_gets_the_values_that_the_format_promises (void)
{
  g_auto (Scene) scene;

  scene_init (&scene);
  scene.job.out.pixel_aspect = 1.5;
  g_auto (DissolveFrame) first =
      draw (&scene, RETURNS ("vec4 (uv, progress, 1)"));
  g_auto (DissolveFrame) second = draw (
      &scene, RETURNS ("vec4 (ratio / 4.0, dissolveTime, dissolveColor.g, 1)"));

  FOR_EACH_PIXEL (&first, x, y)
    assert_pixel (&first, x, y, (gdouble[]){ ACROSS (x), UP (y), 0.4, 1 });
  assert_pixel (
      &second, 0, 0, (gdouble[]){ 1.5 * WIDTH / HEIGHT / 4, 0.75, 0.4, 1 });
}

/* These are the names of our own uniforms and functions, and of later GLSL's.
 */
static void
it_may_use_any_name_and_give_globals_any_value (void)
{
  g_auto (Scene) scene;

  scene_init (&scene);
  g_auto (DissolveFrame) frame = draw (&scene,
      "#version 100\n#extension GL_OES_standard_derivatives : enable\nprecision mediump float;\n"
      "uniform float softness; // = 0.25\nuniform ivec2 tint; // = ivec2 (3, 4)\nuniform bool field; // = true\n"
      "const float A = 2.0;\nfloat burn = softness * A; /* \xe9 */ highp float shade =\n  burn + progress;\n"
      "float round (float x) { return x / 5.0; }\nvec4 texture (vec2 p) { return vec4 (p, p); }\n" RETURNS (
          "vec4 (shade, round (float (tint.y)), field ? dFdx (uv.x) * 32.0 : 0.0, texture (vec2 (1)).a)"));

  g_auto (DissolveFrame) renamed = draw (&scene,
      "uniform sampler2D texture;\nuniform float smooth; // = 0.6\n" RETURNS (
          "vec4 (smooth, 0, step (0.0, texture2D (texture, uv).r), 1)"));

  assert_pixel (&frame, 5, 5, (gdouble[]){ 0.9, 0.8, 0.5, 1 });
  assert_pixel (&renamed, 5, 5, (gdouble[]){ 0.6, 0, 1, 1 });
}

static void
sampler_gets_the_map_and_the_field_adds_the_sweep (void)
{
  const gdouble corners[] = { 0, 0.2, 0.6, 0.8 };
  g_auto (Scene) scene;

  scene_init (&scene);
  write_map ("map.pgm", 2, 2, corners);
  scene.job.map_file = dissolve_image_load ("map.pgm", NULL);
  scene.look.sweep = 0.5;
  g_auto (DissolveFrame) frame = draw (&scene,
      "uniform sampler2D luma;\n" RETURNS (
          "vec4 (texture2D (luma, uv).rb, dissolveField (uv), 1)"));

  assert_pixel (&frame, 0, 0, (gdouble[]){ 0, 0, (1 - UP (0)) / 2, 1 });
  assert_pixel (&frame, WIDTH - 1, HEIGHT - 1,
      (gdouble[]){ 0.8, 0.8, 0.999 * (0.9 - UP (HEIGHT - 1) / 2), 1 });
}

static void
it_is_upright_for_the_viewer (void)
{
  for (guint orientation = 1; orientation < 8; orientation++) {
    g_auto (Scene) scene;

    scene_init (&scene);
    scene.job.is_transition = FALSE;
    scene.job.out.orientation = orientation;
    scene.look.noise_pattern = DISSOLVE_PATTERN_NONE;
    scene.look.burn_style = DISSOLVE_STYLE_NONE;
    scene.look.background_color = 0xff204060;
    scene.look.sweep = 1;

    g_auto (DissolveFrame) wipe = draw (&scene, NULL);
    g_auto (DissolveFrame) frame = draw (&scene,
        RETURNS (
            "0.999 * (1.0 - uv.y) < progress ? getToColor (uv) : getFromColor (uv)"));

    assert_near (frame_max_difference (&frame, &wipe), 0, 0);
  }
}

static void
fields_are_not_mixed (void)
{
  g_auto (Scene) scene;

  scene_init (&scene);
  scene.job.a.field_order = scene.job.out.field_order =
      DISSOLVE_FIELD_ORDER_TOP_FIRST;
  FOR_EACH_PIXEL (&scene.job.a, x, y)
    frame_at (&scene.job.a, x, y)[GREEN] = y % 2 * 255;
  g_auto (DissolveFrame) frame =
      draw (&scene, RETURNS ("getFromColor (1.37 * uv - 0.2)"));

  FOR_EACH_PIXEL (&frame, x, y)
    assert_near (frame_at (&frame, x, y)[GREEN], y % 2 * 255, 0);
}

/* Gives both inputs and the output that format, with colors that are legal in
 * it. */
static void
convert_scene (Scene *scene, const DissolvePixelFormat *format, guint8 transfer)
{
  g_auto (DissolveFrame) like = frame_random (format->name, WIDTH, HEIGHT, 1);
  DissolveFrame *inputs[] = { &scene->job.a, &scene->job.b };
  DissolveLook look;

  dissolve_look_init (&look);
  like.color.transfer = transfer;
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++) {
    const DissolveJob job = { &look, .is_transition = TRUE, .a = *inputs[i],
      .out = like };

    FOR_EACH_PIXEL (inputs[i], x, y)
      memcpy (frame_at (inputs[i], x, y),
          (guint8[]){ 60 + 2 * x, 70 + 3 * y, 90 + 60 * i }, 3);

    const DissolveFrame converted = draw_offscreen (scene->offscreen, &job);

    frame_clear (inputs[i]);
    *inputs[i] = converted;
  }
  scene->job.out = scene->job.a;
}

static void
assert_passes_inputs_through (Scene *scene, gint tolerance)
{
  g_auto (DissolveFrame) from = draw (scene, RETURNS ("getFromColor (uv)"));
  g_auto (DissolveFrame) to = draw (scene, RETURNS ("getToColor (uv)"));

  assert_near (frame_max_difference (&from, &scene->job.a), 0, tolerance);
  assert_near (frame_max_difference (&to, &scene->job.b), 0, tolerance);

  scene->look.amount = 0;
  g_auto (DissolveFrame) start = draw (scene, RETURNS ("getToColor (uv)"));
  scene->look.amount = 1;
  g_auto (DissolveFrame) end = draw (scene, RETURNS ("getFromColor (uv)"));

  assert_near (frame_max_difference (&start, &scene->job.a), 0, 0);
  assert_near (frame_max_difference (&end, &scene->job.b), 0, 0);
}

static void
every_format_passes_through_and_its_ends_are_exact (void)
{
  for (const DissolvePixelFormat *format = dissolve_pixel_formats; format->name;
       format++) {
    g_auto (Scene) scene;

    scene_init (&scene);
    if (format->need > dissolve_offscreen_get_caps (scene.offscreen)->formats)
      continue;
    g_test_message ("%s", format->name);
    convert_scene (&scene, format, DISSOLVE_TRANSFER_BT709);
    /* YUV is rounded to RGB and back. */
    assert_passes_inputs_through (
        &scene, format->is_yuv || format->alpha_depth == 2);
  }
}

static void
hdr_keeps_its_highlights_and_white_is_reference_white (guint is_hlg)
{
  const guint8 transfer = is_hlg ? DISSOLVE_TRANSFER_HLG : DISSOLVE_TRANSFER_PQ;
  g_autoptr (GError) error = NULL;
  g_auto (Scene) scene;

  scene_init (&scene);
  scene.job.a.color.transfer = scene.job.b.color.transfer =
      scene.job.out.color.transfer = transfer;
  if (!dissolve_offscreen_get_caps (scene.offscreen)->has_half_floats) {
    use_file (&scene, SOURCE_ROOT "/examples/classic.glsl");
    g_assert_false (
        dissolve_offscreen_warm_up (scene.offscreen, &scene.job, &error));
    assert_error (error, "floating-point textures");
    return;
  }

  /* BT.2408's levels for 203 nits, and the level for 1000. */
  const gdouble white = is_hlg ? 0.75 : 0.58, peak = is_hlg ? 1 : 0.75;
  g_auto (DissolveFrame) one = draw (&scene, RETURNS ("vec4 (1)"));
  g_auto (DissolveFrame) flash = draw (&scene, RETURNS ("vec4 (100)"));

  assert_pixel (&one, 0, 0, (gdouble[]){ white, white, white, 1 });
  assert_near (frame_at (&flash, 0, 0)[RED], 255 * peak, 4);

  /* Up to 10,000 nits, and outside BT.709. */
  FOR_EACH_PIXEL (&scene.job.a, x, y) {
    const guint8 level = 66 + 3 * x;

    memcpy (frame_at (&scene.job.a, x, y),
        (guint8[]){ level, level - y, level - y, 255 }, 4);
    memcpy (frame_at (&scene.job.b, x, y),
        (guint8[]){ level - y, level, level - y, 255 }, 4);
  }
  assert_passes_inputs_through (&scene, 1);
}

static void
alpha_is_premultiplied (void)
{
  g_auto (Scene) scene;

  scene_init (&scene);
  scene.job.is_transition = FALSE;
  FOR_EACH_PIXEL (&scene.job.a, x, y)
    memcpy (frame_at (&scene.job.a, x, y), (guint8[]){ 255, 0, 0, 102 }, 4);

  g_auto (DissolveFrame) read = draw (
      &scene, RETURNS ("vec4 (getFromColor (uv).ra, getToColor (uv).a, 1)"));
  g_auto (DissolveFrame) added =
      draw (&scene, RETURNS ("vec4 (0.4, 0.2, 0, 0)"));
  g_auto (DissolveFrame) cut = draw (&scene,
      "vec4 transition (vec2 uv) { if (uv.x > 0.5) discard; return vec4 (1); }");

  assert_pixel (&read, 0, 0, (gdouble[]){ 0.4, 0.4, 0, 1 });
  assert_pixel (&added, 0, 0, (gdouble[]){ 1, 0.5, 0, 0.4 });
  /* The first pixel of the hole keeps its neighbor's color. */
  assert_pixel (&cut, WIDTH / 2, 9, (gdouble[]){ 1, 1, 1, 0 });
  assert_pixel (&cut, WIDTH / 2 + 1, 9, (gdouble[]){ 0, 0, 0, 0 });
}

static void
classic_example_equals_the_burn_look (guint variation)
{
  const guint backgrounds[] = { 0, 0xff204060, 0x80204060, 0xff204060 };
  g_auto (Scene) scene;

  scene_init (&scene);
  scene.job.is_transition = variation == 3;
  scene.look.background_color = backgrounds[variation];
  FOR_EACH_PIXEL (&scene.job.a, x, y)
    frame_at (&scene.job.a, x, y)[ALPHA] = MIN (8 * x, 255);
  /* Premultiplied colors are the ones that show. */
  scene.job.out.is_premultiplied = TRUE;

  for (guint step = 1; step < 10; step += 2) {
    /* Halfway between two levels of the field, so that no pixel is a tie. */
    scene.look.amount = FIELD_GAIN * (6553 * step + 0.5) / G_MAXUINT16;
    g_auto (DissolveFrame) burn = draw (&scene, NULL);
    use_file (&scene, SOURCE_ROOT "/examples/classic.glsl");
    g_auto (DissolveFrame) classic =
        draw_offscreen (scene.offscreen, &scene.job);

    /* Its input and its result are each rounded to 8 bits. */
    assert_near (frame_max_difference (&classic, &burn), 0, 2);
  }
}

static void
melt_example_starts_and_ends_with_no_pop (void)
{
  g_auto (Scene) scene;

  scene_init (&scene);
  convert_scene (&scene, scene.job.out.format, DISSOLVE_TRANSFER_BT709);
  use_file (&scene, SOURCE_ROOT "/examples/melt.glsl");
  scene.look.amount = 0.001;
  g_auto (DissolveFrame) start = draw_offscreen (scene.offscreen, &scene.job);
  scene.look.amount = 0.9995;
  g_auto (DissolveFrame) end = draw_offscreen (scene.offscreen, &scene.job);

  assert_near (frame_max_difference (&start, &scene.job.a), 0, 1);
  assert_near (frame_max_difference (&end, &scene.job.b), 0, 1);
}

static void
compile_error_names_the_file_and_the_line (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (Scene) scene;

  scene_init (&scene);
  write_file ("bad.glsl",
      "/* One\r\n * two */\r\nfloat p = progress;\r\n" RETURNS (
          "\r\n  vec4 (nowhere)") "\r\n\r\n",
      -1);
  use_file (&scene, "bad.glsl");
  g_assert_false (
      dissolve_offscreen_warm_up (scene.offscreen, &scene.job, &error));
  assert_error (error, "bad.glsl:5: ");
  assert_error (error, "nowhere");
}

void
add_tests (void)
{
  ADD_TEST (it_gets_the_values_that_the_format_promises);
  ADD_TEST (it_may_use_any_name_and_give_globals_any_value);
  ADD_TEST (sampler_gets_the_map_and_the_field_adds_the_sweep);
  ADD_TEST (it_is_upright_for_the_viewer);
  ADD_TEST (fields_are_not_mixed);
  ADD_TEST (every_format_passes_through_and_its_ends_are_exact);
  ADD_CASES (hdr_keeps_its_highlights_and_white_is_reference_white, 2);
  ADD_TEST (alpha_is_premultiplied);
  ADD_CASES (classic_example_equals_the_burn_look, 4);
  ADD_TEST (melt_example_starts_and_ends_with_no_pop);
  ADD_TEST (compile_error_names_the_file_and_the_line);
}
