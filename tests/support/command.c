/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command.h"

#include "suite.h"

GSubprocess *
start_program (const gchar *program, const gchar *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE |
          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree gchar *path = g_build_filename (BUILD_FOLDER, "..", program, NULL);
  g_autofree gchar *quoted = g_shell_quote (path);
  g_autofree gchar *line = g_strjoin (" ", quoted, arguments, NULL);
  g_auto (GStrv) argv = NULL;

  if (g_str_equal (program, COMMAND)) {
    g_autofree gchar *registry =
        g_build_filename (BUILD_FOLDER, "registry-of-command.bin", NULL);
    const gchar *names[] = { "GST_PLUGIN_PATH", "GST_GL_WINDOW", "DISPLAY",
      "WAYLAND_DISPLAY" };

    for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
      g_subprocess_launcher_unsetenv (launcher, names[i]);
    g_subprocess_launcher_setenv (launcher, "GST_REGISTRY", registry, TRUE);
  }

  fail_unless (g_shell_parse_argv (line, NULL, &argv, NULL), "%s", line);
  GSubprocess *process = g_subprocess_launcher_spawnv (
      launcher, (const gchar *const *) argv, NULL);
  fail_unless (process != NULL, "%s is not built", path);
  return process;
}

void
finish_program (GSubprocess *program, gint status, const gchar *says)
{
  g_autoptr (GBytes) no_input = g_bytes_new_static ("", 0), bytes = NULL;

  fail_unless (
      g_subprocess_communicate (program, no_input, NULL, &bytes, NULL, NULL));
  g_autofree gchar *text = g_bytes_get_size (bytes) > 0
      ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
      : g_strdup ("");
  fail_unless (g_subprocess_get_if_exited (program) &&
          g_subprocess_get_exit_status (program) == status &&
          (*says ? strstr (text, says) != NULL : !*text),
      "it ended with %#x, and where \"%s\" was due it said: %.1500s",
      g_subprocess_get_status (program), says, text);
  g_object_unref (program);
}

void
run_command (gint status, const gchar *says, const gchar *arguments, ...)
{
  va_list args;

  va_start (args, arguments);
  g_autofree gchar *line = g_strdup_vprintf (arguments, args);
  va_end (args);
  finish_program (start_program (COMMAND, line), status, says);
}

void
write_with (const gchar *launch, ...)
{
  va_list args;

  va_start (args, launch);
  g_autofree gchar *line = g_strdup_vprintf (launch, args);
  va_end (args);

  g_autoptr (Player) player = player_new ("%s", line);
  player_run_to_end (player);
}

void
write_movie (const gchar *path, const gchar *color, gint width, gint height,
    gint fps, gint hertz)
{
  g_autofree gchar *sound = g_strdup_printf (
      "audiotestsrc freq=%d volume=%g samplesperbuffer=4410 num-buffers=20 ! audio/x-raw,rate=44100 ! audioconvert ! vorbisenc ! queue ! mux.",
      hertz, TONE_LEVEL);
  g_autoptr (Player) player = player_new (
      "webmmux name=mux ! filesink name=file "
      "videotestsrc pattern=%s num-buffers=%d ! video/x-raw,width=%d,height=%d,framerate=%d/1 ! vp8enc deadline=1 ! queue ! mux. %s",
      color, 2 * fps, width, height, fps, hertz ? sound : "");

  g_object_set (player_get (player, "file"), "location", path, NULL);
  player_run_to_end (player);
}

void
write_still (const gchar *path, gint width, gint height, guint32 argb)
{
  write_with (
      "videotestsrc pattern=solid-color foreground-color=%u num-buffers=1 ! "
      "video/x-raw,format=RGBA,width=%d,height=%d ! pngenc ! filesink location=%s",
      argb, width, height, path);
}

static Player *
decode (const gchar *path, const gchar *then)
{
  Player *player = player_new (
      "filesrc name=file ! decodebin name=decoder ! %s ! appsink name=sink sync=false",
      then);

  g_object_set (player_get (player, "file"), "location", path, NULL);
  player_play (player);
  return player;
}

GPtrArray *
read_frames (const gchar *path)
{
  g_autoptr (Player) player =
      decode (path, "videoconvert ! video/x-raw,format=RGBA");

  return player_pull_all (player);
}

void
assert_decodes_as (const gchar *path, const gchar *kind, const gchar *fields)
{
  g_autofree gchar *raw = g_strconcat (kind, "/x-raw", NULL);
  g_autofree gchar *text = g_strjoin (",", raw, fields, NULL);
  g_autoptr (GstCaps) wanted = gst_caps_from_string (text);
  g_autoptr (Player) player = decode (path, raw);
  g_autoptr (GstSample) sample = player_pull_sample (player);
  g_autofree gchar *found = gst_caps_to_string (gst_sample_get_caps (sample));

  fail_unless (gst_caps_is_subset (gst_sample_get_caps (sample), wanted),
      "%s has %s, not %s", path, found, fields);
}

gdouble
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

guint
find_likest (GPtrArray *frames, const Frame *frame)
{
  guint likest = 0;

  for (guint i = 1; i < frames->len; i++)
    if (frame_mean_difference (FRAME (frames, i), frame) <
        frame_mean_difference (FRAME (frames, likest), frame))
      likest = i;
  return likest;
}

GArray *
read_sound (const gchar *path)
{
  g_autoptr (Player) player = decode (path,
      "video/x-raw ! queue ! fakesink async=false decoder. ! "
      "audioconvert ! audioresample ! audio/x-raw,format=F64LE,channels=1,rate=" G_STRINGIFY (
          SOUND_RATE));
  GArray *sound = g_array_new (FALSE, TRUE, sizeof (gdouble));
  GstSample *sample;

  while ((sample = player_pull_sample (player))) {
    GstBuffer *buffer = gst_sample_get_buffer (sample);
    GstMapInfo map;

    if (sound->len == 0)
      g_array_set_size (sound,
          gst_segment_to_running_time (gst_sample_get_segment (sample),
              GST_FORMAT_TIME, GST_BUFFER_PTS (buffer)) *
              SOUND_RATE / GST_SECOND);
    fail_unless (gst_buffer_map (buffer, &map, GST_MAP_READ));
    g_array_append_vals (sound, map.data, map.size / sizeof (gdouble));
    gst_buffer_unmap (buffer, &map);
    gst_sample_unref (sample);
  }
  return sound;
}

gdouble
loudness (const GArray *sound, gdouble seconds, gint hertz)
{
  const gsize first = (gsize) (seconds * SOUND_RATE), n = SOUND_RATE / 10;
  gdouble along = 0, across = 0;

  fail_unless (sound->len >= first + n, "the sound ends early");
  for (gsize i = first; i < first + n; i++) {
    const gdouble phase = 2 * G_PI * hertz * (gdouble) i / SOUND_RATE;

    along += g_array_index (sound, gdouble, i) * cos (phase);
    across += g_array_index (sound, gdouble, i) * sin (phase);
  }
  return 2 * hypot (along, across) / (gdouble) n;
}
