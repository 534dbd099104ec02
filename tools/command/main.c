/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* options -> clips -> plan -> reel and mixer -> file or window */

#include <locale.h>

#include "output/output.h"

static void
inspect_inputs (Plan *plan)
{
  Options *options = &plan->options;

  if (options->matte)
    plan->matte = matte_inspect (options, &plan->looks);
  looks_warn_of_unused_settings (&plan->looks, options->matte);
  options_fill_burns (options, to_seconds (plan->matte.span));

  plan->clips = g_new (Clip, options->n_inputs);
  for (guint i = 0; i < options->n_inputs; i++) {
    report (REPORT_STATUS, NULL, "Checking input %u of %u", i + 1,
        options->n_inputs);
    plan->clips[i] = clip_inspect (options->inputs[i], TRUE);
  }
}

int
main (int argc, char **argv)
{
  static Plan plan;
  const Options *options = &plan.options;

  (void) setlocale (LC_ALL, "");
  /* FFmpeg parses its options' numbers in the locale's way. */
  (void) setlocale (LC_NUMERIC, "C");
  av_log_set_callback (keep_av_error);

  plan.options = options_parse (argc, argv);
  if (options->lists_looks) {
    looks_list ();
    return EXIT_SUCCESS;
  }
  if (options->output)
    plan.container = container_choose (options);
  else if (!g_getenv ("DISPLAY") && !g_getenv ("WAYLAND_DISPLAY"))
    fail (NULL, "there is no display to play on; name a file with -o");
  plan.looks = looks_load (options);

  /* A bad output is refused before the inputs are read. */
  AVFormatContext *muxer = options->output ? output_file_begin (&plan) : NULL;

  inspect_inputs (&plan);
  plan.format = output_format_choose (
      options, muxer ? &plan.container : NULL, plan.clips, &plan.looks);
  plan.timeline = timeline_new (options, plan.clips, plan.format.frame_rate);

  if (muxer) {
    write_reel (&plan, muxer);
    output_file_finish (options, muxer);
  } else {
    play_reel (&plan);
  }
  report (REPORT_RESULT, NULL, "%s %dx%d, %.1f s", muxer ? "Wrote" : "Played",
      plan.format.video.width, plan.format.video.height,
      to_seconds (plan.timeline.length));
  return EXIT_SUCCESS;
}
