/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Compares random reels, frame by frame, with a simple model of
 * docs/transition.md. Times are in seconds. */

#include "numbered.h"
#include "suite.h"

#define N_SEEDS 40
#define MAX_CLIPS 6
#define N_SEEKS 5
#define SAMPLING_PHASE 0.3183

typedef struct
{
  gint n_frames, fps_n, fps_d;
  guint64 missing; /* a bit for each frame that is left out */
  gdouble stated; /* the length that is known in advance; negative if none is */
  gdouble duration, wanted_overlap;

  gboolean is_skipped;
  gdouble start, overlap;
} Clip;

typedef struct
{
  Clip clips[MAX_CLIPS];
  gint n_clips;
  gboolean has_files;
  gdouble frame_duration; /* of the output */
} Reel;

static gdouble
video_length (const Clip *clip)
{
  return (gdouble) clip->n_frames * clip->fps_d / clip->fps_n;
}

static gboolean
is_open_ended (const Clip *clip)
{
  return clip->duration == 0 && clip->stated < 0;
}

static gdouble
length_of (const Clip *clip)
{
  if (clip->duration > 0)
    return clip->duration;
  return is_open_ended (clip) ? INFINITY : clip->stated;
}

/* Only a pad's duration holds the last frame. */
static gdouble
actual_length (const Reel *reel, const Clip *clip)
{
  return clip->duration > 0 ? clip->duration
                            : MAX (video_length (clip), reel->frame_duration);
}

static gdouble
overlap_scale (const Reel *reel, gint i)
{
  const Clip *clip = &reel->clips[i];
  const gdouble wanted = clip->wanted_overlap +
      (i + 1 < reel->n_clips ? clip[1].wanted_overlap : 0);

  return wanted == 0 ? 1 : MIN (length_of (clip) / wanted, 1);
}

static void
lay_out_after (Reel *reel, gint first)
{
  for (gint i = first + 1; i < reel->n_clips; i++) {
    Clip *clip = &reel->clips[i], *before = clip - 1;
    const gdouble length = MAX (length_of (before), before->overlap);

    clip->overlap = clip->wanted_overlap *
        MIN (overlap_scale (reel, i - 1), overlap_scale (reel, i));
    clip->overlap = MIN (clip->overlap, length - before->overlap);
    clip->start = before->start +
        MIN (MAX (length, actual_length (reel, before)) - clip->overlap,
            MAX (actual_length (reel, before), before->overlap));
  }
}

static gdouble
end_of (const Reel *reel)
{
  const Clip *last = &reel->clips[reel->n_clips - 1];

  return last->start +
      MAX (actual_length (reel, last),
          last->overlap + (is_open_ended (last) ? reel->frame_duration : 0));
}

static gdouble
sample_time_of (const Reel *reel, gint frame)
{
  return (frame + SAMPLING_PHASE) * reel->frame_duration;
}

static gint
number_at (const Clip *clip, gdouble time)
{
  gint number = MIN ((gint) ((time - clip->start) * clip->fps_n / clip->fps_d),
      clip->n_frames - 1);

  while (clip->missing >> number & 1)
    number--;
  return number;
}

static Wipe
expected_wipe (const Reel *reel, gint frame)
{
  const gdouble sample_time = sample_time_of (reel, frame);
  gint a = 0, b = 0;

  for (gint i = 1; i < reel->n_clips &&
       (reel->clips[i].is_skipped || reel->clips[i].start <= sample_time);
       i++) {
    if (!reel->clips[i].is_skipped) {
      a = b;
      b = i;
    }
  }

  const Clip *incoming = &reel->clips[b];
  const gdouble amount = incoming->overlap > 0
      ? (frame * reel->frame_duration - incoming->start) / incoming->overlap
      : 1;
  return (Wipe){ a, number_at (&reel->clips[a], sample_time), b,
    number_at (incoming, sample_time), b == 0 ? 0 : CLAMP (amount, 0, 1) };
}

static gint
count_frames (const Reel *reel)
{
  return (gint) ceil (end_of (reel) / reel->frame_duration - SAMPLING_PHASE);
}

/* In whole milliseconds, so that a launch line can hold it. */
static gdouble
random_time (GRand *random, gdouble from, gdouble to)
{
  return round (g_rand_double_range (random, from, to) * 1000) / 1000;
}

#define ONE_IN(n) (g_rand_int_range (random, 0, n) == 0)

/* A real file, whose audio is longer or shorter than its video. */
static gchar *
make_file (GRand *random, Clip *clip, gint mark)
{
  const gboolean is_mp4 = ONE_IN (2);

  /* Matroska rounds to milliseconds, which these rates fit. */
  clip->fps_n = ONE_IN (2) ? 10 : 25;
  clip->fps_d = 1;
  /* qtdemux takes a much shorter track of PNG frames for a thumbnail. */
  const gint audio_tenths =
      g_rand_int_range (random, 1, 2 + (gint) (video_length (clip) * 35));
  clip->stated = MAX (video_length (clip), is_mp4 ? 0 : audio_tenths / 10.0);

  g_autofree gchar *settings =
      g_strdup_printf ("frames=%d fps-n=%d", clip->n_frames, clip->fps_n);
  return write_numbered_file (is_mp4 ? CONTAINER_MP4 : CONTAINER_MATROSKA, mark,
      settings, audio_tenths);
}

/* A simulated file. It may be truncated, understate its length or state none,
 * and have a variable rate or a pause. */
static gchar *
make_source (GRand *random, Clip *clip, gint mark)
{
  /* The first and the last frame are always there. */
  const guint64 inner = (G_GUINT64_CONSTANT (1) << (clip->n_frames - 1)) - 2;

  clip->stated = video_length (clip);
  if (ONE_IN (5))
    clip->stated = -1;
  else if (ONE_IN (3))
    clip->stated *= g_rand_double_range (random, 0.7, ONE_IN (2) ? 1.9 : 8);

  if (ONE_IN (4))
    clip->missing =
        inner & ((guint64) g_rand_int (random) << 16 ^ g_rand_int (random));
  else if (ONE_IN (3))
    clip->missing = inner &
        G_GUINT64_CONSTANT (0xfffff) << g_rand_int_range (random, 0, 20);

  return g_strdup_printf (
      " numberedsrc mark=%d frames=%d fps-n=%d fps-d=%d stated=%.0f first=%s missing=%" G_GUINT64_FORMAT
      " gaps=%d ! glupload ! e.sink_%d",
      mark, clip->n_frames, clip->fps_n, clip->fps_d,
      clip->stated < 0 ? -1 : clip->stated * GST_SECOND,
      ONE_IN (4) ? "20000000000" : "0", clip->missing, ONE_IN (2), mark);
}

static Player *
make_reel (GRand *random, Reel *reel)
{
  static const gint rates[][2] = { { 10, 1 }, { 24, 1 }, { 25, 1 },
    { 30000, 1001 } };
  const gint *output_rate =
      rates[g_rand_int_range (random, 1, G_N_ELEMENTS (rates))];
  const gdouble dissolve_out = random_time (random, 0.05, 0.7);
  g_autoptr (GString) pads = g_string_new (NULL), sources = g_string_new (NULL);

  *reel = (Reel){ .n_clips = g_rand_int_range (random, 1, MAX_CLIPS + 1),
    .frame_duration = (gdouble) output_rate[1] / output_rate[0] };
  for (gint i = 0; i < reel->n_clips; i++) {
    const gint *rate =
        rates[g_rand_int_range (random, 0, G_N_ELEMENTS (rates))];
    Clip *clip = &reel->clips[i];

    *clip = (Clip){ .n_frames = g_rand_int_range (random, 2, 45),
      .fps_n = rate[0],
      .fps_d = rate[1] };
    const gboolean is_file = ONE_IN (5);
    g_autofree gchar *source =
        (is_file ? make_file : make_source) (random, clip, i);
    reel->has_files |= is_file;
    clip->duration = ONE_IN (4) ? random_time (random, 0.1, 2) : 0;

    const gdouble overlap = ONE_IN (2) ? -1
        : ONE_IN (3)                   ? 0
                                       : random_time (random, 0.05, 1.2);
    clip->wanted_overlap = i == 0 ? 0 : overlap < 0 ? dissolve_out : overlap;

    g_string_append_printf (pads,
        " sink_%d::duration=%.3f sink_%d::overlap=%.3f sink_%d::fit=stretch", i,
        clip->duration, i, overlap, i);
    g_string_append (sources, source);
  }
  lay_out_after (reel, 0);

  GST_INFO ("dissolve-out=%.3f%s%s", dissolve_out, pads->str, sources->str);
  return player_new (
      "gldissolvetransition name=e " PLAIN_WIPE
      " dissolve-out=%.3f %s ! video/x-raw(memory:GLMemory),framerate=%d/%d" TO_SINK
      "%s",
      dissolve_out, pads->str, output_rate[0], output_rate[1], sources->str);
}

typedef struct
{
  gint frames_left;
  guint input;
  gdouble seconds;
  gdouble time; /* the start time; negative if there is no take */
} Take;

/* Chooses a take, and applies it to the reel. */
static Take
plan_take (GRand *random, Reel *reel)
{
  const gint asked_after = g_rand_int_range (random, 0, count_frames (reel));
  gint frame = asked_after + 1;
  Wipe wipe = expected_wipe (reel, asked_after);

  for (;; frame++) {
    const gint before = wipe.b_mark;

    wipe = expected_wipe (reel, frame);
    /* If a take and an unforeseen end of a clip fall in the same frame, their
     * order is not defined. */
    if (frame >= count_frames (reel) || wipe.b_mark == reel->n_clips - 1 ||
        (wipe.b_mark != before &&
            video_length (&reel->clips[wipe.a_mark]) <
                length_of (&reel->clips[wipe.a_mark])))
      return (Take){ .time = -1 };
    if (wipe.b_mark == 0 || wipe.amount > 1 - 1e-6)
      break;
  }

  const Take take = { asked_after + 1,
    g_rand_int_range (random, wipe.b_mark + 1, reel->n_clips),
    ONE_IN (4) ? 0 : random_time (random, 0.05, 0.8),
    frame * reel->frame_duration };
  Clip *taken = &reel->clips[take.input];

  for (Clip *passed = &reel->clips[wipe.b_mark + 1]; passed < taken; passed++)
    passed->is_skipped = TRUE;
  taken->start = take.time;
  taken->overlap = taken->wanted_overlap = take.seconds;
  lay_out_after (reel, (gint) take.input);
  return take;
}

static GstPadProbeReturn
take_after_frames (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Take *take = data;

  if (--take->frames_left > 0)
    return GST_PAD_PROBE_OK;
  g_signal_emit_by_name (
      GST_PAD_PARENT (pad), "take", take->input, take->seconds);
  return GST_PAD_PROBE_REMOVE;
}

static void
assert_plays (Player *player, const Reel *reel, gint from, gint to)
{
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  const gint step = to < from ? -1 : 1;

  for (gint i = 0; i < (gint) frames->len && i <= ABS (to - from); i++) {
    g_autofree gchar *mismatch = wipe_mismatch (
        FRAME (frames, i), expected_wipe (reel, from + i * step));

    fail_if (mismatch, "playing from frame %d to %d: %s", from, to, mismatch);
    assert_near (FRAME (frames, i)->time,
        (from + i * step) * reel->frame_duration * GST_SECOND, 2);
  }
  assert_equals_int (frames->len, ABS (to - from) + 1);

  for (GstMessage *warning;
       (warning = gst_bus_pop_filtered (player->bus, GST_MESSAGE_WARNING));
       gst_message_unref (warning)) {
    g_autoptr (GError) error = NULL;

    gst_message_parse_warning (warning, &error, NULL);
    fail_unless (strstr (error->message, "is shortened"), "%s", error->message);
  }
}

/* Makes a random seek and checks the frames. Returns the seek's start time, or
 * INFINITY if it made no seek. */
static gdouble
assert_seeks (GRand *random, Player *player, const Reel *plain,
    const Reel *taken, gdouble take_time)
{
  const gdouble start = g_rand_double_range (random, 0, end_of (taken) * 0.9);
  const Reel *reel = start <= take_time ? plain : taken;
  const gdouble end = end_of (reel) - reel->frame_duration;

  if (start >= end)
    return INFINITY;

  /* Raw video has no decoder to put its frames in reverse order. */
  const gboolean is_reversed = !reel->has_files && ONE_IN (3);
  const gdouble stop =
      is_reversed || ONE_IN (2) ? g_rand_double_range (random, start, end) : -1;
  const gint first = (gint) (start / reel->frame_duration);
  const gint final =
      stop < 0 ? count_frames (reel) - 1 : (gint) (stop / reel->frame_duration);

  player_seek (player,
      is_reversed      ? -1
          : ONE_IN (4) ? 2
                       : 1,
      (GstClockTime) (start * GST_SECOND),
      stop < 0 ? GST_CLOCK_TIME_NONE : (GstClockTime) (stop * GST_SECOND));
  assert_plays (
      player, reel, is_reversed ? final : first, is_reversed ? first : final);
  return start;
}

GST_START_TEST (random_reel_matches_the_reference)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  Reel plain, taken;
  g_autoptr (Player) player = make_reel (random, &plain);
  g_autoptr (GstPad) output =
      gst_element_get_static_pad (player->element, "src");
  Take take = { .time = -1 };

  /* Skip this for some reels, so that they seek before any clip's end is known
   * from playing. */
  taken = plain;
  if (!ONE_IN (3)) {
    take = plan_take (random, &taken);
    if (take.time >= 0)
      gst_pad_add_probe (
          output, GST_PAD_PROBE_TYPE_BUFFER, take_after_frames, &take, NULL);
    assert_plays (player, &taken, 0, count_frames (&taken) - 1);
  }

  for (gint i = 0; i < N_SEEKS; i++)
    if (assert_seeks (random, player, &plain, &taken, take.time) <= take.time)
      taken = plain;
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gchar *n_seeds = g_getenv ("DISSOLVE_TEST_SEEDS");

  register_numbered_source ();
  tcase_add_loop_test (tests, random_reel_matches_the_reference, 0,
      n_seeds ? (gint) g_ascii_strtoll (n_seeds, NULL, 10) : N_SEEDS);
}
