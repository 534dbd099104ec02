/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "media.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "suite.h"

#define FFMPEG "ffmpeg -nostdin -nostats -hide_banner -y "

/* Returns its standard output and then its standard error. */
G_GNUC_PRINTF (1, 2)
static gchar *
run (const gchar *format, ...)
{
  g_autofree gchar *output = NULL, *log = NULL;
  gint status = 0;
  va_list args;

  va_start (args, format);
  g_autofree gchar *line = g_strdup_vprintf (format, args);
  va_end (args);
  fail_unless (g_spawn_command_line_sync (line, &output, &log, &status, NULL),
      "cannot run %.1000s", line);
  fail_unless (status == 0, "%.1000s: %.800s", line, log);
  return g_strconcat (output, log, NULL);
}

void
ffmpeg (const gchar *arguments, ...)
{
  va_list args;

  va_start (args, arguments);
  g_autofree gchar *line = g_strdup_vprintf (arguments, args);
  va_end (args);
  g_free (run (FFMPEG "-v error %s", line));
}

void
assert_probes_as (const gchar *path, const gchar *entries, const gchar *words)
{
  g_autofree gchar *shown =
      run ("ffprobe -v error -show_entries %s %s", entries, path);
  g_auto (GStrv) lines = g_strsplit (shown, "\n", -1);
  g_auto (GStrv) wanted = g_strsplit (words, " ", -1);

  for (gchar **word = wanted; *word; word++)
    fail_unless (g_strv_contains ((const gchar *const *) lines, *word),
        "%s lacks %s: %.1500s", path, *word, shown);
}

GBytes *
read_file (const gchar *path)
{
  gchar *bytes = NULL;
  gsize size = 0;

  fail_unless (g_file_get_contents (path, &bytes, &size, NULL), "%s", path);
  return g_bytes_new_take (bytes, size);
}

void
write_movie (const gchar *path, const gchar *color, gint width, gint height,
    gint fps, gint hertz)
{
  g_autofree gchar *quoted = g_shell_quote (path);

  ffmpeg (
      "-f lavfi -i color=%s:s=16x16:r=%d:d=2 -f lavfi -i aevalsrc=%g*sin(2*PI*%d*t):d=2 "
      "-s %dx%d -aspect %d:%d -c:v libvpx -c:a libvorbis %s file:%s",
      color, fps, TONE_LEVEL, hertz, width, height, width, height,
      hertz ? "" : "-an", quoted);
}

void
write_still (const gchar *path, gint width, gint height, guint32 argb)
{
  g_autoptr (GdkPixbuf) image =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);

  gdk_pixbuf_fill (image, argb << 8 | argb >> 24);
  fail_unless (gdk_pixbuf_save (image, path, "png", NULL, NULL));
}

static gdouble
get_number (const GMatchInfo *match, gint group)
{
  g_autofree gchar *text = g_match_info_fetch (match, group);

  return g_ascii_strtod (text, NULL);
}

GPtrArray *
read_frames_with (const gchar *path, const gchar *options, const gchar *filters)
{
  g_autofree gchar *log = run (FFMPEG
      "%s -i %s -map 0:V:0 -fps_mode passthrough -enc_time_base 1/90000 -f rawvideo "
      "-vf %s,scale=flags=accurate_rnd+full_chroma_int,format=rgba,setpts=PTS-STARTPTS,showinfo=checksum=0 decoded.rgba",
      options, path, filters);
  g_autoptr (GBytes) pixels = read_file ("decoded.rgba");
  g_autoptr (GRegex) regex =
      g_regex_new ("pts_time:(\\S+).* s:(\\d+)x(\\d+)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *frames = g_ptr_array_new_with_free_func (frame_free);
  gsize at = 0;

  for (g_regex_match (regex, log, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    Frame *frame = frame_new (GST_VIDEO_FORMAT_RGBA,
        (gint) get_number (match, 2), (gint) get_number (match, 3));
    const guint8 *data = g_bytes_get_region (pixels, frame->info.size, at, 1);

    fail_unless (data != NULL, "%s lacks frame %u", path, frames->len);
    memcpy (frame->data, data, frame->info.size);
    frame->time = llround (get_number (match, 1) * GST_SECOND);
    at += frame->info.size;
    g_ptr_array_add (frames, frame);
  }
  return frames;
}

GPtrArray *
read_frames (const gchar *path)
{
  return read_frames_with (path, "", "null");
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

static gdouble
find_first_time (const gchar *log, const gchar *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  fail_unless (g_regex_match (regex, log, 0, &match), "%.1500s", log);
  return get_number (match, 1);
}

GArray *
read_sound_with (const gchar *path, const gchar *filters)
{
  g_autofree gchar *log = run (FFMPEG
      "-copyts -i %s -an -fps_mode passthrough -vf showinfo=checksum=0 -f null - "
      "-af aformat=fltp,aresample=%d:async=1:min_hard_comp=0.02,%s,ashowinfo -f f64le decoded.f64",
      path, SOUND_RATE, filters);
  g_autoptr (GBytes) samples = read_file ("decoded.f64");
  /* These match the first line of each filter. */
  const gint64 start = llround (SOUND_RATE *
      (find_first_time (log, "n:0 pts:\\S+ pts_time:(\\S+)") -
          find_first_time (log, "n: +0 pts: *\\S+ pts_time:(\\S+)")));
  GArray *sound = g_array_new (FALSE, TRUE, sizeof (gdouble));

  g_array_set_size (sound, MAX (start, 0));
  g_array_append_vals (sound, g_bytes_get_data (samples, NULL),
      g_bytes_get_size (samples) / sizeof (gdouble));
  return g_array_remove_range (sound, 0, MAX (-start, 0));
}

GArray *
read_sound (const gchar *path)
{
  return read_sound_with (path, "pan=mono|c0=c0");
}

gdouble
sample_at (const GArray *sound, gint64 position)
{
  return position >= 0 && position < sound->len
      ? g_array_index (sound, gdouble, position)
      : 0;
}

gdouble
loudness (const GArray *sound, gdouble seconds, gint hertz)
{
  const gint first = (gint) (seconds * SOUND_RATE), n = SOUND_RATE / 10;
  gdouble along = 0, across = 0;

  fail_unless ((gint) sound->len >= first + n, "the sound ends early");
  for (gint i = first; i < first + n; i++) {
    const gdouble phase = 2 * G_PI * hertz * i / SOUND_RATE;

    along += sample_at (sound, i) * cos (phase);
    across += sample_at (sound, i) * sin (phase);
  }
  return 2 * hypot (along, across) / n;
}
