/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The frei0r plugins in melt and ffmpeg, and in Kdenlive's projects. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "media.h"
#include "suite.h"

#define WIDTH 128
#define HEIGHT 72
#define FPS 25
#define PLUGINS BUILD_FOLDER "/../tools/frei0r"

#define RED_RGB 0xff0000
#define BLUE_RGB 0x0000ff

/* As in a project that Kdenlive has made, with a look that is easy to measure.
 */
#define WIPE " look=fade softness=0 noise-pattern=gradient"
#define KDENLIVE_TRANSITION \
  " -transition frei0r.gstdissolve_transition kdenlive_id=frei0r.gstdissolve_transition a_track=0 b_track=1"

static void
link_into (const gchar *folder, const gchar *target)
{
  g_autofree gchar *name = g_path_get_basename (target);
  g_autofree gchar *path = g_build_filename (folder, name, NULL);

  g_remove (path);
  g_assert_cmpint (symlink (target, path), ==, 0);
}

/* MLT reads its modules from one folder only. */
static void
set_up (void)
{
  g_autoptr (GDir) modules = g_dir_open (MLT_MODULES, 0, NULL);
  g_autofree gchar *profile = g_strdup_printf (
      "description=test\nwidth=%d\nheight=%d\nframe_rate_num=%d\nframe_rate_den=1\n"
      "sample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\n"
      "display_aspect_den=9\nprogressive=1\ncolorspace=709\n",
      WIDTH, HEIGHT, FPS);

  g_mkdir ("modules", 0700);
  for (const gchar *name; (name = g_dir_read_name (modules));) {
    g_autofree gchar *path = g_build_filename (MLT_MODULES, name, NULL);

    link_into ("modules", path);
  }
  link_into ("modules", PLUGINS "/kdenlive/libmltgstdissolve.so");
  g_setenv ("MLT_REPOSITORY", "modules", TRUE);
  /* Kdenlive blends its tracks with cairoblend. */
  g_mkdir ("plugins", 0700);
  link_into ("plugins", "/usr/lib/frei0r-1/cairoblend.so");
  g_setenv ("FREI0R_PATH", PLUGINS ":plugins", TRUE);
  write_file ("profile", profile, -1);
}

static GPtrArray *
read_rgba (const gchar *path)
{
  g_autoptr (GBytes) bytes = read_file (path);
  GPtrArray *frames = g_ptr_array_new_with_free_func (frame_free);
  const gsize size = (gsize) WIDTH * HEIGHT * 4;

  for (gsize at = 0; at + size <= g_bytes_get_size (bytes); at += size) {
    Frame *frame = frame_new (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);

    memcpy (frame->data, (const guint8 *) g_bytes_get_data (bytes, NULL) + at,
        size);
    g_ptr_array_add (frames, frame);
  }
  return frames;
}

static Frame *
write_noise (const gchar *path, guint32 seed)
{
  Frame *frame = frame_new_opaque (WIDTH, HEIGHT, seed);

  write_file ("noise.rgba", frame->data, (gssize) frame->info.size);
  ffmpeg ("-f rawvideo -pix_fmt rgba -s %dx%d -i noise.rgba %s", WIDTH, HEIGHT,
      path);
  frame->info.fps_n = FPS;
  return frame;
}

/* On several threads, MLT 7.12 now and then gives a wrong frame with any
 * plugin. The frei0r suite covers threads. */
static GPtrArray *
melt (const gchar *arguments)
{
  g_autofree gchar *line = g_strdup_printf (
      "melt -quiet -profile ./profile %s"
      " -consumer avformat:out.rgba f=rawvideo vcodec=rawvideo pix_fmt=rgba"
      " mlt_image_format=rgba an=1 real_time=-1 width=%d height=%d",
      arguments, WIDTH, HEIGHT);
  g_autofree gchar *messages = NULL;
  gint status = 0;

  fail_unless (
      g_spawn_command_line_sync (line, NULL, &messages, &status, NULL));
  fail_unless (
      status == 0 && !strstr (messages, "gst-dissolve:"), "%.1500s", messages);
  return read_rgba ("out.rgba");
}

/* Fire's own time is the same in both, so the flames are too. MLT prints a
 * keyframe's value with six digits, which may move a pixel's rounding. */
static void
assert_frames_are_the_elements (GPtrArray *frames, Subject subject,
    const Frame *a, const Frame *b, const gchar *settings)
{
  g_autoptr (Player) rig = rig_new (subject, settings);

  fail_unless_equals_int (frames->len, 9);
  for (guint i = 0; i < frames->len; i++) {
    g_autoptr (Frame) expected = rig_draw_pair (rig, a, b);
    const gdouble difference =
        frame_mean_difference (FRAME (frames, i), expected);

    fail_unless (difference <= (i % 8 ? 0.01 : 0), "frame %u differs by %g", i,
        difference);
  }
}

GST_START_TEST (melts_mix_is_the_elements)
{
  g_autoptr (Frame) a = write_noise ("a.png", 1), b = write_noise ("b.png", 2);
  g_autoptr (GPtrArray) frames = melt (
      "a.png out=8 b.png out=8 -mix 9"
      " -mixer frei0r.gstdissolve_transition 0='0=0;-1=1' 1=inferno burn-color=#50ff20");

  assert_frames_are_the_elements (frames, TRANSITION, a, b,
      "look=inferno burn-color=0xff50ff20 dissolve-duration=0.32");
}
GST_END_TEST

GST_START_TEST (melts_filter_is_the_elements)
{
  g_autoptr (Frame) a = write_noise ("a.png", 1);
  g_autoptr (GPtrArray) frames = melt (
      "a.png out=8 -attach frei0r.gstdissolve look=snap dissolve-in=0.32");

  assert_frames_are_the_elements (
      frames, FILTER, a, NULL, "look=snap dissolve-in=0.32");
}
GST_END_TEST

GST_START_TEST (ffmpegs_filter_is_the_elements)
{
  g_autoptr (Frame) a = write_noise ("a.png", 1);

  ffmpeg (
      "-loop 1 -framerate %d -i a.png -frames:v 9 -vf \"frei0r=filter_name=gstdissolve:"
      "filter_params='0|paper|dissolve-duration=0.32'\" -f rawvideo -pix_fmt rgba out.rgba",
      FPS);

  g_autoptr (GPtrArray) frames = read_rgba ("out.rgba");

  assert_frames_are_the_elements (
      frames, FILTER, a, NULL, "look=paper dissolve-duration=0.32");
}
GST_END_TEST

/* An old ffmpeg would shear the frame, or give it no time. */
GST_START_TEST (ffmpeg_burns_any_width_rightly_or_says_how_to)
{
  static const gchar *const burn =
      "frei0r=filter_name=gstdissolve:filter_params="
      "'0|fade|softness=0 noise-pattern=gradient dissolve-duration=0.08 background-color=#0000ff'";
  g_autofree gchar *line = g_strdup_printf (
      "ffmpeg -v error -f lavfi -i color=red:s=360x72 -vf \"%s\" -frames:v 3 -y plain.apng",
      burn);
  g_autofree gchar *messages = NULL;
  gint status = 0;

  fail_unless (
      g_spawn_command_line_sync (line, NULL, &messages, &status, NULL));
  if (status != 0) {
    fail_unless (strstr (messages, "pad=ceil(iw/64)*64:ih") != NULL, "%.1500s",
        messages);
    ffmpeg ("-f lavfi -i color=red:s=360x72 -frames:v 3"
            " -vf \"pad=ceil(iw/64)*64:ih,%s,crop=360:ih:0:0\" plain.apng",
        burn);
  }

  g_autoptr (GPtrArray) frames = read_frames ("plain.apng");

  for (gint i = 0; i < 3; i++)
    assert_near (share_of (FRAME (frames, i), BLUE_RGB), i / 2.0, 0);
}
GST_END_TEST

/* The wipe starts at the bottom. */
static void
assert_wipes (
    GPtrArray *frames, guint first, guint last, guint32 from, guint32 to)
{
  for (guint i = first; i <= last; i++) {
    const gdouble amount = (gdouble) (i - first) / (last - first);

    assert_near (share_of (FRAME (frames, i), to), amount, 1.0 / HEIGHT);
    assert_near (share_of (FRAME (frames, i), from), 1 - amount, 1.0 / HEIGHT);
    if (i > first)
      assert_pixel (FRAME (frames, i), 0, HEIGHT - 1, 0xff000000 | to);
  }
}

/* Red is the outgoing clip, on either playlist. From index 2, the mix covers
 * all of it. A mix ends one frame after that clip. The keyframes are those of a
 * shorter mix. */
GST_START_TEST (kdenlives_mix_runs_forwards_over_its_whole_length)
{
  const gchar *red = __i__ < 2
      ? "<entry producer='red' in='0' out='11'/>"
      : "<blank length='4'/><entry producer='red' in='0' out='7'/>";
  const gchar *blue =
      "<blank length='4'/><entry producer='blue' in='0' out='11'/>";
  g_autofree gchar *project = g_strdup_printf (
      "<mlt>"
      "<producer id='red' mlt_service='color' resource='red'/>"
      "<producer id='blue' mlt_service='color' resource='blue'/>"
      "<playlist id='a'>%s</playlist><playlist id='b'>%s</playlist>"
      "<tractor><track producer='a'/><track producer='b'/>"
      "<transition mlt_service='frei0r.gstdissolve_transition' kdenlive_id='burn'"
      " a_track='0' b_track='1' in='4' out='12' amount='0=0;2=1'"
      " look='fade' softness='0' noise-pattern='gradient'>"
      "<property name='kdenlive:mixcut'>4</property></transition></tractor></mlt>",
      __i__ % 2 ? blue : red, __i__ % 2 ? red : blue);

  write_file ("mix.mlt", project, -1);
  g_autoptr (GPtrArray) frames = melt ("mix.mlt");

  assert_wipes (frames, 4, 12, RED_RGB, BLUE_RGB);
}
GST_END_TEST

GST_START_TEST (
    kdenlives_composition_brings_a_clip_in_at_its_start_and_out_at_its_end)
{
  g_autoptr (GPtrArray) frames = melt (
      "color:red out=29 -track -blank 1 color:blue out=24" KDENLIVE_TRANSITION
          WIPE " in=2 out=10" KDENLIVE_TRANSITION WIPE " in=18 out=26");

  assert_wipes (frames, 2, 10, RED_RGB, BLUE_RGB);
  assert_wipes (frames, 18, 26, BLUE_RGB, RED_RGB);
}
GST_END_TEST

GST_START_TEST (
    kdenlives_composition_keeps_the_lower_track_under_a_transparent_clip)
{
  g_autoptr (GPtrArray) frames = melt (
      "color:red out=29 -track color:0x0000ff80 out=29" KDENLIVE_TRANSITION WIPE
      " in=0 out=8" KDENLIVE_TRANSITION WIPE " in=21 out=29");

  assert_wipes (frames, 0, 8, RED_RGB, 0x7f0080);
  assert_wipes (frames, 21, 29, 0x7f0080, RED_RGB);
}
GST_END_TEST

GST_START_TEST (kdenlives_path_may_have_any_characters)
{
  g_autofree gchar *here = g_get_current_dir ();
  g_autofree gchar *line = g_strdup_printf (
      "color:red out=0 -attach frei0r.gstdissolve"
      " kdenlive_id=frei0r.gstdissolve amount=0.25 'look-location=%s/1=a;b %%20\"é.look'",
      here);

  write_file ("1=a;b %20\"é.look",
      "[look]\nburn-style=none\nnoise-pattern=gradient\nbackground-color=#0000ff\n",
      -1);

  g_autoptr (GPtrArray) frames = melt (line);

  assert_near (share_of (FRAME (frames, 0), BLUE_RGB), 0.25, 0);
}
GST_END_TEST

/* Kdenlive may use either name. */
GST_START_TEST (each_panels_id_is_a_service_too)
{
  g_autofree gchar *xml = NULL;
  g_autoptr (GRegex) ids =
      g_regex_new ("<transition tag=\"[^\"]*\" id=\"([^\"]*)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  fail_unless (g_file_get_contents (
      PLUGINS "/kdenlive/gstdissolve_transition.xml", &xml, NULL, NULL));
  fail_unless (g_regex_match (ids, xml, 0, &match));
  for (; g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_autofree gchar *id = g_match_info_fetch (match, 1);
    g_autofree gchar *line = g_strdup_printf (
        "color:red out=19 -track color:blue out=19"
        " -transition %s kdenlive_id=%s a_track=0 b_track=1 in=0 out=8" WIPE,
        id, id);
    g_autoptr (GPtrArray) frames = melt (line);

    assert_wipes (frames, 0, 8, RED_RGB, BLUE_RGB);
  }
}
GST_END_TEST

/* Kdenlive 22.12 saved it. V1 has a, b and c, with a mix at each cut. The title
 * on V2 has the effect at its start, and the composition at its end. */
GST_START_TEST (released_kdenlive_project_draws_what_it_did)
{
  static const struct
  {
    guint first, length;
    guint32 from, to;
    const gchar *settings;
  } burns[] = {
    { 111, 25, 0xffff0000, 0xff0000ff,
        "look=paper dissolve-easing=ease-in-out burn-color=0xffff7a20 fire-flames=0.73" },
    { 222, 50, 0xff0000ff, 0xff00ff00, "look=snap" },
    { 272, 25, 0xffffffff, 0xff00ff00, "look=pixels" },
  };
  g_autofree gchar *saved = NULL;
  const guint first = burns[__i__].first, length = burns[__i__].length;
  g_autofree gchar *line =
      g_strdup_printf ("burn.kdenlive in=%u out=%u", first, first + length);

  fail_unless (g_file_get_contents (
      SOURCE_ROOT "/tests/released/burn.kdenlive", &saved, NULL, NULL));
  g_autoptr (GString) project = g_string_new (saved);

  g_string_replace (project, "width=\"1280\" height=\"720\"",
      "width=\"128\" height=\"72\"", 1);
  write_file ("burn.kdenlive", project->str, -1);
  write_still ("a.png", WIDTH, HEIGHT, 0xffff0000);
  write_still ("b.png", WIDTH, HEIGHT, 0xff0000ff);
  write_still ("c.png", WIDTH, HEIGHT, 0xff00ff00);
  write_still ("title.png", WIDTH, HEIGHT, __i__ == 2 ? 0xffffffff : 0);

  g_autoptr (GPtrArray) frames = melt (line);
  g_autoptr (Frame) a = frame_new_solid (WIDTH, HEIGHT, burns[__i__].from);
  g_autoptr (Frame) b = frame_new_solid (WIDTH, HEIGHT, burns[__i__].to);
  g_autoptr (Player) rig = rig_new (TRANSITION, burns[__i__].settings);

  a->info.fps_n = b->info.fps_n = FPS;
  player_set (rig, "dissolve-duration=%f", (gdouble) length / FPS);
  for (guint i = 0; i <= length; i++) {
    g_autoptr (Frame) expected = rig_draw_pair (rig, a, b);

    assert_near (frame_mean_difference (FRAME (frames, i), expected), 0, 0.01);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, set_up, NULL);
  tcase_add_test (tests, melts_mix_is_the_elements);
  tcase_add_test (tests, melts_filter_is_the_elements);
  tcase_add_test (tests, ffmpegs_filter_is_the_elements);
  tcase_add_test (tests, ffmpeg_burns_any_width_rightly_or_says_how_to);
  tcase_add_loop_test (
      tests, kdenlives_mix_runs_forwards_over_its_whole_length, 0, 4);
  tcase_add_test (tests,
      kdenlives_composition_brings_a_clip_in_at_its_start_and_out_at_its_end);
  tcase_add_test (tests,
      kdenlives_composition_keeps_the_lower_track_under_a_transparent_clip);
  tcase_add_test (tests, kdenlives_path_may_have_any_characters);
  tcase_add_test (tests, each_panels_id_is_a_service_too);
  tcase_add_loop_test (
      tests, released_kdenlive_project_draws_what_it_did, 0, 3);
}
