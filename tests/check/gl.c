/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The elements as users of a shared GL context. */

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "look/look.h"
#include "looks.h"
#include "suite.h"

/* Checks the test setups. If Mesa ignored an override, that setup would test
 * nothing new. */
GST_START_TEST (gl_api_and_version_are_the_ones_asked_for)
{
  g_autofree gchar *api =
      gst_gl_api_to_string (gst_gl_context_get_gl_api (shared_gl_context ()));
  gint major = 0, minor = 0;

  gst_gl_context_get_gl_version (shared_gl_context (), &major, &minor);
  g_autofree gchar *flavor = g_strdup_printf ("%s %d.%d", api, major, minor);
  assert_equals_string (flavor, g_getenv ("DISSOLVE_TEST_GL"));
}
GST_END_TEST

static gboolean
has_flakes (Player *player)
{
  gint style = 0;
  gdouble ash = 0;

  g_object_get (player->element, "burn-style", &style, "fire-ash", &ash, NULL);
  return style == DISSOLVE_STYLE_DISINTEGRATE ||
      (style == DISSOLVE_STYLE_FIRE && ash > 0);
}

GST_START_TEST (backends_agree_or_missing_compute_is_a_warning)
{
  g_autoptr (Frame) a = frame_new_opaque (97, 55, 1);
  g_autoptr (Frame) b = frame_new_opaque (40, 40, 2);
  g_autoptr (Player) fragment =
      rig_new (SUBJECT, "amount=0.45 backend=fragment");
  g_autoptr (Player) compute = rig_new (SUBJECT, "amount=0.45 backend=compute");

  for (guint32 style = 0; style < DISSOLVE_N_STYLES; style++) {
    const guint32 seed = SUBJECT * DISSOLVE_N_STYLES + style;

    set_random_look (fragment, seed);
    set_random_look (compute, seed);
    g_autoptr (Frame) expected = rig_draw_pair (fragment, a, b);
    g_autoptr (Frame) actual = rig_draw_pair (compute, a, b);
    /* GL blending rounds to 8 bits after each flake. A compute shader rounds
     * once. */
    const gint tolerance = has_flakes (fragment) ? 4 : 1;
    gint n_different = 0;

    FOR_EACH_PIXEL (actual, x, y) {
      const guint8 *p = frame_at (actual, x, y), *q = frame_at (expected, x, y);
      gint difference = ABS (p[ALPHA] - q[ALPHA]);

      for (gint c = RED; c <= BLUE; c++)
        difference = MAX (difference, ABS (p[c] - q[c]) * p[ALPHA] / 255);
      n_different += difference > tolerance;
    }
    /* A pixel right on the cut may fall either way. */
    assert_near (n_different, 0, 5);
  }
  if (!gl_has_compute ())
    player_expect (
        compute, GST_MESSAGE_WARNING, "Compute shaders are not available");
}
GST_END_TEST

GST_START_TEST (backend_setting_picks_the_kind_of_shader)
{
  GLSpy *spy = spy_on_gl ();
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new (FILTER, "amount=0.5 backend=compute");

  /* On a GPU, the first frame with backend=auto tries both backends. */
  frame_free (draw_once (FILTER, input, "amount=0.5 backend=auto"));
  spy->draws = 0;
  frame_free (rig_draw (rig, input));
  assert_equals_int (spy->draws == 0, gl_has_compute ());
  if (!gl_has_compute ())
    player_expect (rig, GST_MESSAGE_WARNING, "Compute");

  spy->draws = 0;
  player_set (rig, "backend=fragment");
  frame_free (rig_draw (rig, input));
  fail_unless (spy->draws > 0);
}
GST_END_TEST

GST_START_TEST (only_what_changed_is_uploaded_or_drawn)
{
  GLSpy *spy = spy_on_gl ();
  g_autoptr (Player) player = player_new (
      "appsrc name=a format=time ! glupload ! gldissolve name=e amount=0.5 ! appsink name=sink sync=false enable-last-sample=false");
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  /* The field, the peak and the composite. */
  const gint with_field = 3;
  const struct
  {
    const gchar *change;
    gint passes, uniforms, textures;
  } steps[] = {
    { "", 1, 0, 0 },
    { "amount=0.6", 1, 1, 0 },
    { "noise-offset-x=0.1", with_field, 1, 0 },
    /* A fractal has a table of ranks. Only that and the blend follow a small
       change of scale. */
    { "noise-seed=1", with_field, 0, 2 },
    { "noise-scale=1.1", with_field, 1, 1 },
  };

  for (gint i = -1; i < (gint) G_N_ELEMENTS (steps); i++) {
    const GLSpy before = *spy;

    player_set (player, "%s", i < 0 ? "" : steps[i].change);
    rig_push_next (player, "a", &input->info, frame_to_buffer (input));
    gst_sample_unref (player_pull_sample (player));
    if (i < 0)
      continue;

    assert_equals_int (spy->programs_made, before.programs_made);
    assert_equals_int (spy->passes - before.passes, steps[i].passes);
    assert_equals_int (
        spy->uniform_uploads - before.uniform_uploads, steps[i].uniforms);
    assert_equals_int (
        spy->map_uploads - before.map_uploads, steps[i].textures);
  }
}
GST_END_TEST

GST_START_TEST (stopping_frees_every_gl_object)
{
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);

  frame_free (
      draw_once (SUBJECT, input, "amount=0.5 burn-style=fire fire-ash=1"));
  fail_unless (spy->programs_made > 0);
  assert_equals_int (spy->live_objects, 0);
}
GST_END_TEST

static const GLenum watched[] = { GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE,
  GL_ARRAY_BUFFER_BINDING, GL_FRAMEBUFFER_BINDING, GL_VIEWPORT,
  GL_COLOR_WRITEMASK, GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_DITHER,
  GL_UNPACK_ALIGNMENT, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA,
  GL_BLEND_EQUATION_RGB };

typedef struct
{
  GLint values[G_N_ELEMENTS (watched)][4];
  GLint textures[8];
  GLenum error;
} State;

static void
read_state (GstGLContext *context, gpointer data)
{
  const GstGLFuncs *gl = context->gl_vtable;
  State *state = data;

  for (gsize i = 0; i < G_N_ELEMENTS (watched); i++)
    gl->GetIntegerv (watched[i], state->values[i]);
  for (guint unit = 0; unit < G_N_ELEMENTS (state->textures); unit++) {
    gl->ActiveTexture (GL_TEXTURE0 + unit);
    gl->GetIntegerv (GL_TEXTURE_BINDING_2D, &state->textures[unit]);
  }
  gl->ActiveTexture (state->values[1][0]);
  state->error = gl->GetError ();
}

/* Each of these would corrupt the frame unless the element sets its own
 * state. */
static void
set_unusual_state (GstGLContext *context, gpointer state)
{
  const GstGLFuncs *gl = context->gl_vtable;
  GLuint name = 0;

  gl->GenTextures (1, &name);
  for (guint unit = 8; unit-- > 3;) {
    gl->ActiveTexture (GL_TEXTURE0 + unit);
    gl->BindTexture (GL_TEXTURE_2D, name);
  }
  gl->GenBuffers (1, &name);
  gl->BindBuffer (GL_ARRAY_BUFFER, name);
  gl->Viewport (1, 2, 3, 4);
  gl->Scissor (0, 0, 1, 1);
  gl->BlendFunc (GL_ZERO, GL_ONE);
  gl->BlendEquation (GL_FUNC_SUBTRACT);
  gl->CullFace (GL_FRONT_AND_BACK);
  gl->ColorMask (GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  gl->Enable (GL_SCISSOR_TEST);
  gl->Enable (GL_BLEND);
  gl->Enable (GL_CULL_FACE);
  /* On ES 2.0, GStreamer's own upload resets this. */
  if (gl_is_at_least (3, 0))
    gl->PixelStorei (GL_UNPACK_ALIGNMENT, 8);
  /* Clear any earlier error, so that only the element's errors count. */
  gl->GetError ();
  read_state (context, state);
}

static GstPadProbeReturn
read_state_on_output (GstPad *pad, GstPadProbeInfo *probe, gpointer state)
{
  gst_gl_context_thread_add (shared_gl_context (), read_state, state);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (gl_state_neither_matters_nor_changes)
{
  g_autoptr (Frame) input = frame_new_opaque (32, 32, 1);
  g_autoptr (Frame) clean = draw_once (SUBJECT, input,
      "amount=0.5 burn-style=fire fire-ash=1 noise-pattern=gradient");
  State before = { 0 }, after = { 0 };
  g_autoptr (Player) rig =
      rig_new (SUBJECT, "fire-speed=0 noise-pattern=blocks");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, "src");

  /* After one frame, the pools have made their textures. */
  player_set (rig, "amount=0.5");
  frame_free (rig_draw (rig, input));
  player_set (rig, "burn-style=fire fire-ash=1 noise-pattern=gradient");

  gst_gl_context_thread_add (shared_gl_context (), set_unusual_state, &before);
  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_BUFFER, read_state_on_output, &after, NULL);
  g_autoptr (Frame) after_unusual_state = rig_draw (rig, input);

  assert_same_frame (after_unusual_state, clean);
  /* glupload itself unbinds the active unit when it makes a texture. */
  before.textures[3] = after.textures[3];
  for (gsize i = 0; i < G_N_ELEMENTS (watched); i++)
    fail_if (memcmp (before.values[i], after.values[i], sizeof *after.values),
        "GL state 0x%04x changed", watched[i]);
  for (gsize unit = 0; unit < G_N_ELEMENTS (after.textures); unit++)
    assert_equals_int (after.textures[unit], before.textures[unit]);
  assert_equals_int_hex (after.error, GL_NO_ERROR);
}
GST_END_TEST

GST_START_TEST (works_among_other_gl_elements)
{
  g_autoptr (Frame) input = frame_new_opaque (32, 32, 1);
  g_autoptr (Frame) once = draw_once (
      FILTER, input, "amount=0.3 burn-style=fire background-color=0xff102030");
  g_autoptr (Frame) twice =
      draw_once (FILTER, once, "amount=0.6 noise-pattern=cells");
  g_autoptr (Player) chain = player_new (
      "appsrc name=a format=time ! glupload ! gleffects_identity ! "
      "gldissolve name=e amount=0.3 burn-style=fire background-color=0xff102030 ! glvideomixerelement background=black ! "
      "gldissolve amount=0.6 noise-pattern=cells ! gleffects_identity" TO_SINK);
  g_autoptr (Frame) chained = rig_draw (chain, input);

  assert_near (frame_max_difference (chained, twice), 0, 1);
}
GST_END_TEST

/* glimagesink has a context of its own, so the frame crosses between two. */
GST_START_TEST (plays_in_a_glx_window)
{
  const gchar *look = "amount=0.4 burn-style=fire background-color=0xff102030";
  g_autoptr (Frame) input = frame_new_solid (64, 48, 0xffffffff);
  g_autoptr (Frame) expected = draw_once (FILTER, input, "%s", look);
  g_autoptr (Player) player = player_new (
      "videotestsrc pattern=white num-buffers=1 ! video/x-raw,format=RGBA,width=64,height=48 ! "
      "glupload ! gldissolve name=e %s ! glimagesink name=window",
      look);
  g_autoptr (GstSample) shown = NULL;

  assert_equals_int (gst_gl_context_get_gl_platform (shared_gl_context ()),
      GST_GL_PLATFORM_GLX);
  player_run_to_end (player);
  g_object_get (player_get (player, "window"), "last-sample", &shown, NULL);
  g_autoptr (Frame) actual = frame_from_sample (shown);
  assert_same_frame (actual, expected);
}
GST_END_TEST

static void
expect_error_from (Player *rig, const Frame *input, const gchar *text)
{
  rig_push_next (rig, "a", &input->info, frame_to_buffer (input));
  if (player_get (rig, "b"))
    rig_push_next (rig, "b", &input->info, frame_to_buffer (input));
  player_expect (rig, GST_MESSAGE_ERROR, text);
}

GST_START_TEST (frame_past_the_gpu_limit_is_an_error)
{
  g_autoptr (Frame) input = frame_new_solid (301, 2, 0xffffffff);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  spy_on_gl ()->max_texture_size = 300;
  expect_error_from (
      rig, input, "301x2 frame is larger than this GPU's limit of 300");
}
GST_END_TEST

GST_START_TEST (texture_that_gl_has_no_memory_for_is_an_error)
{
  const struct
  {
    const gchar *settings;
    gint width, height;
  } cases[] = {
    { "noise-location=ramp.pgm", 77, 5 },
    { "noise-location=ramp.pgm amount=0", 77, 5 },
    /* The fire's terrain texture, which is a render target. */
    { "burn-style=fire fire-ash=1 noise-pattern=gradient", 768, 192 },
  };
  g_autoptr (Frame) input = frame_new_opaque (32, 8, 1);
  GLSpy *spy = spy_on_gl ();

  write_ramp_map ("ramp.pgm", 77, 5);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");
    g_autofree gchar *text =
        g_strdup_printf ("GL is out of memory for a %dx%d texture",
            cases[i].width, cases[i].height);

    spy->denied_width = cases[i].width;
    player_set (rig, "%s", cases[i].settings);
    expect_error_from (rig, input, text);
  }
  spy->denied_width = 0;
  assert_equals_int (spy->live_objects, 0);
}
GST_END_TEST

GST_START_TEST (es_without_highp_is_refused)
{
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  GLSpy *spy = spy_on_gl ();

  spy->lacks_highp = TRUE;
  expect_error_from (rig, input, "have no highp precision");
  spy->lacks_highp = FALSE;
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  if (g_getenv ("DISSOLVE_TEST_GL"))
    tcase_add_test (tests, gl_api_and_version_are_the_ones_asked_for);
  if (g_strcmp0 (g_getenv ("GST_GL_PLATFORM"), "glx") == 0)
    tcase_add_test (tests, plays_in_a_glx_window);
  if (g_strcmp0 (g_getenv ("GST_GL_API"), "gles2") == 0)
    add_test_of_both (tests, es_without_highp_is_refused);
  add_test_of_both (tests, backends_agree_or_missing_compute_is_a_warning);
  tcase_add_test (tests, backend_setting_picks_the_kind_of_shader);
  tcase_add_test (tests, only_what_changed_is_uploaded_or_drawn);
  add_test_of_both (tests, stopping_frees_every_gl_object);
  add_test_of_both (tests, gl_state_neither_matters_nor_changes);
  tcase_add_test (tests, works_among_other_gl_elements);
  add_test_of_both (tests, frame_past_the_gpu_limit_is_an_error);
  add_test_of_both (tests, texture_that_gl_has_no_memory_for_is_an_error);
}
