/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* options -> clips -> target and plan -> reel and mixer -> sinks */

#include <locale.h>
#include <stdlib.h>

#include "chain.h"
#include "graphics.h"
#include "heap.h"
#include "mixer.h"
#include "output-file.h"
#include "reel.h"
#include "report.h"
#include "sinks.h"

#define STATUS_INTERVAL (250 * GST_MSECOND)
/* Before this, too few frames are timed to tell. */
#define FIRST_ESTIMATE_SECONDS 1

GST_PLUGIN_STATIC_DECLARE (dissolve);

static Clip *
inspect_inputs (const Options *options)
{
  Clip *clips = g_new (Clip, options->n_inputs);

  for (guint i = 0; i < options->n_inputs; i++) {
    show_status ("Checking input %u of %u", i + 1, options->n_inputs);
    clips[i] = clip_inspect (options->inputs[i]);
  }
  return clips;
}

/* The timer runs from the first frame, which waits for shaders. */
static void
show_progress (gdouble done, GTimer *timer)
{
  if (done == 0)
    g_timer_start (timer);

  const gdouble elapsed = g_timer_elapsed (timer, NULL);
  if (elapsed < FIRST_ESTIMATE_SECONDS) {
    show_status ("%3d%%", (gint) (100 * done));
    return;
  }

  const guint left = (guint) (elapsed * (1 - done) / done + 0.5);
  show_status (
      "%3d%%, %u:%02u left", (gint) (100 * done), left / 60, left % 60);
}

/* That is how the sink says it. */
static gboolean
is_window_closed (GstMessage *message)
{
  g_autoptr (GError) error = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR &&
      g_str_equal (GST_MESSAGE_SRC_NAME (message), WINDOW_NAME))
    gst_message_parse_error (message, &error, NULL);
  return error && strstr (error->message, "Quit requested");
}

static void
play (GstElement *pipeline, Reel *reel)
{
  g_autoptr (GTimer) timer = g_timer_new ();

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (;;) {
    g_autoptr (GstMessage) message =
        gst_bus_timed_pop_filtered (GST_ELEMENT_BUS (pipeline), STATUS_INTERVAL,
            GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

    if (!message) {
      show_progress (reel_get_progress (reel), timer);
    } else if (is_window_closed (message)) {
      keep_status ();
      quick_exit (EXIT_SUCCESS);
    } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS) {
      return;
    } else {
      report_message (message);
    }
  }
}

static void
make_reel (Options *options)
{
  const Container *container =
      options->output ? container_of (options->output) : NULL;
  Looks looks = looks_load (options);
  g_auto (GStrv) maps = looks_list_maps (&looks);
  const gint file = container ? output_file_begin (options, maps) : -1;

  graphics_open (!container);
  g_autoptr (GstCaps) drawable = graphics_get_formats ();
  looks_check_maps (maps);

  const Matte matte =
      options->matte ? matte_inspect (options, &looks) : (Matte){ 0 };
  options_fill_burns (options, matte_get_seconds (&matte));

  g_autofree Clip *clips = inspect_inputs (options);
  const Target target =
      target_choose (options, container, clips, &looks, drawable);
  const Plan plan =
      plan_make (options, clips, target.drawn.fps_n, target.drawn.fps_d);

  GstElement *pipeline = graphics_new_pipeline ();
  const Sinks sinks = container
      ? sinks_add_file (pipeline, &target, options->output, file)
      : sinks_add_window (pipeline, &target);
  Reel *reel = reel_add (pipeline, sinks.picture, &plan, &target, &looks,
      options->matte ? &matte : NULL, options->fit);
  if (sinks.sound)
    chain_link (
        mixer_add (pipeline, &plan, &target.sound, sinks.priming), sinks.sound);

  play (pipeline, reel);
  if (reel_get_progress (reel) < 1)
    fail (options->output, "the picture ended early");
  chain_close (pipeline);
  reel_free (reel);

  if (container)
    output_file_finish (options, file);
  show_status ("%s %dx%d, %.1f s", container ? "Wrote" : "Played",
      target.drawn.width, target.drawn.height,
      plan_seconds (&plan, plan.length));
  keep_status ();
  g_free (plan.shots);
  g_free (looks.at);
}

int
main (int argc, char **argv)
{
  static Options options;

  heap_use_one_arena ();
  (void) setlocale (LC_ALL, "");
  options = options_parse (argc, argv);
  gst_init (NULL, NULL);
  /* The command is linked to its plugin, so there is no path to search. */
  GST_PLUGIN_STATIC_REGISTER (dissolve);

  if (options.lists_looks)
    looks_list ();
  else
    make_reel (&options);
  return EXIT_SUCCESS;
}
