/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints the figures of docs/performance.md, which explains the method.
 *
 *     bench speed|start|swap|memory|maps|reel WIDTH HEIGHT [CASE...]
 *
 * The cases of `swap` are settings, such as noise-scale=2.
 */

#include <math.h>
#include <stdlib.h>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#include "cases.h"
#include "files.h"
#include "gl.h"
#include "image/file.h"
#include "reel.h"
#include "resident.h"
#include "swap.h"

#define N_RUNS 11
#define RUN_MILLISECONDS 200
#define GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX 0x9049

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

typedef struct
{
  const Case *bench_case;
  Runner *runner;
  gint n_frames;
  gdouble means[N_RUNS];
  gdouble frames[FRAMES_IN_ZOOM][N_RUNS]; /* each of a period, timed alone */
} Entry;

static void
run_entry (Entry *entry, gint run)
{
  entry->means[run] =
      runner_run (entry->runner, entry->n_frames) / entry->n_frames;
  for (gint i = 0; i < case_period (entry->bench_case); i++)
    entry->frames[i][run] = runner_run (entry->runner, 1);
}

/* Each frame has its own median, so that one late frame on a busy machine does
 * not count. */
static void
print_entry (Entry *entry)
{
  const gdouble mean = median (entry->means);
  gdouble worst = 0;

  for (gint i = 0; i < case_period (entry->bench_case); i++)
    worst = fmax (worst, median (entry->frames[i]));
  g_print ("%-16s %8.3f ms a frame (%.3f to %.3f), the slowest %.3f\n",
      entry->bench_case->name, mean, entry->means[0], entry->means[N_RUNS - 1],
      worst);
}

/* The runs of the cases are interleaved, so that a temporary load on the
 * machine slows all cases equally. */
static void
measure_speed (void)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (const Case *bench_case = cases; bench_case->name; bench_case++) {
    if (*chosen && !g_strv_contains (chosen, bench_case->name))
      continue;

    const gint step = case_period (bench_case);
    Entry entry = { bench_case,
      .runner = runner_new (bench_case, width, height) };

    runner_run (entry.runner, step);
    const gint n_steps =
        (gint) (RUN_MILLISECONDS / runner_run (entry.runner, step));
    entry.n_frames = step * CLAMP (n_steps, 1, 1000 / step);
    g_array_append_val (list, entry);
  }

  Entry *entries = (Entry *) list->data;
  for (gint run = 0; run < N_RUNS; run++)
    for (guint i = 0; i < list->len; i++)
      run_entry (&entries[i], run);

  for (guint i = 0; i < list->len; i++) {
    frame_free (runner_check (entries[i].runner));
    print_entry (&entries[i]);
    runner_free (entries[i].runner);
  }
}

/* The empty filter runs first, to load the libraries that every case needs. */
static void
measure_start (void)
{
  const gchar *names[] = { "empty", "identity", "glow", "fire" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (Runner) runner =
        runner_new (case_named (names[i]), width, height);

    g_print ("%-16s %8.1f ms to the first frame\n", names[i],
        runner_run (runner, 1));
    frame_free (runner_check (runner));
  }
}

static void
measure_swap (void)
{
  measure_swaps (width, height, chosen);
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

/* Measures one case per process, because drivers keep memory that an earlier
 * case has freed. */
static void
measure_memory (void)
{
  const Case *bench_case = case_named (*chosen ? *chosen : "glow");
  g_autoptr (Runner) runner = runner_new (bench_case, width, height);

  gl_finish ();
  const gdouble resident = resident_memory (), video = free_video_memory ();
  for (gint n_frames = 100; n_frames <= 10000; n_frames += 100) {
    runner_run (runner, 100);
    if (n_frames == 1000 || n_frames == 10000)
      g_print (
          "%-14s after %5d frames: %6.1f MiB resident, %6.1f MiB of video memory\n",
          bench_case->name, n_frames, resident_memory () - resident,
          video - free_video_memory ());
  }
  frame_free (runner_check (runner));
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
      g_autoptr (DissolveImage) map =
          dissolve_image_load (formats[i / 2], NULL);

      times[run] = 1000 * g_timer_elapsed (timer, NULL);
      peak = peak_resident_memory () - before;
      g_assert_true (map && map->height == (guint) rows);
    }
    g_print ("%-4s %dx%-5d loads in %6.1f ms and %6.1f MiB\n", formats[i / 2],
        width, rows, median (times), peak);
  }

  write_file ("huge", "P5 60000 60000 65535\n", -1);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_assert_null (dissolve_image_load ("huge", NULL));
  g_print ("an oversized header is refused in %.2f ms\n",
      1000 * g_timer_elapsed (timer, NULL));
}

/* The runs of the two reel lengths are interleaved. Each figure is a median. */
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

  /* Disable the shader caches, so that `start` times a first-ever launch. The
   * environment can override this. */
  g_setenv ("MESA_SHADER_CACHE_DISABLE", "true", FALSE);
  g_setenv ("__GL_SHADER_DISK_CACHE", "0", FALSE);
  gst_init (&argc, &argv);
  register_baseline_filters ();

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
