/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the renderer keeps between frames must not show in them. */

#include "gl.h"
#include "map/map.h"
#include "frame.h"
#include "suite.h"

typedef struct
{
  const gchar *name, *value;
  gint width;
  gdouble pixel_aspect;
} Change;

/* Each is applied on top of those before it. */
static const Change changes[] = {
  { "amount", "0.3", 160, 1 },
  { "amount", "0.6", 160, 1 },
  { "noise-offset-x", "0.2", 160, 1 },
  { "noise-scale", "1.25", 160, 1 },
  { "noise-scale", "0.4", 160, 1 },
  { "noise-seed", "5", 160, 1 },
  { "wind-angle", "30", 160, 1 },
  { "amount", "0.4", 160, 1.5 },
  { "amount", "0.5", 120, 2 },
  { "picture-weight", "0.2", 120, 2 },
  { "sweep-angle", "100", 120, 2 },
  { "noise-pattern", "blocks", 120, 2 },
};

static DissolveFrame
draw_after_changes (DissolveOffscreen *offscreen, const gchar *name, guint last)
{
  g_auto (DissolveFrame) a =
      frame_random ("RGBA", changes[last].width, 90, last);
  DissolveLook look;

  a.pixel_aspect = changes[last].pixel_aspect;
  g_assert_true (dissolve_look_load (&look, name, NULL));
  for (guint i = 0; i <= last; i++)
    g_assert_true (
        dissolve_look_set (&look, changes[i].name, changes[i].value, NULL));
  return draw_offscreen (offscreen, &(DissolveJob){ &look, .a = a, .out = a });
}

static void
frames_are_the_same_in_either_order (guint index)
{
  const gchar *name = index ? "ink" : "paper";
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  DissolveFrame forward[G_N_ELEMENTS (changes)];

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    forward[i] = draw_after_changes (offscreen, name, i);
  for (guint i = G_N_ELEMENTS (changes); i-- > 0;) {
    g_auto (DissolveFrame) backward = draw_after_changes (offscreen, name, i);

    if (frame_max_difference (&backward, &forward[i]) > 0)
      g_error (
          "%s differs after %s=%s", name, changes[i].name, changes[i].value);
    frame_clear (&forward[i]);
  }
}

static DissolveFrame
draw_map (DissolveOffscreen *offscreen, DissolvePatternParams params)
{
  g_auto (DissolveFrame) a = frame_random ("RGBA", 64, 64, 1);
  DissolveLook look;

  dissolve_look_init (&look);
  look.noise_pattern = params.kind;
  look.noise_scale = params.scale;
  look.view = DISSOLVE_VIEW_FIELD;
  look.amount = 1e-6;
  look.burn_lead_in = 0;
  return draw_offscreen (offscreen, &(DissolveJob){ &look, .a = a, .out = a });
}

/* At a step, one pair of layers takes over from another. */
static void
scale_passes_each_step_with_no_jump (guint index)
{
  g_autoptr (DissolveOffscreen) offscreen = open_offscreen ();
  DissolvePatternParams params = {
    index ? DISSOLVE_PATTERN_GRAIN : DISSOLVE_PATTERN_CLOUDS, .aspect = 1
  };
  guint n_steps = 0;

  for (gint i = 0; i < 30000; i++) {
    const DissolvePatternParams before = params;

    params.scale = 0.5 * exp (1e-4 * i);
    if (i == 0 ||
        dissolve_fractal_get_step (&params) ==
            dissolve_fractal_get_step (&before))
      continue;

    g_auto (DissolveFrame) one = draw_map (offscreen, before);
    g_auto (DissolveFrame) other = draw_map (offscreen, params);

    assert_near (frame_max_difference (&one, &other), 0, 1);
    n_steps++;
  }
  /* A factor of 20 needs new layers only a few times. */
  assert_near (n_steps, 7, 2);
}

void
add_tests (void)
{
  ADD_CASES (frames_are_the_same_in_either_order, 2);
  ADD_CASES (scale_passes_each_step_with_no_jump, 2);
}
