/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes random files, and compares the command's copy of each with ffmpeg's own
 * decode of it. */

#include "command.h"
#include "media.h"
#include "suite.h"

#define N_SEEDS 32

/* A frame is a grid of random colors. So one comparison checks which frame it
 * is, its colors and its orientation. */
#define CELLS 3
#define N_SOURCE_FRAMES 200

/* A lossy output, and two conversions. A wrong range or matrix gives over 15.
 */
#define COLOR_ERROR 8
/* Matroska rounds times to milliseconds, on the way in and on the way out. */
#define MAX_LAG (SOUND_RATE * 3 / 2000)

#define PICK(random, array) \
  ((array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))])

enum
{
  ODD_SIZE = 1 << 0,
  ANY_RATE = 1 << 1, /* also a variable one */
  FULL_RANGE = 1 << 2,
  MATRIX = 1 << 3,
  FIELDS = 1 << 4,
  TAGS = FULL_RANGE | MATRIX,
};

typedef struct
{
  const gchar *extension, *video, *pixels, *audio;
  gint max_channels;
  guint may_have;
} Kind;

/* clang-format off */
static const Kind kinds[] = {
  { "mp4", "libx264", "yuv420p", "aac", 8, ANY_RATE | TAGS | FIELDS },
  { "mov", "libx264", "yuv444p10", "alac", 2, ODD_SIZE | ANY_RATE | TAGS },
  { "mp4", "libx265 -x265-params log-level=none", "yuv420p10", "ac3", 6, ANY_RATE | TAGS },
  { "mp4", "libx264 -movflags frag_keyframe", "yuv420p", "libmp3lame", 2, TAGS },
  { "mov", "prores_ks", "yuv422p10", "pcm_s24le", 8, MATRIX | FIELDS },
  { "mov", "dnxhd -profile:v dnxhr_hq", "yuv422p", "pcm_s16be", 2, 0 },
  { "mov", "qtrle", "argb", "pcm_s16le", 2, ODD_SIZE },
  { "mkv", "libx264", "yuv422p", "flac", 8, ANY_RATE | TAGS | FIELDS },
  { "mkv", "ffv1", "bgr0", "pcm_s16le", 6, ODD_SIZE | ANY_RATE },
  { "mkv", "ffv1", "yuv420p12", "eac3", 6, ODD_SIZE | ANY_RATE | TAGS },
  { "webm", "libvpx-vp9 -cpu-used 8", "yuv420p", "libvorbis", 6, ODD_SIZE | ANY_RATE | TAGS },
  { "webm", "libvpx", "yuv420p", "libopus -ar 48000", 2, ODD_SIZE | ANY_RATE },
  { "ts", "libx264", "yuv420p", "aac", 6, ANY_RATE | TAGS | FIELDS },
  { "mpg", "mpeg2video -q:v 2 -bf 2", "yuv420p", "mp2", 2, MATRIX | FIELDS },
  { "avi", "mjpeg -q:v 2", "yuvj422p", "pcm_u8", 2, ODD_SIZE },
  { "flv", "libx264", "yuv420p", "aac", 2, ANY_RATE | TAGS },
};
/* clang-format on */

typedef struct
{
  const Kind *kind;
  gint channels;
  gchar path[16];
} Input;

static void
write_grids (GRand *random)
{
  guint8 colors[N_SOURCE_FRAMES * CELLS * CELLS * 3];

  for (gsize i = 0; i < sizeof colors; i++)
    colors[i] = g_rand_int_range (random, 16, 240);
  write_file ("grids.rgb", colors, sizeof colors);
}

/* Returns ffmpeg's options for the video, from its input to its encoder. */
static gchar *
describe_video (GRand *random, const Kind *kind)
{
  static const gchar *const rates[] = { "24000/1001", "25", "30000/1001", "30",
    "50" };
  static const gchar *const matrices[] = { "bt709", "smpte170m", "bt470bg" };
  const guint has = kind->may_have & g_rand_int (random);
  const gint odd = has & ODD_SIZE ? 1 : 0;
  const gboolean has_fields = has & FIELDS && !(has & ANY_RATE);
  const gchar *matrix = has & MATRIX ? PICK (random, matrices) : NULL;
  const gchar *range = has & FULL_RANGE ? "pc" : "tv";
  GString *text = g_string_new (NULL);

  g_string_append_printf (text,
      "-f rawvideo -pix_fmt rgb24 -s %dx%d -r %s -i grids.rgb -c:v %s -g 12 -vf scale=%d:%d:flags=neighbor",
      CELLS, CELLS, has_fields ? "50" : PICK (random, rates), kind->video,
      256 + odd, 120 + odd);
  if (kind->may_have & TAGS)
    g_string_append_printf (text, ":out_color_matrix=%s:out_range=%s",
        matrix ? matrix : "bt601", range);
  g_string_append_printf (text, ",format=%s", kind->pixels);
  if (has & ANY_RATE)
    g_string_append (text, ",\"select='not(between(n,19,27)+eq(n,31))'\"");
  if (has_fields)
    g_string_append_printf (text, ",interlace=%s:lowpass=0 -flags +ilme+ildct",
        g_rand_boolean (random) ? "tff" : "bff");
  if (kind->may_have & TAGS)
    g_string_append_printf (text, " -color_range %s", range);
  if (matrix)
    g_string_append_printf (text, " -colorspace %s", matrix);
  return g_string_free (text, FALSE);
}

/* Each channel has a sweep of its own, so no other channel or time fits it. */
static gchar *
describe_audio (GRand *random, Input *input)
{
  static const gchar *const layouts[] = {
    [1] = "mono", "stereo", [4] = "quad", [6] = "5.1", [8] = "7.1"
  };
  static const gint counts[] = { 1, 2, 2, 4, 6, 8 };
  static const gint rates[] = { 32000, 44100, 48000 };
  GString *text = g_string_new ("-f lavfi -i aevalsrc=");

  do
    input->channels = PICK (random, counts);
  while (input->channels > input->kind->max_channels);
  for (gint c = 0; c < input->channels; c++)
    g_string_append_printf (
        text, "%s0.15*sin(2*PI*t*(%d+150*t))", c ? "|" : "", 300 + 170 * c);
  g_string_append_printf (
      text, ":c=%s:s=%d", layouts[input->channels], PICK (random, rates));
  return g_string_free (text, FALSE);
}

/* Writes one of the eight orientations into the first track's matrix. */
static void
turn_movie (const gchar *path, guint orientation)
{
  const guint32 x = GUINT32_TO_BE (orientation & 1 ? -0x10000 : 0x10000);
  const guint32 y = GUINT32_TO_BE (orientation & 2 ? -0x10000 : 0x10000);
  const guint32 matrices[][5] = { { x, 0, 0, 0, y }, { 0, x, 0, y, 0 } };
  gsize size = 0;
  g_autofree gchar *bytes = g_bytes_unref_to_data (read_file (path), &size);

  memcpy ((gchar *) memmem (bytes, size, "tkhd", 4) + 44,
      matrices[orientation >> 2], sizeof *matrices);
  write_file (path, bytes, (gssize) size);
}

static Input
write_input (GRand *random, const Kind *kind)
{
  Input input = { .kind = kind };
  g_autofree gchar *video = describe_video (random, kind);
  g_autofree gchar *audio = describe_audio (random, &input);
  const gboolean is_movie = g_str_has_prefix (kind->extension, "mp4") ||
      g_str_has_prefix (kind->extension, "mov");

  write_grids (random);
  g_snprintf (input.path, sizeof input.path, "in.%s", kind->extension);
  ffmpeg ("%s %s -fps_mode vfr -map 1 -map 0 -c:a %s -t 1.6 %s", audio, video,
      kind->audio, input.path);

  /* This leaves an edit list, which hides the frames after the key frame. */
  if (is_movie && g_rand_boolean (random)) {
    ffmpeg ("-ss %.2f -i %s -c copy cut.%s",
        g_rand_double_range (random, 0.1, 0.35), input.path, kind->extension);
    g_snprintf (input.path, sizeof input.path, "cut.%s", kind->extension);
  }
  /* ffmpeg would turn the frames before it parts their fields. */
  if (is_movie && !strstr (video, "interlace"))
    turn_movie (input.path, g_rand_int_range (random, 0, 8));
  return input;
}

static gint
compare_grids (const Frame *a, const Frame *b)
{
  gint error = 0;

  for (gint cell = 0; cell < CELLS * CELLS; cell++) {
    const gint x = (2 * (cell % CELLS) + 1) * a->info.width / (2 * CELLS);
    const gint y = (2 * (cell / CELLS) + 1) * a->info.height / (2 * CELLS);

    for (gint c = RED; c <= BLUE; c++)
      error = MAX (error, ABS (frame_at (a, x, y)[c] - frame_at (b, x, y)[c]));
  }
  return error;
}

/* Each frame must show from its own time to the next one's. */
static GstClockTime
compare_video (const Input *input, const gchar *output)
{
  g_autoptr (GPtrArray) wanted =
      read_frames_with (input->path, "", "bwdif=send_frame:deint=interlaced");
  g_autoptr (GPtrArray) got = read_frames (output);
  const GstClockTime step = FRAME (got, 1)->time;
  const Frame *last = FRAME (wanted, wanted->len - 1);
  guint current = 0;

  assert_equals_int (FRAME (got, 0)->info.width, last->info.width & ~1);
  assert_equals_int (FRAME (got, 0)->info.height, last->info.height & ~1);
  assert_near (FRAME (got, got->len - 1)->time, last->time, step / 4.0);
  for (guint i = 0; i < got->len; i++) {
    if (current + 1 < wanted->len &&
        FRAME (wanted, current + 1)->time < FRAME (got, i)->time + step / 2)
      current++;
    assert_near (compare_grids (FRAME (got, i), FRAME (wanted, current)), 0,
        COLOR_ERROR);
  }
  assert_equals_int (current, wanted->len - 1);
  return last->time;
}

/* The energy of the difference, as a share of the wanted sound's. */
static gdouble
compare_sound (
    const GArray *wanted, const GArray *got, gint64 start, gint64 lag)
{
  gdouble error = 0, energy = 1e-3;

  for (gint64 i = start; i < start + SOUND_RATE / 20; i++) {
    error += pow (sample_at (got, i + lag) - sample_at (wanted, i), 2);
    energy += pow (sample_at (wanted, i), 2);
  }
  return error / energy;
}

static void
compare_audio (
    GRand *random, const Input *input, const gchar *output, GstClockTime end)
{
  /* No codec keeps a sweep in the LFE channel, which is number 3. */
  static const gint surround[] = { 0, 1, 2, 4, 5 };
  const gboolean is_surround = input->channels >= 6;
  const gint channel =
      is_surround ? PICK (random, surround) : g_rand_int_range (random, 0, 2);
  g_autofree gchar *pick = g_strdup_printf ("pan=mono|c0=c%d", channel);
  g_autofree gchar *mix = g_strdup_printf ("aformat=fltp:channel_layouts=%s,%s",
      is_surround ? "5.1" : "stereo", pick);
  g_autoptr (GArray) wanted =
      read_sound_with (input->path, input->channels == 1 ? "anull" : mix);
  g_autoptr (GArray) got = read_sound_with (output, pick);
  const gint64 length = (gint64) (end * SOUND_RATE / GST_SECOND);

  for (gint64 start = 0; start + SOUND_RATE / 10 < length;
       start += SOUND_RATE / 5) {
    gdouble best = INFINITY;

    for (gint64 lag = -MAX_LAG; lag <= MAX_LAG; lag++)
      best = MIN (best, compare_sound (wanted, got, start, lag));
    /* That is 13 dB. A gain of 3 dB too little gives 0.09. */
    fail_unless (best < 0.05, "channel %d of %s differs by %g at sample %d",
        channel, output, best, (gint) start);
  }
}

GST_START_TEST (random_file_comes_out_as_ffmpeg_decodes_it)
{
  static const gchar *const outputs[] = { "out.mp4", "out.mov", "out.mkv",
    "out.webm" };
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  const Input input =
      write_input (random, &kinds[__i__ % G_N_ELEMENTS (kinds)]);
  const gchar *output = PICK (random, outputs);

  run_command (0, input.channels == 4 || input.channels == 8 ? "mixed" : "",
      "-o %s --quality 90 -d 0 %s", output, input.path);
  compare_audio (random, &input, output, compare_video (&input, output));
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gchar *n_seeds = g_getenv ("DISSOLVE_TEST_SEEDS");

  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_loop_test (tests, random_file_comes_out_as_ffmpeg_decodes_it, 0,
      n_seeds ? (gint) g_ascii_strtoll (n_seeds, NULL, 10) : N_SEEDS);
}
