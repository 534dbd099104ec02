/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Drawing textures on a host's own context, on any kind of GPU. */

#include <dlfcn.h>

#include "frame.h"
#include "gl.h"
#include "host.h"
#include "suite.h"

/* Longer than any look takes to get ready, at a millisecond a frame. */
#define MOST_FRAMES 100000

static DissolveLook
look_named (const gchar *name)
{
  DissolveLook look;

  g_assert_true (dissolve_look_load (&look, name, NULL));
  look.amount = 0.5;
  look.backend = DISSOLVE_BACKEND_FRAGMENT;
  return look;
}

static DissolveRenderer *
renderer_on (const Host *host)
{
  g_autoptr (GError) error = NULL;
  DissolveRenderer *renderer = dissolve_renderer_new (&host->context, &error);

  g_assert_no_error (error);
  return renderer;
}

static DissolveFrame
draw (Host *host, DissolveRenderer *renderer, const DissolveJob *job)
{
  g_autoptr (GError) error = NULL;
  const DissolveFrame out = host_draw (host, renderer, job, &error);

  g_assert_no_error (error);
  return out;
}

static void
gstreamer_is_not_linked (void)
{
  g_assert_nonnull (dlsym (RTLD_DEFAULT, "g_malloc"));
  g_assert_null (dlsym (RTLD_DEFAULT, "gst_init"));
}

typedef struct
{
  Host *host;
  DissolveJob job;
  DissolveFrame out;
} Drawing;

/* As a host such as OBS does it: all that it gives is a way to find GL. */
static void
draw_while_current (gpointer data)
{
  Drawing *drawing = data;
  Host *host = drawing->host;
  const DissolveContext whole = host->context;

  host->context =
      (DissolveContext){ .get_proc_address = whole.get_proc_address };

  DissolveRenderer *renderer = renderer_on (host);

  drawing->out = draw (host, renderer, &drawing->job);
  dissolve_renderer_free (renderer);
  g_assert_cmpuint (host->gl.GetError (), ==, 0);
  host->context = whole;
}

/* Index 1 is premultiplied. The offscreen suite checks the pixels. */
static void
textures_on_the_callers_thread_match_planes_in_memory (guint index)
{
  g_auto (DissolveFrame) a = frame_random ("RGBA", 97, 55, 1);
  g_auto (DissolveFrame) b = frame_random ("RGBA", 40, 40, 2);
  const DissolveLook look = look_named ("ash");
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  g_autoptr (Host) host = host_open ((FakeGpu){ 0 });

  if (index) {
    frame_premultiply (&a);
    frame_premultiply (&b);
  }

  Drawing drawing = { host,
    .job = { &look, 1.5, .is_transition = TRUE, .a = a, .b = b, .out = a } };
  g_auto (DissolveFrame) expected = draw_offscreen (offscreen, &drawing.job);

  dissolve_context_invoke (&host->context, draw_while_current, &drawing);
  g_assert_cmpint (frame_max_difference (&expected, &a), >, 0);
  assert_near (frame_max_difference (&drawing.out, &expected), 0, 0);
  frame_clear (&drawing.out);
}

static void
context_that_is_not_current_is_an_error (void)
{
  g_autoptr (Host) host = host_open ((FakeGpu){ 0 });
  const DissolveContext elsewhere = { .get_proc_address =
                                          host->context.get_proc_address };
  g_autoptr (GError) error = NULL;

  g_assert_null (dissolve_renderer_new (&elsewhere, &error));
  assert_error (error, "No GL context is current");
}

/* ES 2.0 and GL 2.1 allow both of these GPUs. */
static void
gpu_that_cannot_draw_flakes_says_why (guint index)
{
  const FakeGpu gpus[] = { { .has_no_vertex_textures = TRUE },
    { .max_point_size = 1 } };
  const gchar *causes[] = {
    "textures in a vertex shader, but this GPU allows 0",
    "pixels, but this GPU draws at most 1"
  };
  g_auto (DissolveFrame) a = frame_random ("RGBA", 160, 90, 1);
  DissolveLook look = look_named ("snap");
  const DissolveJob job = { &look, .a = a, .out = a };
  g_autoptr (Host) host = host_open (gpus[index]);
  g_autoptr (DissolveRenderer) renderer = renderer_on (host);
  g_autoptr (GError) error = NULL;

  g_assert_false (dissolve_renderer_warm_up (renderer, &job, &error));
  assert_error (error, causes[index]);
  g_clear_error (&error);

  G_GNUC_UNUSED g_auto (DissolveFrame) failed =
      host_draw (host, renderer, &job, &error);

  assert_error (error, causes[index]);

  /* A live stream gets every style ready on some drivers, and must not fail
   * for one that it does not use. */
  look = look_named ("burn");
  dissolve_renderer_get_caps (renderer)->compiling_stalls_others = TRUE;
  g_assert_true (dissolve_renderer_warm_up (renderer,
      &(DissolveJob){ &look, .a = a, .out = a, .is_live = TRUE }, NULL));
}

static void
auto_takes_compute_only_if_it_is_twice_as_fast (guint index)
{
  const FakeGpu gpus[] = {
    { "Data center", .draw_microseconds = 210, .dispatch_microseconds = 100 },
    { "Close race", .draw_microseconds = 190, .dispatch_microseconds = 100 },
    { "llvmpipe", .draw_microseconds = 900, .dispatch_microseconds = 100 },
  };
  DissolveLook look = look_named ("burn");
  const DissolveJob job = { .look = &look };
  g_autoptr (Host) host = host_open (gpus[index]);
  g_autoptr (DissolveRenderer) first = renderer_on (host);
  const gint n_programs = host->programs_made;
  g_autoptr (DissolveRenderer) second = renderer_on (host);
  const gboolean expected = index == 0 && host->gl.DispatchCompute;

  look.backend = DISSOLVE_BACKEND_AUTO;
  assert_equal_ints (dissolve_renderer_uses_compute (first, &job), expected);
  assert_equal_ints (dissolve_renderer_uses_compute (second, &job), expected);
  /* One trial serves the process. */
  assert_equal_ints (host->programs_made, n_programs);
}

static DissolveFrame
draw_once (Host *host, const DissolveJob *job)
{
  g_autoptr (DissolveRenderer) renderer = renderer_on (host);

  return draw (host, renderer, job);
}

/* Draws until the frame is `new`, and gives the number that were `old`. */
static gint
await_look (Host *host, DissolveRenderer *renderer, const DissolveJob *job,
    const DissolveFrame *old, const DissolveFrame *new)
{
  for (gint i = 0; i < MOST_FRAMES; i++) {
    g_auto (DissolveFrame) out = draw (host, renderer, job);

    if (frame_max_difference (&out, new) == 0)
      return i;
    assert_near (frame_max_difference (&out, old), 0, 0);
    g_usleep (1000);
  }
  g_error ("The new look never came");
}

/* Index 1 is a driver that compiles every style before the first frame. */
static void
gpu_prepares_a_live_look_on_a_second_context (guint index)
{
  g_auto (DissolveFrame) a = frame_random ("RGBA", 160, 90, 1);
  const DissolveLook old_look = look_named ("burn");
  DissolveLook new_look = old_look;
  DissolveJob job = { &old_look, .a = a, .out = a };
  g_autoptr (Host) host =
      host_open ((FakeGpu){ "A GPU", .vendor = index ? "NVIDIA" : "Other" });

  new_look.burn_style = DISSOLVE_STYLE_ICE;
  new_look.noise_seed = 7;
  g_auto (DissolveFrame) old = draw_once (host, &job);
  job.look = &new_look;
  g_auto (DissolveFrame) new = draw_once (host, &job);
  g_autoptr (DissolveRenderer) renderer = renderer_on (host);

  job.is_live = TRUE;
  job.look = &old_look;
  assert_equal_ints (await_look (host, renderer, &job, &old, &old), 0);

  const gint n_own = g_atomic_int_get (&host->programs_made);
  const gint n_shared = g_atomic_int_get (&host->programs_made_on_shared);

  job.look = &new_look;
  g_assert_cmpint (await_look (host, renderer, &job, &old, &new), >, 0);
  assert_equal_ints (g_atomic_int_get (&host->programs_made), n_own);
  assert_equal_ints (
      g_atomic_int_get (&host->programs_made_on_shared) == n_shared, index);
}

static void
preparing_compiles_nothing_on_the_hosts_context (void)
{
  g_auto (DissolveFrame) a = frame_random ("RGBA", 160, 90, 1);
  const DissolveLook look = look_named ("ice");
  DissolveJob job = { &look, .a = a, .out = a };
  g_autoptr (Host) host = host_open ((FakeGpu){ "A GPU", .vendor = "NVIDIA" });
  g_auto (DissolveFrame) expected = draw_once (host, &job);
  g_autoptr (DissolveRenderer) renderer = renderer_on (host);
  const gint n_own = g_atomic_int_get (&host->programs_made);

  job.is_live = TRUE;
  g_assert_false (dissolve_renderer_prepare (renderer, &job));
  while (!dissolve_renderer_prepare (renderer, &job))
    g_usleep (1000);

  g_auto (DissolveFrame) out = draw (host, renderer, &job);

  assert_near (frame_max_difference (&out, &expected), 0, 0);
  assert_equal_ints (g_atomic_int_get (&host->programs_made), n_own);
}

/* Each field has textures of its own, so their number shows how many there are.
 */
static void
interleaved_streams_keep_a_field_each_and_later_ones_reuse_those (void)
{
  g_auto (DissolveFrame) a = frame_random ("RGBA", 64, 36, 1);
  DissolveLook look = look_named ("burn");
  const DissolveJob job = { &look, .a = a, .out = a, .is_interleaved = TRUE };
  g_autoptr (Host) host = host_open ((FakeGpu){ 0 });
  g_autoptr (DissolveRenderer) renderer = renderer_on (host);
  gint n_objects[6];

  /* One stream, then three, and then one after another. */
  for (guint stage = 0; stage < G_N_ELEMENTS (n_objects); stage++) {
    for (guint i = 0; i < 12; i++) {
      look.noise_seed = stage == 1 ? i % 3 : 10 * stage;
      g_auto (DissolveFrame) out = draw (host, renderer, &job);
      g_auto (DissolveFrame) expected = draw_once (host, &job);

      assert_near (frame_max_difference (&out, &expected), 0, 0);
    }
    n_objects[stage] = host->live_objects;
  }
  g_assert_cmpint (n_objects[1], >, n_objects[0]);
  assert_equal_ints (n_objects[5], n_objects[2]);
}

void
add_tests (void)
{
  ADD_TEST (gstreamer_is_not_linked);
  ADD_CASES (textures_on_the_callers_thread_match_planes_in_memory, 2);
  ADD_TEST (context_that_is_not_current_is_an_error);
  ADD_CASES (gpu_that_cannot_draw_flakes_says_why, 2);
  ADD_CASES (auto_takes_compute_only_if_it_is_twice_as_fast, 3);
  ADD_CASES (gpu_prepares_a_live_look_on_a_second_context, 2);
  ADD_TEST (preparing_compiles_nothing_on_the_hosts_context);
  ADD_TEST (interleaved_streams_keep_a_field_each_and_later_ones_reuse_those);
}
