/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "renderer.h"

#include "debug.h"
#include "gl-context.h"
#include "mapping.h"
#include "messages.h"
#include "upload-meta.h"

#define GST_CAT_DEFAULT gst_dissolve_render_debug

static GstFlowReturn
post_error (GstElement *element, const GError *error)
{
  if (g_error_matches (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER))
    GST_ELEMENT_ERROR (element, LIBRARY, INIT,
        ("This GL driver cannot compile the dissolve shader"),
        ("%s", error->message));
  else
    gst_dissolve_post_error (element, GST_MESSAGE_ERROR, error, NULL);
  return GST_FLOW_ERROR;
}

/* References to the files that a job is drawn with. Each may be NULL. */
typedef struct
{
  DissolveImage *map;
  DissolveShaderFile *shader;
  DissolveFallback fallback;
} Files;

static void
files_clear (Files *files)
{
  g_clear_pointer (&files->map, dissolve_image_unref);
  dissolve_shader_file_unref (files->shader);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Files, files_clear)

static Files
get_files (const GstDissolveJob *job)
{
  GstDissolveControl *control = gst_dissolve_control_of (job->element);
  Files files = { 0 };

  if (!job->preset ||
      !gst_dissolve_pad_preset_get_map_file (job->preset, &files.map))
    files.map = gst_dissolve_control_get_map_file (control, job->is_live);
  else if (files.map)
    dissolve_image_ref (files.map);

  if (job->preset)
    files.shader = dissolve_shader_file_ref (
        gst_dissolve_pad_preset_get_shader_file (job->preset));
  else
    files.shader =
        gst_dissolve_control_get_shader_file (control, &files.fallback);
  if (job->is_live && files.fallback == DISSOLVE_FALLBACK_ERROR)
    files.fallback = DISSOLVE_FALLBACK_LAST_LOOK;
  return files;
}

static DissolveJob
to_core_job (const GstDissolveJob *job, const Files *files,
    GstDissolveMapping mappings[4])
{
  return (DissolveJob){
    .look = job->look,
    .time = job->time,
    .map_file = files->map,
    .shader_file = files->shader,
    .fallback = files->fallback,
    .is_transition = job->is_transition,
    .a = gst_dissolve_mapping_init (&mappings[0], &job->a, job->context),
    .b = gst_dissolve_mapping_init (&mappings[1], &job->b, job->context),
    .matte =
        gst_dissolve_mapping_init (&mappings[2], &job->matte, job->context),
    .out = gst_dissolve_mapping_init (&mappings[3], &job->out, job->context),
    .is_live = job->is_live,
  };
}

static gboolean
check_frames (const GstDissolveJob *job, GError **error)
{
  return gst_dissolve_mapping_check (&job->a, job->context, error) &&
      gst_dissolve_mapping_check (&job->b, job->context, error) &&
      gst_dissolve_mapping_check (&job->matte, job->context, error) &&
      gst_dissolve_mapping_check (&job->out, job->context, error);
}

/* The application may replace the context at any time. Checking for that here
 * means that only the streaming thread touches the renderer. */
static gboolean
ensure_core (
    GstDissolveRenderer *self, const GstDissolveJob *job, GError **error)
{
  if (self->core && self->context == job->context)
    return TRUE;
  if (self->core)
    gst_dissolve_renderer_clear (self);

  const DissolveContext context = gst_dissolve_context_wrap (job->context);

  GST_INFO_OBJECT (job->element, "drawing with %" GST_PTR_FORMAT, job->context);
  self->context = job->context;
  self->core = dissolve_renderer_new (&context, error);
  return self->core != NULL;
}

static gboolean
run (GstDissolveRenderer *self, const DissolveJob *job, gboolean draws,
    GError **error)
{
  /* Warm up on an idle frame only: a frame in mid-burn compiles just what it
   * needs. On a live stream, drawing also warms up. */
  const gboolean warms_up = job->is_live
      ? !draws
      : !self->is_warm && dissolve_look_is_idle (job->look);

  self->is_warm = TRUE;
  return (!warms_up || dissolve_renderer_warm_up (self->core, job, error)) &&
      (!draws || dissolve_renderer_draw (self->core, job, error));
}

static void
warn_of_shader (
    GstDissolveRenderer *self, GstElement *element, DissolveFallback fallback)
{
  g_autoptr (GError) warning = dissolve_renderer_take_warning (self->core);

  if (warning)
    gst_dissolve_post_error (element, GST_MESSAGE_WARNING, warning,
        fallback == DISSOLVE_FALLBACK_CROSSFADE
            ? "A crossfade is drawn."
            : "The previous look stays in use.");
}

static void
warn_of_backend (
    GstDissolveRenderer *self, GstElement *element, const DissolveJob *job)
{
  if (job->look->backend != DISSOLVE_BACKEND_COMPUTE ||
      self->has_warned_of_backend ||
      dissolve_renderer_uses_compute (self->core, job))
    return;

  self->has_warned_of_backend = TRUE;
  GST_ELEMENT_WARNING (element, RESOURCE, SETTINGS,
      ("Compute shaders are not available, so a fragment shader is used"),
      ("They need GL 4.3, or ES 3.1 and an 8-bit format."));
}

static void
count_upload (const GstDissolveFrame *frame)
{
  const GstDissolveUploadMeta *meta =
      gst_dissolve_upload_meta_get (frame->buffer);

  if (meta && meta->uploaded)
    g_atomic_int_inc (&meta->format->n_sent_to_gpu);
}

GstFlowReturn
gst_dissolve_renderer_draw (
    GstDissolveRenderer *renderer, const GstDissolveJob *job)
{
  GstDissolveMapping mappings[4];
  g_autoptr (GError) error = NULL;

  if (!job->out.buffer && renderer->is_warm && !job->is_live)
    return GST_FLOW_OK;
  if (!job->context)
    return GST_FLOW_NOT_NEGOTIATED;
  if (!ensure_core (renderer, job, &error) || !check_frames (job, &error))
    return post_error (job->element, error);

  g_auto (Files) files = get_files (job);
  const DissolveJob core_job = to_core_job (job, &files, mappings);

  gst_dissolve_channel_check_run (&renderer->channel_check, job->element,
      job->look, files.map, &job->matte);
  if (!run (renderer, &core_job, job->out.buffer != NULL, &error))
    return post_error (job->element, error);
  warn_of_shader (renderer, job->element, files.fallback);
  warn_of_backend (renderer, job->element, &core_job);
  if (job->out.buffer && !job->is_live &&
      dissolve_renderer_has_gpu (renderer->core)) {
    count_upload (&job->a);
    count_upload (&job->b);
  }
  return GST_FLOW_OK;
}

void
gst_dissolve_renderer_prefetch (
    GstDissolveRenderer *renderer, const GstDissolveJob *job)
{
  GstDissolveMapping mappings[4];

  if (renderer->core && job->is_live) {
    g_auto (Files) files = get_files (job);
    const DissolveJob core_job = to_core_job (job, &files, mappings);

    dissolve_renderer_prefetch (renderer->core, &core_job);
  }
}

gboolean
gst_dissolve_renderer_is_known_opaque (
    const GstDissolveRenderer *renderer, const GstDissolveFrame *frame)
{
  GstDissolveMapping mapping;
  const DissolveFrame desc =
      gst_dissolve_mapping_init (&mapping, frame, renderer->context);

  const GstDissolveUploadMeta *meta =
      gst_dissolve_upload_meta_get (frame->buffer);

  if (meta && !GST_VIDEO_INFO_HAS_ALPHA (&meta->format->stored))
    return TRUE;
  return renderer->core &&
      dissolve_renderer_is_known_opaque (renderer->core, &desc);
}

gboolean
gst_dissolve_renderer_lacks_alpha (GstDissolveRenderer *renderer,
    GstElement *element, const DissolveLook *look,
    const DissolvePixelFormat *output)
{
  const gboolean had_warned = renderer->has_warned_of_alpha;

  renderer->has_warned_of_alpha =
      !dissolve_look_is_opaque (look) && !dissolve_has_full_alpha (output);
  if (had_warned || !renderer->has_warned_of_alpha)
    return FALSE;

  GST_ELEMENT_WARNING (element, STREAM, FORMAT,
      ("background-color is not opaque, but %s cannot hold its alpha: it is drawn opaque until the stream changes to a format that can",
          output->name),
      (NULL));
  return TRUE;
}

void
gst_dissolve_renderer_clear (GstDissolveRenderer *renderer)
{
  g_clear_pointer (&renderer->core, dissolve_renderer_free);
  gst_dissolve_channel_check_clear (&renderer->channel_check);
  *renderer = (GstDissolveRenderer){ 0 };
}
