/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* options -> clips -> project -> reel and mixer -> file or window */

#include <locale.h>

#include "output/output.h"

static void
inspect_inputs (Project *project)
{
  Options *options = &project->options;

  if (options->matte)
    project->matte = matte_inspect (options, &project->looks);
  looks_warn_of_unused_settings (&project->looks, options->matte);
  options_fill_burns (options, to_seconds (project->matte.span));

  project->clips = g_new (Clip, options->n_inputs);
  for (guint i = 0; i < options->n_inputs; i++) {
    report (REPORT_STATUS, NULL, "Checking input %u of %u", i + 1,
        options->n_inputs);
    project->clips[i] = clip_inspect (options->inputs[i], !options->is_sheet);
  }
}

/* `path` is NULL to play it in a window. */
static void
render_reel (Project *project, const gchar *path)
{
  const Options *options = &project->options;

  project->format = output_format_choose (options,
      path ? &project->container : NULL, project->clips, &project->looks);
  project->timeline =
      timeline_new (options, project->clips, project->format.frame_rate);

  if (path) {
    write_reel (project, path);
    output_file_finish (options);
  } else {
    play_reel (project);
  }
  report (REPORT_RESULT, NULL, "%s %dx%d, %.1f s", path ? "Wrote" : "Played",
      project->format.video.width, project->format.video.height,
      to_seconds (project->timeline.length));
}

int
main (int argc, char **argv)
{
  static Project project;
  const Options *options = &project.options;

  (void) setlocale (LC_ALL, "");
  /* FFmpeg parses its options' numbers in the locale's way. */
  (void) setlocale (LC_NUMERIC, "C");
  av_log_set_callback (keep_av_error);
  /* SVT-AV1 has a log of its own. */
  g_setenv ("SVT_LOG", "0", FALSE);

  project.options = options_parse (argc, argv);
  if (options->lists_looks) {
    looks_list ();
    return EXIT_SUCCESS;
  }
  if (options->output && !options->is_sheet)
    project.container = container_choose (options);
  if (!options->output && options->n_inputs > 0 && !g_getenv ("DISPLAY") &&
      !g_getenv ("WAYLAND_DISPLAY"))
    fail (NULL, "there is no display to play on; name a file with -o");
  project.looks = looks_load (options);

  /* A bad output is refused before the inputs are read. */
  const gchar *path = options->output ? output_file_begin (&project) : NULL;

  if (options->saved_look)
    output_file_check (&project, options->saved_look);
  inspect_inputs (&project);

  if (options->saved_look)
    looks_save (&project.looks, options);
  if (options->is_sheet) {
    write_sheet (&project, path);
    output_file_finish (options);
  } else if (options->n_inputs > 0) {
    render_reel (&project, path);
  }
  return EXIT_SUCCESS;
}
