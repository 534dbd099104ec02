/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Drawing planes in memory, with straight and with premultiplied alpha. */

#include "frame.h"
#include "gl.h"
#include "suite.h"

/* Odd, so that chroma planes are rounded up. */
#define WIDTH 67
#define HEIGHT 39

static DissolveLook
look_at (const gchar *name, gdouble amount)
{
  DissolveLook look;

  g_assert_true (dissolve_look_load (&look, name, NULL));
  look.amount = amount;
  return look;
}

static DissolveJob
transition (
    const DissolveLook *look, const DissolveFrame *a, const DissolveFrame *b)
{
  return (
      DissolveJob){ look, .is_transition = TRUE, .a = *a, .b = *b, .out = *a };
}

static void
assert_draws (DissolveOffscreen *offscreen, const DissolveJob *job,
    const DissolveFrame *expected, gint tolerance)
{
  g_auto (DissolveFrame) actual = draw_offscreen (offscreen, job);

  assert_near (frame_max_difference (&actual, expected), 0, tolerance);
}

static void
ends_are_exact_in_every_format_or_it_is_refused (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  const DissolveLook start = look_at ("burn", 0), end = look_at ("burn", 1);

  for (const DissolvePixelFormat *format = dissolve_pixel_formats; format->name;
       format++) {
    g_auto (DissolveFrame) a = frame_random (format->name, WIDTH, HEIGHT, 1);
    g_auto (DissolveFrame) b = frame_random (format->name, WIDTH, HEIGHT, 2);
    DissolveJob job = transition (&start, &a, &b);
    g_autoptr (GError) error = NULL;

    /* Two bits of alpha are too few for an edge, so the output is opaque. */
    if (format->alpha_depth == 2) {
      FOR_EACH_PIXEL (&a, x, y) {
        frame_at (&a, x, y)[ALPHA] |= 0xc0;
        frame_at (&b, x, y)[ALPHA] |= 0xc0;
      }
    }
    if (format->need > dissolve_offscreen_get_caps (offscreen)->formats) {
      g_assert_false (dissolve_offscreen_draw (offscreen, &job, &error));
      assert_error (error, format->name);
      continue;
    }
    assert_draws (offscreen, &job, &a, 0);
    job.look = &end;
    assert_draws (offscreen, &job, &b, 0);
  }
}

static void
wipe_starts_in_the_first_row (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) a = frame_random ("RGBA", WIDTH, 40, 1);
  g_auto (DissolveFrame) b = frame_random ("RGBA", WIDTH, 40, 2);
  DissolveLook look = look_at ("burn", 0.25);
  const DissolveJob job = transition (&look, &a, &b);

  look.burn_style = DISSOLVE_STYLE_NONE;
  look.sweep = 1;
  g_auto (DissolveFrame) out = draw_offscreen (offscreen, &job);

  FOR_EACH_PIXEL (&out, x, y)
    g_assert_cmpmem (
        frame_at (&out, x, y), 4, frame_at (y < 10 ? &b : &a, x, y), 4);
}

/* A matte lies over A pixel for pixel, however the player rotates them. A GPU's
 * filter is a few codes off on noise, and a misplaced matte is over 100 off. */
static void
matte_stays_aligned_in_a_rotated_output (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) a = frame_random ("RGBA", WIDTH, HEIGHT, 1);
  g_auto (DissolveFrame) b = frame_random ("RGBA", WIDTH, HEIGHT, 2);
  g_auto (DissolveFrame) matte = frame_random ("RGBA", WIDTH, HEIGHT, 3);
  DissolveLook look = look_at ("fade", 0.5);
  DissolveJob job = transition (&look, &a, &b);

  look.matte_mode = DISSOLVE_MATTE_TRACK;
  job.matte = matte;
  g_auto (DissolveFrame) expected = draw_offscreen (offscreen, &job);

  job.out.orientation = DISSOLVE_ORIENT_TRANSPOSE | DISSOLVE_ORIENT_FLIP_X;
  assert_draws (offscreen, &job, &expected, 8);
}

static void
plane_without_room_is_refused (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) a = frame_random ("RGBA", WIDTH, HEIGHT, 1);
  const DissolveLook look = look_at ("burn", 0.5);
  DissolveJob job = transition (&look, &a, &a);
  g_autoptr (GError) error = NULL;

  job.out.planes[0].stride = 4 * WIDTH - 1;
  g_assert_false (dissolve_offscreen_draw (offscreen, &job, &error));
  assert_error (error, "a stride under 268 bytes");
}

static DissolveOffscreen *shared;

static gpointer
draw_own_frames (gpointer seed)
{
  const gint side = 20 + GPOINTER_TO_INT (seed);
  g_auto (DissolveFrame) a = frame_random ("RGBA", side, side, side);
  const DissolveLook look = look_at ("burn", 0.01 * side);
  const DissolveJob job = { &look, .a = a, .out = a };
  g_auto (DissolveFrame) first = draw_offscreen (shared, &job);

  g_assert_cmpint (frame_max_difference (&first, &a), >, 0);
  for (gint i = 0; i < 5; i++)
    assert_draws (shared, &job, &first, 0);
  return NULL;
}

static void
threads_share_one_context (void)
{
  GThread *threads[4];

  shared = open_offscreen ();
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, draw_own_frames, GINT_TO_POINTER (i));
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  g_clear_pointer (&shared, dissolve_offscreen_free);
}

static DissolveFrame
random_premultiplied (guint32 seed)
{
  DissolveFrame frame = frame_random ("RGBA", WIDTH, HEIGHT, seed);

  frame_premultiply (&frame);
  return frame;
}

/* Each of the two ways rounds an input and the output to 8 bits, and the
 * styles may brighten what they read. Flakes that are drawn as points are also
 * rounded at each blend. */
#define PREMULTIPLIED_TOLERANCE(style) \
  ((style) == DISSOLVE_STYLE_DISINTEGRATE ? 4 : 3)

static void
premultiplied_frames_give_the_straight_result (guint style)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) a = frame_random ("RGBA", WIDTH, HEIGHT, 1);
  g_auto (DissolveFrame) b = frame_random ("RGBA", WIDTH, HEIGHT, 2);
  DissolveLook look = look_at ("paper", 0.5);

  look.burn_style = style;
  look.softness = 0.1;
  look.fire_ash = 1;

  DissolveJob job = transition (&look, &a, &b);
  g_auto (DissolveFrame) expected = draw_offscreen (offscreen, &job);

  frame_premultiply (&expected);
  frame_premultiply (&a);
  frame_premultiply (&b);
  job = transition (&look, &a, &b);
  assert_draws (offscreen, &job, &expected, PREMULTIPLIED_TOLERANCE (style));
}

static void
premultiplied_ends_are_exact (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) a = random_premultiplied (1);
  g_auto (DissolveFrame) b = random_premultiplied (2);
  DissolveLook look = look_at ("burn", 0);
  DissolveJob job = transition (&look, &a, &b);

  assert_draws (offscreen, &job, &a, 0);
  look.amount = 1;
  assert_draws (offscreen, &job, &b, 0);

  job.is_transition = FALSE;
  look.background_color = 0x33ff0a64;
  g_auto (DissolveFrame) out = draw_offscreen (offscreen, &job);

  FOR_EACH_PIXEL (&out, x, y)
    g_assert_cmpmem (frame_at (&out, x, y), 4, "\x33\x02\x14\x33", 4);
}

/* GL may round a float to either of the two nearest codes. */
static void
alpha_is_converted_to_the_outputs_kind (void)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_auto (DissolveFrame) straight = frame_random ("RGBA", WIDTH, HEIGHT, 1);
  g_auto (DissolveFrame) premultiplied = random_premultiplied (1);
  const DissolveLook look = look_at ("burn", 0);
  DissolveJob job = { &look, .a = straight, .out = premultiplied };

  assert_draws (offscreen, &job, &premultiplied, 1);

  job.a = premultiplied;
  job.out = straight;
  g_auto (DissolveFrame) out = draw_offscreen (offscreen, &job);

  frame_premultiply (&out);
  assert_near (frame_max_difference (&out, &premultiplied), 0, 1);
}

/* Index 0 enlarges, and 1 shrinks. White that is premultiplied equals alpha. */
static void
scaled_premultiplied_input_has_no_dark_fringe (guint index)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  const gint side = index ? 190 : 23;
  g_auto (DissolveFrame) disc = frame_random ("RGBA", side, side, 1);
  g_auto (DissolveFrame) size = random_premultiplied (1);
  const DissolveLook look = look_at ("burn", 0);
  gint n_partial = 0;

  FOR_EACH_PIXEL (&disc, x, y)
    frame_set_level (
        &disc, x, y, hypot (x - side / 2.0, y - side / 2.0) < side / 3.0);
  disc.is_premultiplied = TRUE;

  const DissolveJob job = { &look, .is_transition = TRUE, .a = disc,
    .out = size };
  g_auto (DissolveFrame) out = draw_offscreen (offscreen, &job);

  FOR_EACH_PIXEL (&out, x, y) {
    const guint8 *pixel = frame_at (&out, x, y);

    assert_near (pixel[GREEN], pixel[ALPHA], 1);
    n_partial += pixel[ALPHA] > 40 && pixel[ALPHA] < 215;
  }
  g_assert_cmpint (n_partial, >, 20);
}

void
add_tests (void)
{
  ADD_TEST (ends_are_exact_in_every_format_or_it_is_refused);
  ADD_TEST (wipe_starts_in_the_first_row);
  ADD_TEST (matte_stays_aligned_in_a_rotated_output);
  ADD_TEST (plane_without_room_is_refused);
  ADD_TEST (threads_share_one_context);
  ADD_CASES (premultiplied_frames_give_the_straight_result, DISSOLVE_N_STYLES);
  ADD_TEST (premultiplied_ends_are_exact);
  ADD_TEST (alpha_is_converted_to_the_outputs_kind);
  ADD_CASES (scaled_premultiplied_input_has_no_dark_fringe, 2);
}
