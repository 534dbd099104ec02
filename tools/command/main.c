/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* options -> clips -> format and timeline -> reel and mixer -> file or window
 */

#include <locale.h>
#include <stdlib.h>

#include "base/report.h"
#include "output/file.h"
#include "output/window.h"
#include "output/writer.h"
#include "render/reel.h"

#define STATUS_SECONDS 0.25
/* Before this, too few frames are timed to tell. */
#define FIRST_ESTIMATE_SECONDS 1

/* The timer runs from the first frame, which may wait for shaders. */
typedef struct
{
  gint64 start; /* in microseconds */
  gdouble shown; /* in seconds from the start */
} Progress;

static void
show_progress (Progress *progress, gint64 n_done, gint64 n_frames)
{
  if (n_done == 1)
    *progress = (Progress){ g_get_monotonic_time (), -STATUS_SECONDS };

  const gdouble done = (gdouble) n_done / (gdouble) n_frames;
  const gdouble elapsed =
      (gdouble) (g_get_monotonic_time () - progress->start) / G_USEC_PER_SEC;
  const guint left = (guint) (elapsed * (1 - done) / done + 0.5);

  if (elapsed < progress->shown + STATUS_SECONDS)
    return;
  progress->shown = elapsed;
  if (elapsed < FIRST_ESTIMATE_SECONDS)
    show_status ("%3d%%", (gint) (100 * done));
  else
    show_status (
        "%3d%%, %u:%02u left", (gint) (100 * done), left / 60, left % 60);
}

static Clip *
inspect_inputs (const Options *options)
{
  Clip *clips = g_new (Clip, options->n_inputs);

  for (guint i = 0; i < options->n_inputs; i++) {
    show_status ("Checking input %u of %u", i + 1, options->n_inputs);
    clips[i] = clip_inspect (options->inputs[i], TRUE);
  }
  return clips;
}

/* One of the writer and the window is NULL. */
static void
play (Reel *reel, gint64 n_frames, Writer *writer, Window *window)
{
  Progress progress = { 0 };

  for (gint64 n = 1; n <= n_frames; n++) {
    g_autoptr (AVFrame) frame = reel_read (reel);

    if (writer)
      writer_write (writer, frame);
    else
      window_write (window, frame);
    show_progress (&progress, n, n_frames);
  }
  if (writer)
    writer_finish (writer);
  else
    window_finish (window);
}

/* `container` is NULL for a window. */
static void
make_reel (Options *options, const Container *container)
{
  g_auto (Looks) looks = looks_load (options);
  AVIOContext *file = container ? output_file_begin (options, &looks) : NULL;
  const Matte matte =
      options->matte ? matte_inspect (options, &looks) : (Matte){ 0 };

  looks_warn_of_unused_settings (&looks, options->matte);
  options_fill_burns (options, to_seconds (matte_get_span (&matte)));

  g_autofree Clip *clips = inspect_inputs (options);
  const OutputFormat format =
      output_format_choose (options, container, clips, &looks);
  g_auto (Timeline) timeline = timeline_new (options, clips, format.frame_rate);
  g_autoptr (Mixer) mixer = format.layout.nb_channels > 0
      ? mixer_new (&timeline, &format.layout, !options->keeps_sound)
      : NULL;
  Writer *writer =
      file ? writer_open (options, container, &format, file, mixer) : NULL;
  Window *window = file ? NULL : window_open (&format, mixer);
  g_autoptr (Reel) reel = reel_start (
      &timeline, &format, &looks, options->matte ? &matte : NULL, options->fit);

  play (reel, timeline.n_frames, writer, window);
  if (file)
    output_file_finish (options, file);
  show_status ("%s %dx%d, %.1f s", file ? "Wrote" : "Played",
      format.video.width, format.video.height,
      to_seconds (timeline_get_time (&timeline, timeline.n_frames)));
  keep_status ();
}

int
main (int argc, char **argv)
{
  static Options options;

  (void) setlocale (LC_ALL, "");
  /* FFmpeg parses its options' numbers in the locale's way. */
  (void) setlocale (LC_NUMERIC, "C");
  options = options_parse (argc, argv);
  capture_av_log ();

  if (options.lists_looks) {
    looks_list ();
  } else if (options.output) {
    const Container container = container_choose (&options);

    make_reel (&options, &container);
  } else {
    window_check_display ();
    make_reel (&options, NULL);
  }
  return EXIT_SUCCESS;
}
