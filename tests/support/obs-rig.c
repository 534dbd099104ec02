/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "obs-rig.h"

#include <X11/Xlib.h>
#include <graphics/vec4.h>
#include <obs-nix-platform.h>

#include "suite.h"

typedef struct
{
  gs_texture_t *texture;
  guint width, height;
  enum gs_color_space space;
} Image;

static Display *display;
static GPtrArray *log_lines;
G_LOCK_DEFINE_STATIC (log_lines);

G_GNUC_PRINTF (2, 0)
static void
note_line (int level, const char *format, va_list args, void *unused)
{
  g_autofree gchar *line = g_strdup_vprintf (format, args);

  G_LOCK (log_lines);
  g_ptr_array_add (
      log_lines, g_strconcat (level <= LOG_ERROR ? "ERROR " : "", line, NULL));
  G_UNLOCK (log_lines);
  if (level <= LOG_ERROR)
    g_printerr ("%s\n", line);
}

guint
count_in_log (const gchar *text)
{
  guint count = 0;

  G_LOCK (log_lines);
  for (guint i = 0; i < log_lines->len; i++)
    count += strstr (log_lines->pdata[i], text) != NULL;
  G_UNLOCK (log_lines);
  return count;
}

static const char *
image_get_name (void *unused)
{
  return "Image";
}

static void *
image_create (obs_data_t *settings, obs_source_t *source)
{
  return g_new0 (Image, 1);
}

static void
image_destroy (void *data)
{
  obs_enter_graphics ();
  gs_texture_destroy (((Image *) data)->texture);
  obs_leave_graphics ();
  g_free (data);
}

static uint32_t
image_get_width (void *data)
{
  return ((Image *) data)->width;
}

static uint32_t
image_get_height (void *data)
{
  return ((Image *) data)->height;
}

static void
image_render (void *data, gs_effect_t *effect)
{
  const bool was_linear = gs_set_linear_srgb (true);

  obs_source_draw (((Image *) data)->texture, 0, 0, 0, 0, false);
  gs_set_linear_srgb (was_linear);
}

static enum gs_color_space
image_get_space (void *data, size_t count, const enum gs_color_space *preferred)
{
  return ((Image *) data)->space;
}

static obs_source_t *
create_texture_source (
    gint width, gint height, enum gs_color_format format, gconstpointer pixels)
{
  static guint count;
  g_autofree gchar *name = g_strdup_printf ("image %u", count++);

  obs_enter_graphics ();
  gs_texture_t *texture = gs_texture_create (
      width, height, format, 1, (const uint8_t **) &pixels, 0);
  obs_leave_graphics ();

  obs_source_t *source = obs_source_create ("image", name, NULL, NULL);

  *(Image *) obs_obj_get_data (source) = (Image){ texture, width, height,
    format == GS_RGBA ? GS_CS_SRGB : GS_CS_709_EXTENDED };
  return source;
}

obs_source_t *
create_image (const Frame *frame)
{
  return create_texture_source (
      frame->info.width, frame->info.height, GS_RGBA, frame->data);
}

obs_source_t *
create_solid (guint32 argb)
{
  g_autoptr (Frame) frame = frame_new_solid (WIDTH, HEIGHT, argb);

  return create_image (frame);
}

obs_source_t *
create_hdr (gfloat red, gfloat green, gfloat blue)
{
  static gfloat pixels[WIDTH * HEIGHT][4];

  for (gsize i = 0; i < G_N_ELEMENTS (pixels); i++)
    memcpy (pixels[i], (gfloat[]){ red, green, blue, 1 }, sizeof pixels[i]);
  return create_texture_source (WIDTH, HEIGHT, GS_RGBA32F, pixels);
}

void
set_canvas (enum video_colorspace space, guint fps)
{
  struct obs_video_info video = { "libobs-opengl.so.1", fps, 1, WIDTH, HEIGHT,
    WIDTH, HEIGHT,
    space == VIDEO_CS_2100_PQ ? VIDEO_FORMAT_P010 : VIDEO_FORMAT_NV12,
    .gpu_conversion = true, .colorspace = space };

  fail_unless_equals_int (obs_reset_video (&video), OBS_VIDEO_SUCCESS);
  obs_set_video_levels (300, 1000);
}

void
start_obs (void)
{
  static const struct obs_source_info image = { "image", OBS_SOURCE_TYPE_INPUT,
    OBS_SOURCE_VIDEO | OBS_SOURCE_SRGB, image_get_name, image_create,
    image_destroy, image_get_width, image_get_height,
    .video_render = image_render, .video_get_color_space = image_get_space };
  obs_module_t *module = NULL;

  log_lines = g_ptr_array_new_with_free_func (g_free);
  base_set_log_handler (note_line, NULL);
  XInitThreads ();
  display = XOpenDisplay (NULL);
  fail_unless (display != NULL, "There is no X display");
  obs_set_nix_platform (OBS_NIX_PLATFORM_X11_EGL);
  obs_set_nix_platform_display (display);
  fail_unless (obs_startup ("en-US", NULL, NULL));
  fail_unless (
      obs_reset_audio (&(struct obs_audio_info){ 48000, SPEAKERS_MONO }));
  set_canvas (VIDEO_CS_709, 60);
  fail_unless_equals_int (MODULE_SUCCESS,
      obs_open_module (
          &module, BUILD_FOLDER "/../tools/obs/obs-dissolve.so", "."));
  fail_unless (obs_init_module (module));
  obs_register_source (&image);
}

void
release_source (obs_source_t *source)
{
  BETWEEN_FRAMES (obs_source_release, source);
}

void
release_scene (obs_scene_t *scene)
{
  BETWEEN_FRAMES (obs_scene_release, scene);
}

static void
clear_output (void *unused)
{
  obs_set_output_source (0, NULL);
}

void
stop_obs (void)
{
  BETWEEN_FRAMES (clear_output, NULL);
  wait_frames (1);
  obs_wait_for_destroy_queue ();
  obs_shutdown ();
  XCloseDisplay (display);
  fail_unless_equals_int (count_in_log ("ERROR"), 0);
  fail_unless_equals_int (count_in_log ("were remaining"), 0);
}

void
restart_with_gpu (void)
{
  stop_obs ();
  g_setenv ("force_gl_renderer", "A GPU", TRUE);
  start_obs ();
  fail_unless (count_in_log ("A GPU") > 0);
}

static void
do_nothing (void *unused)
{
}

/* A task runs at the end of a frame, and that frame may have begun before. */
void
wait_frames (guint n_frames)
{
  for (guint i = 0; i <= n_frames; i++) {
    const guint64 time = obs_get_video_frame_time ();

    while (obs_get_video_frame_time () == time)
      g_usleep (200);
    obs_queue_task (OBS_TASK_GRAPHICS, do_nothing, NULL, true);
  }
}

/* The wait is longer than a transition takes to find its scene item. */
void
wait_until_prepared (void)
{
  guint n_ready = 0;

  do {
    n_ready = count_in_log ("a look is ready");
    wait_frames (35);
  } while (count_in_log ("preparing a look") != n_ready);
}

obs_data_t *
parse_settings (const gchar *settings)
{
  g_autofree gchar *json = g_strconcat ("{", settings, "}", NULL);
  obs_data_t *data = obs_data_create_from_json (g_strdelimit (json, "'", '"'));

  fail_unless (data != NULL, "%s", json);
  return data;
}

/* Declares `data`. */
#define FORMAT_SETTINGS(settings) \
  va_list args; \
  va_start (args, settings); \
  g_autofree gchar *text = g_strdup_vprintf (settings, args); \
  va_end (args); \
  g_autoptr (obs_data_t) data = parse_settings (text)

obs_source_t *
create_source (const gchar *id, const gchar *settings, ...)
{
  FORMAT_SETTINGS (settings);

  return obs_source_create_private (id, "Burn", data);
}

void
update_source (obs_source_t *source, const gchar *settings, ...)
{
  FORMAT_SETTINGS (settings);

  obs_source_update (source, data);
}

obs_source_t *
add_filter (obs_source_t *source, const gchar *settings)
{
  obs_source_t *filter = create_source (FILTER_ID, "%s", settings);

  obs_source_filter_add (source, filter);
  return filter;
}

void
hold_at (obs_source_t *transition, obs_source_t *a, obs_source_t *b, gfloat t)
{
  obs_transition_set (transition, a);
  obs_transition_start (transition, OBS_TRANSITION_MODE_MANUAL, 1000, b);
  obs_transition_set_manual_time (transition, t);
  wait_frames (1);
}

typedef struct
{
  obs_source_t *source;
  enum gs_color_format format;
  guint32 background;
  guint8 *pixels; /* in packed rows */
} Readback;

static void
read_back_in_graphics_thread (void *data)
{
  Readback *readback = data;
  obs_source_t *source = readback->source;
  const enum gs_color_format format = readback->format;
  const guint width = obs_source_get_width (source),
              height = obs_source_get_height (source);
  const gsize row_size = (gsize) width * gs_get_format_bpp (format) / 8;
  guint8 *pixels = g_malloc (row_size * height), *mapped = NULL;
  struct vec4 color;
  uint32_t stride = 0;

  obs_enter_graphics ();
  gs_texrender_t *target = gs_texrender_create (format, GS_ZS_NONE);
  gs_stagesurf_t *stage = gs_stagesurface_create (width, height, format);

  g_assert_true (gs_texrender_begin_with_color_space (target, width, height,
      format == GS_RGBA ? GS_CS_SRGB : GS_CS_709_EXTENDED));
  vec4_from_bgra (&color, readback->background);
  gs_clear (GS_CLEAR_COLOR, &color, 0, 0);
  gs_ortho (0, (gfloat) width, 0, (gfloat) height, -1, 1);
  gs_reset_blend_state ();
  obs_source_video_render (source);
  gs_texrender_end (target);

  gs_stage_texture (stage, gs_texrender_get_texture (target));
  g_assert_true (gs_stagesurface_map (stage, &mapped, &stride));
  for (gsize y = 0; y < height; y++)
    memcpy (pixels + y * row_size, mapped + y * stride, row_size);
  gs_stagesurface_unmap (stage);
  gs_stagesurface_destroy (stage);
  gs_texrender_destroy (target);
  obs_leave_graphics ();
  readback->pixels = pixels;
}

/* Drawn from another thread during its tick, a transition shows only B. */
static gpointer
read_back (
    obs_source_t *source, enum gs_color_format format, guint32 background)
{
  Readback readback = { source, format, background, NULL };

  obs_queue_task (
      OBS_TASK_GRAPHICS, read_back_in_graphics_thread, &readback, true);
  return readback.pixels;
}

Frame *
capture (obs_source_t *source, guint32 background)
{
  Frame *frame =
      frame_new (GST_VIDEO_FORMAT_RGBA, (gint) obs_source_get_width (source),
          (gint) obs_source_get_height (source));
  g_autofree guint8 *pixels = read_back (source, GS_RGBA, background);

  memcpy (frame->data, pixels, frame->info.size);
  return frame;
}

struct vec4
capture_hdr (obs_source_t *source, gint x, gint y)
{
  g_autofree struct vec4 *pixels = read_back (source, GS_RGBA32F, 0);

  return pixels[y * obs_source_get_width (source) + x];
}

typedef struct
{
  obs_source_t *source;
  void (*action) (gpointer data);
  gpointer data;
  gdouble last;
  GArray *amounts;
  gint is_done;
} Recording;

static void
record_frame (void *data, uint32_t width, uint32_t height)
{
  Recording *recording = data;

  if (recording->is_done)
    return;

  g_autoptr (Frame) frame = capture (recording->source, 0);
  const gdouble amount = frame_mean_transparency (frame);

  g_array_append_val (recording->amounts, amount);
  g_atomic_int_set (&recording->is_done, amount == recording->last);
}

/* On the graphics thread, between two frames. */
static void
start_recording (void *data)
{
  Recording *recording = data;

  recording->action (recording->data);
  obs_add_main_render_callback (record_frame, recording);
}

GArray *
record_until (obs_source_t *source, void (*action) (gpointer data),
    gpointer data, gdouble last)
{
  Recording recording = { source, action, data, last,
    .amounts = g_array_new (FALSE, FALSE, sizeof (gdouble)) };

  obs_queue_task (OBS_TASK_GRAPHICS, start_recording, &recording, true);
  while (!g_atomic_int_get (&recording.is_done))
    wait_frames (0);
  obs_remove_main_render_callback (record_frame, &recording);
  return recording.amounts;
}

void
assert_runs_from (const GArray *amounts, gdouble first)
{
  const gdouble *values = (gdouble *) amounts->data;
  const gdouble last = values[amounts->len - 1];
  gboolean has_middle = FALSE;

  for (guint i = 0; i < amounts->len; i++) {
    const gdouble before = i ? values[i - 1] : first;

    fail_unless ((values[i] - before) * (last - first) >= 0,
        "frame %u goes from %g to %g", i, before, values[i]);
    has_middle |= values[i] != first && values[i] != last;
  }
  fail_unless (has_middle);
}
