/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs each example as a user would, and decodes what it writes. */

#include <gio/gio.h>

#include "suite.h"

/* What VP8 may change. */
#define CODEC_ERROR 24
#define SAMPLE_RATE 8000
#define AWKWARD_NAME "it's \"a\" ! clip %s=é.webm"

static GSubprocess *
start_example (const gchar *name, const gchar *a, const gchar *b,
    const gchar *c, const gchar *d)
{
  g_autofree gchar *path =
      g_build_filename (BUILD_FOLDER, "..", "examples", name, NULL);
  GSubprocess *example = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE |
          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE,
      NULL, path, a, b, c, d, NULL);

  fail_unless (example != NULL, "%s is not built", path);
  return example;
}

static void
finish_example (GSubprocess *example, gboolean succeeds, const gchar *says)
{
  g_autofree gchar *text = NULL;

  fail_unless (
      g_subprocess_communicate_utf8 (example, NULL, NULL, &text, NULL, NULL));
  fail_unless (g_subprocess_get_if_exited (example) &&
          g_subprocess_get_successful (example) == succeeds &&
          strstr (text, says),
      "it said: %s", text);
  g_object_unref (example);
}

/* Two seconds of one colour and one tone. */
static void
write_movie (const gchar *path, const gchar *color, gint width, gint height,
    gint fps, gint hertz)
{
  g_autoptr (Player) player = player_new (
      "webmmux name=mux ! filesink name=file "
      "videotestsrc pattern=%s num-buffers=%d ! video/x-raw,width=%d,height=%d,framerate=%d/1 ! vp8enc deadline=1 ! queue ! mux. "
      "audiotestsrc freq=%d volume=0.5 samplesperbuffer=4410 num-buffers=20 ! audio/x-raw,rate=44100 ! audioconvert ! vorbisenc ! queue ! mux.",
      color, 2 * fps, width, height, fps, hertz);

  g_object_set (player_get (player, "file"), "location", path, NULL);
  player_run_to_end (player);
}

static GPtrArray *
read_frames (void)
{
  g_autoptr (Player) player = player_new (
      "filesrc location=out.webm ! matroskademux ! vp8dec ! videoconvert ! video/x-raw,format=RGBA ! appsink name=sink sync=false");

  return player_pull_all (player);
}

/* The amplitude of a tone in a tenth of a second of the output. */
static gdouble
loudness (gdouble seconds, gint hertz)
{
  g_autoptr (Player) player = player_new (
      "filesrc location=out.webm ! matroskademux ! vorbisdec ! audioconvert ! audioresample ! "
      "audio/x-raw,format=F64LE,channels=1,rate=%d ! filesink location=sound",
      SAMPLE_RATE);
  g_autofree gdouble *samples = NULL;
  const gsize first = (gsize) (seconds * SAMPLE_RATE), n = SAMPLE_RATE / 10;
  gsize size = 0;
  gdouble along = 0, across = 0;

  player_run_to_end (player);
  fail_unless (g_file_get_contents ("sound", (gchar **) &samples, &size, NULL));
  fail_unless (size / sizeof *samples >= first + n, "the sound ends early");
  for (gsize i = first; i < first + n; i++) {
    const gdouble phase = 2 * G_PI * hertz * (gdouble) i / SAMPLE_RATE;

    along += samples[i] * cos (phase);
    across += samples[i] * sin (phase);
  }
  return 2 * hypot (along, across) / (gdouble) n;
}

static gdouble
share_of (const Frame *frame, guint32 rgb)
{
  gint count = 0;

  FOR_EACH_PIXEL (frame, x, y) {
    const guint8 *pixel = frame_at (frame, x, y);

    count += ABS (pixel[RED] - (gint) (rgb >> 16)) <= CODEC_ERROR &&
        ABS (pixel[GREEN] - (gint) (rgb >> 8 & 0xff)) <= CODEC_ERROR &&
        ABS (pixel[BLUE] - (gint) (rgb & 0xff)) <= CODEC_ERROR;
  }
  return (gdouble) count / frame->info.width / frame->info.height;
}

GST_START_TEST (burn_ends_in_black_and_keeps_the_sound)
{
  write_movie (AWKWARD_NAME, "green", 161, 91, 10, 440);
  finish_example (start_example ("burn", "out.webm", AWKWARD_NAME, NULL, NULL),
      TRUE, "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ();

  assert_equals_int (frames->len, 20);
  assert_near (share_of (FRAME (frames, 0), 0x00ff00), 1, 0);
  assert_near (share_of (FRAME (frames, 10), 0x00ff00), 0.45, 0.35);
  assert_near (share_of (FRAME (frames, 19), 0x000000), 1, 0.01);
  assert_near (loudness (1.8, 440), 0.5, 0.05);
}
GST_END_TEST

GST_START_TEST (failure_names_its_cause_and_loses_no_file)
{
  write_movie ("out.webm", "green", 32, 32, 10, 440);
  write_file ("text.webm", "This is not a video at all.\n", -1);

  finish_example (start_example ("burn", "out.webm", "./out.webm", NULL, NULL),
      FALSE, "is an input");
  finish_example (start_example ("burn", "out.webm", "text.webm", NULL, NULL),
      FALSE, "\"text.webm\"");
  finish_example (start_example ("burn", "out.gif", "out.webm", NULL, NULL),
      FALSE, "must end in");
  finish_example (start_example ("live-logo", "no.png", "out.webm", NULL, NULL),
      FALSE, "logo");
  g_autoptr (GPtrArray) frames = read_frames ();
  assert_equals_int (frames->len, 20);
}
GST_END_TEST

GST_START_TEST (join_burns_and_crossfades_unequal_clips)
{
  write_movie (AWKWARD_NAME, "green", 160, 90, 10, 440);
  write_movie ("b.webm", "blue", 64, 48, 20, 1000);
  finish_example (
      start_example ("join", AWKWARD_NAME, "b.webm", "out.webm", "1"), TRUE,
      "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ();

  assert_near (frames->len, 60, 1);
  assert_near (share_of (FRAME (frames, 19), 0x00ff00), 1, 0);
  fail_unless (share_of (FRAME (frames, 30), 0x00ff00) > 0.05 &&
      share_of (FRAME (frames, 30), 0x0000ff) > 0.05);
  /* 4:3 in 16:9, less the columns that the codec blurs. */
  assert_near (share_of (FRAME (frames, 50), 0x0000ff), 0.75, 0.04);

  assert_near (loudness (0.5, 440), 0.5, 0.05);
  assert_near (loudness (0.5, 1000), 0, 0.02);
  assert_near (loudness (1.45, 440), 0.5 * G_SQRT2 / 2, 0.05);
  assert_near (loudness (1.45, 1000), 0.5 * G_SQRT2 / 2, 0.05);
  assert_near (loudness (2.8, 440), 0, 0.02);
  assert_near (loudness (2.8, 1000), 0.5, 0.05);
}
GST_END_TEST

GST_START_TEST (control_source_burns_away_and_back)
{
  finish_example (
      start_example ("control-source", "out.webm", NULL, NULL, NULL), TRUE,
      "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ();

  /* The colour bars have some black of their own. */
  fail_unless (share_of (FRAME (frames, 0), 0x000000) < 0.2);
  assert_near (share_of (FRAME (frames, 30), 0x000000), 0.55, 0.1);
  assert_near (share_of (FRAME (frames, 60), 0x000000), 1, 0.01);
  fail_unless (share_of (FRAME (frames, 119), 0x000000) < 0.2);
}
GST_END_TEST

static void
press_space_and_await (GSubprocess *example, const gchar *answer)
{
  g_autoptr (GString) said = g_string_new (NULL);
  gchar c = 0;

  g_output_stream_write (
      g_subprocess_get_stdin_pipe (example), " ", 1, NULL, NULL);
  while (!g_str_has_suffix (said->str, answer)) {
    fail_unless (g_input_stream_read (g_subprocess_get_stdout_pipe (example),
                     &c, 1, NULL, NULL) == 1,
        "it said: %s", said->str);
    g_string_append_c (said, c);
  }
}

GST_START_TEST (key_shows_and_hides_the_logo)
{
  g_autoptr (Player) painter = player_new (
      "videotestsrc pattern=green num-buffers=1 ! video/x-raw,width=96,height=48 ! pngenc ! filesink location=logo.png");
  gdouble most = 0;

  player_run_to_end (painter);
  GSubprocess *example =
      start_example ("live-logo", "logo.png", "out.webm", NULL, NULL);
  press_space_and_await (example, "Shown");
  press_space_and_await (example, "Hidden");
  finish_example (example, TRUE, "Wrote");

  g_autoptr (GPtrArray) frames = read_frames ();
  /* A live mixer draws black until its inputs arrive. */
  while (
      frames->len > 1 && frame_at (FRAME (frames, 0), 2, 2)[BLUE] < CODEC_ERROR)
    g_ptr_array_remove_index (frames, 0);
  for (guint i = 0; i < frames->len; i++) {
    most = MAX (most, share_of (FRAME (frames, i), 0x00ff00));
    /* Only the logo's own pixels burn: its clear border shows the source. */
    assert_near (frame_at (FRAME (frames, i), 2, 2)[BLUE], 0x60, CODEC_ERROR);
  }
  assert_near (most * 640 * 360 / (96 * 48), 1, 0.15);
  assert_near (share_of (FRAME (frames, frames->len - 1), 0x00ff00), 0, 0);
}
GST_END_TEST

#ifdef HAVE_GES
GST_START_TEST (ges_keyframes_reveal_the_layer_below)
{
  finish_example (start_example ("ges-keyframes", "out.webm", NULL, NULL, NULL),
      TRUE, "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ();

  assert_equals_int (frames->len, 90);
  fail_unless (share_of (FRAME (frames, 10), 0x0000ff) < 0.2);
  assert_near (share_of (FRAME (frames, 45), 0x0000ff), 0.55, 0.2);
  assert_near (share_of (FRAME (frames, 85), 0x0000ff), 1, 0.01);
}
GST_END_TEST
#endif

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, burn_ends_in_black_and_keeps_the_sound);
  tcase_add_test (tests, failure_names_its_cause_and_loses_no_file);
  tcase_add_test (tests, join_burns_and_crossfades_unequal_clips);
  tcase_add_test (tests, control_source_burns_away_and_back);
  tcase_add_test (tests, key_shows_and_hides_the_logo);
#ifdef HAVE_GES
  tcase_add_test (tests, ges_keyframes_reveal_the_layer_below);
#endif
}
