/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints the figures of docs/performance.md, which explains the method.
 *
 *     bench speed|start|swap|memory|maps|reel WIDTH HEIGHT [CASE...]
 */

#include <stdlib.h>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "files.h"
#include "gl.h"
#include "resident.h"
#include "noise/file.h"
#include "reel.h"
#include "trial.h"

#define N_RUNS 11
#define RUN_MILLISECONDS 200
#define GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX 0x9049

#define RGBA GST_VIDEO_FORMAT_RGBA
#define NV12 GST_VIDEO_FORMAT_NV12
#define GLOW "gldissolve name=e amount=0.5 "
#define BLACK "background-color=0xff000000 "
#define TO_NV12 "! gldownload ! video/x-raw,format=NV12"

/* The usual way without this plugin: fractal noise computed for every pixel. */
#define GLSHADER \
  "glshader fragment=\"#version 100\nprecision highp float; varying vec2 v_texcoord; uniform sampler2D tex;" \
  "float hash (vec2 p) { return fract (sin (dot (p, vec2 (41.3, 289.1))) * 9758.5); }" \
  "float noise (vec2 p) { vec2 i = floor (p), f = fract (p); f = f * f * (3.0 - 2.0 * f);" \
  "  return mix (mix (hash (i), hash (i + vec2 (1, 0)), f.x), mix (hash (i + vec2 (0, 1)), hash (i + 1.0), f.x), f.y); }" \
  "void main () { float v = -0.5, weight = 0.516; vec2 p = 8.0 * v_texcoord;" \
  "  for (int i = 0; i < 5; i++) { v += weight * noise (p); p *= 2.0; weight *= 0.5; }" \
  "  vec4 c = texture2D (tex, v_texcoord); c.rgb += vec3 (1, 0.4, 0.1) * (1.0 - smoothstep (0.0, 0.05, v));" \
  "  gl_FragColor = c * step (0.0, v); }\""

/* clang-format off */
static const Case cases[] = {
  { "empty", "emptyfilter", SHOWS_NOTHING, 1, RGBA, FALSE, NULL },
  { "identity", "gleffects_identity", SHOWS_INPUT, 1, RGBA, FALSE, NULL },
  { "glow", GLOW, SHOWS_HALF_GONE, 1, RGBA, FALSE, NULL },
  { "fire", GLOW "burn-style=fire", SHOWS_HALF_GONE, 1, RGBA, FALSE, NULL },
  { "glow-fragment", GLOW "backend=fragment",
    SHOWS_HALF_GONE, 1, RGBA, FALSE, NULL },
  { "glow-compute", GLOW "backend=compute",
    SHOWS_HALF_GONE, 1, RGBA, FALSE, NULL },
  { "glshader", GLSHADER, SHOWS_HALF_GONE, 1, RGBA, FALSE, NULL },
  { "amount-0", "gldissolve", SHOWS_INPUT, 1, RGBA, FALSE, NULL },
  { "scrolling", GLOW, SHOWS_HALF_GONE, 1, RGBA, FALSE, "noise-offset-x" },
  { "sweeping", GLOW "sweep=0.5 sweep-shape=radial",
    SHOWS_HALF_GONE, 1, RGBA, FALSE, "sweep-center-x" },
  { "scaling", GLOW, SHOWS_HALF_GONE, 1, RGBA, FALSE, "noise-scale" },
  { "transition", "gldissolvetransition name=e amount=0.5",
    SHOWS_HALF_GONE, 2, RGBA, FALSE, NULL },
  { "glvideomixer", "glvideomixerelement name=e background=black "
    "sink_1::alpha=0.5", SHOWS_CROSSFADE, 2, RGBA, FALSE, NULL },
  { "nv12-direct", "glupload ! " GLOW BLACK TO_NV12,
    SHOWS_HALF_GONE, 1, NV12, TRUE, NULL },
  { "nv12-via-rgba", "glupload ! glcolorconvert ! "
    "video/x-raw(memory:GLMemory),format=RGBA ! " GLOW BLACK
    "! glcolorconvert " TO_NV12, SHOWS_HALF_GONE, 1, NV12, TRUE, NULL },
};
/* clang-format on */

#define EMPTY (&cases[0])
#define IDENTITY (&cases[1])
#define DEFAULT_GLOW (&cases[2])
#define FIRE (&cases[3])

static gint width, height;
static const gchar *const *chosen;

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gdouble *) a > *(const gdouble *) b) -
      (*(const gdouble *) a < *(const gdouble *) b);
}

static gdouble
median (gdouble times[N_RUNS])
{
  qsort (times, N_RUNS, sizeof *times, compare_times);
  return times[N_RUNS / 2];
}

/* The cases take turns, so that a busy spell slows them all alike. */
static void
measure_speed (void)
{
  Trial *trials[G_N_ELEMENTS (cases)] = { NULL };
  gint n_frames[G_N_ELEMENTS (cases)] = { 0 };
  gdouble times[G_N_ELEMENTS (cases)][N_RUNS] = { { 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    if (&cases[i] > IDENTITY && *chosen &&
        !g_strv_contains (chosen, cases[i].name))
      continue;
    trials[i] = trial_new (&cases[i], width, height);
    trial_run (trials[i], 4);
    const gint fitting =
        (gint) (RUN_MILLISECONDS / (trial_run (trials[i], 4) / 4));
    n_frames[i] = CLAMP (fitting, 3, 1000);
  }

  for (gint run = 0; run < N_RUNS; run++)
    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
      if (trials[i])
        times[i][run] = trial_run (trials[i], n_frames[i]) / n_frames[i];

  const gdouble identity = median (times[IDENTITY - cases]);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    if (!trials[i])
      continue;
    const gdouble time = median (times[i]);

    frame_free (trial_check (trials[i]));
    g_print ("%-14s %8.3f ms a frame (%.3f to %.3f), %.2f x identity\n",
        cases[i].name, time, times[i][0], times[i][N_RUNS - 1],
        time / identity);
    trial_free (trials[i]);
  }
}

/* The empty filter goes first, to load what all of them need. */
static void
measure_start (void)
{
  for (const Case *which = EMPTY; which <= FIRE; which++) {
    g_autoptr (Trial) trial = trial_new (which, width, height);

    g_print ("%-14s %8.1f ms to the first frame\n", which->name,
        trial_run (trial, 1));
    frame_free (trial_check (trial));
  }
}

static void
measure_swap (void)
{
  const gint n_frames = 120;
  const gdouble budget = 1000 / 60.0;
  g_autoptr (Trial) trial = trial_new (DEFAULT_GLOW, width, height);
  gdouble worst = 0;
  gint n_late = 0;

  write_ramp_map ("map.pgm", 3840, 2160);
  trial_run (trial, 8);
  for (gint i = 0; i < n_frames; i++) {
    if (i == 10)
      player_set (trial_player (trial), "noise-location=map.pgm");

    const gdouble time = trial_run (trial, 1);
    worst = MAX (worst, time);
    n_late += time > budget;
    g_usleep ((gulong) (MAX (budget - time, 0) * 1000));
  }

  g_autoptr (Frame) last = trial_check (trial);
  for (gint y = 0; y < height; y++)
    g_assert_true (frame_at (last, width / 4, y)[ALPHA] == 0 &&
        frame_at (last, width * 3 / 4, y)[ALPHA] == 255);
  g_print ("swap of a 4K map: worst frame %.1f ms, %d of %d late at 60 fps\n",
      worst, n_late, n_frames);
}

static void
read_free_video_memory (GstGLContext *context, gpointer kibibytes)
{
  if (gst_gl_context_check_feature (context, "GL_NVX_gpu_memory_info"))
    context->gl_vtable->GetIntegerv (
        GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, kibibytes);
}

static gdouble
free_video_memory (void)
{
  GLint kibibytes = 0;

  gst_gl_context_thread_add (
      shared_gl_context (), read_free_video_memory, &kibibytes);
  return kibibytes / 1024.0;
}

/* One case a process, as drivers keep what an earlier one has freed. */
static void
measure_memory (void)
{
  const Case *which =
      g_strv_contains (chosen, "identity") ? IDENTITY : DEFAULT_GLOW;
  g_autoptr (Trial) trial = trial_new (which, width, height);

  gl_finish ();
  const gdouble resident = resident_memory (), video = free_video_memory ();
  for (gint n_frames = 100; n_frames <= 10000; n_frames += 100) {
    trial_run (trial, 100);
    if (n_frames == 1000 || n_frames == 10000)
      g_print (
          "%-14s after %5d frames: %6.1f MiB resident, %6.1f MiB of video memory\n",
          which->name, n_frames, resident_memory () - resident,
          video - free_video_memory ());
  }
  frame_free (trial_check (trial));
}

static void
write_noise (const gchar *format, gint rows)
{
  if (g_str_equal (format, "pgm")) {
    write_ramp_map (format, width, rows);
    return;
  }

  g_autoptr (Frame) noise = frame_new_opaque (width, rows, 1);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (noise->data,
      GDK_COLORSPACE_RGB, FALSE, 8, width, rows, width * 4, NULL, NULL);
  g_assert_true (gdk_pixbuf_save (pixbuf, format, format, NULL, NULL));
}

static void
measure_maps (void)
{
  const gchar *formats[] = { "pgm", "png", "jpeg" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (formats); i++) {
    const gint rows = i % 2 ? 10 * height : height;
    gdouble times[N_RUNS], peak = 0;

    write_noise (formats[i / 2], rows);
    for (gint run = 0; run < N_RUNS; run++) {
      const gdouble before = resident_memory ();
      reset_peak_resident_memory ();
      g_autoptr (GTimer) timer = g_timer_new ();
      g_autoptr (GstDissolveImage) map =
          gst_dissolve_file_load (formats[i / 2], NULL);

      times[run] = 1000 * g_timer_elapsed (timer, NULL);
      peak = peak_resident_memory () - before;
      g_assert_true (map && map->height == (guint) rows);
    }
    g_print ("%-4s %dx%-5d loads in %6.1f ms and %6.1f MiB\n", formats[i / 2],
        width, rows, median (times), peak);
  }

  write_file ("huge", "P5 60000 60000 65535\n", -1);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_assert_null (gst_dissolve_file_load ("huge", NULL));
  g_print ("an oversized header is refused in %.2f ms\n",
      1000 * g_timer_elapsed (timer, NULL));
}

/* The two lengths take turns, and each figure is the median. */
static void
measure_reel (void)
{
  const gint n_clips[] = { 10, 100 };
  gdouble times[2][N_RUNS], peaks[2][N_RUNS];

  write_reel_clip (width, height);
  play_reel (n_clips[0]);
  for (gint run = 0; run < N_RUNS; run++) {
    for (gint i = 0; i < 2; i++) {
      resident_memory ();
      reset_peak_resident_memory ();
      times[i][run] = play_reel (n_clips[i]);
      peaks[i][run] = peak_resident_memory ();
    }
  }

  for (gint i = 0; i < 2; i++)
    g_print ("%3d clips: %7.3f ms a frame (%.2f x), peak %6.1f MiB (%.2f x)\n",
        n_clips[i], median (times[i]), median (times[i]) / median (times[0]),
        median (peaks[i]), median (peaks[i]) / median (peaks[0]));
}

static void
print_renderer (GstGLContext *context, gpointer unused)
{
  g_print ("%s, GL %s, %dx%d\n", context->gl_vtable->GetString (GL_RENDERER),
      context->gl_vtable->GetString (GL_VERSION), width, height);
}

int
main (int argc, char **argv)
{
  const struct
  {
    const gchar *name;
    void (*measure) (void);
  } modes[] = { { "speed", measure_speed }, { "start", measure_start },
    { "swap", measure_swap }, { "memory", measure_memory },
    { "maps", measure_maps }, { "reel", measure_reel } };

  /* A start is timed as a user's first. */
  g_setenv ("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  g_setenv ("__GL_SHADER_DISK_CACHE", "0", TRUE);
  gst_init (&argc, &argv);
  register_empty_filter ();

  for (gsize i = 0; argc >= 4 && i < G_N_ELEMENTS (modes); i++) {
    width = (gint) g_ascii_strtoll (argv[2], NULL, 10);
    height = (gint) g_ascii_strtoll (argv[3], NULL, 10);
    chosen = (const gchar *const *) argv + 4;
    if (!g_str_equal (argv[1], modes[i].name) || width <= 0 || height <= 0)
      continue;

    enter_scratch_folder ();
    gst_gl_context_thread_add (shared_gl_context (), print_renderer, NULL);
    modes[i].measure ();
    remove_scratch_folder ();
    return EXIT_SUCCESS;
  }
  g_printerr (
      "Usage: %s speed|start|swap|memory|maps|reel WIDTH HEIGHT [CASE...]\n",
      argv[0]);
  return EXIT_FAILURE;
}
