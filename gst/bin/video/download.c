/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "download.h"

#include "caps/formats.h"
#include "debug.h"
#include "downstream.h"
#include "draw/buffer.h"
#include "draw/converter.h"
#include "draw/upload-meta.h"
#include "output-caps.h"
#include "private-element.h"

#define GST_CAT_DEFAULT gst_dissolve_bin_debug

struct _GstDissolveDownload
{
  GstElement parent;

  GstPad *sinkpad, *srcpad;
  GstElement *effect;
  gboolean is_filter;

  /* Not the object lock, as the bin's is taken inside it. */
  GMutex lock;
  GstDissolveSource source;
  GstCaps *drawable; /* NULL until there is a source */
  gboolean has_alpha; /* any source has */
  guint n_held;

  /* For the streaming thread. */
  GstVideoInfo in_info, out_info;
  gboolean is_gl, needs_alpha, reads_video_meta;
  GstBufferPool *pool;
  GstVideoConverter *converter;
  GstVideoInfo converted_from;
};

#define gst_dissolve_download_parent_class parent_class
G_DEFINE_TYPE (GstDissolveDownload, gst_dissolve_download, GST_TYPE_ELEMENT);

GstCaps *
gst_dissolve_download_query_downstream (GstDissolveDownload *self)
{
  return gst_pad_peer_query_caps (self->srcpad, NULL);
}

guint
gst_dissolve_download_get_n_held (GstDissolveDownload *self)
{
  g_mutex_lock (&self->lock);
  const guint n_held = self->n_held;
  g_mutex_unlock (&self->lock);
  return n_held;
}

static gboolean
leads (const GstDissolveSource *source, const GstDissolveSource *other)
{
  const gboolean is_video = source->info.fps_n > 0;

  return is_video == (other->info.fps_n > 0) ? source->number <= other->number
                                             : is_video;
}

void
gst_dissolve_download_add_source (GstDissolveDownload *self,
    const GstDissolveSource *source, GstCaps *drawable)
{
  /* An encoder would not take a new format with each input of a transition. */
  if (!self->is_filter && gst_pad_has_current_caps (self->srcpad))
    return;

  g_autoptr (GstCaps) downstream =
      gst_dissolve_download_query_downstream (self);
  const gboolean keeps_alpha = gst_dissolve_downstream_keeps_alpha (downstream);

  g_mutex_lock (&self->lock);
  if (!self->drawable || self->is_filter || leads (source, &self->source))
    self->source = *source;
  gst_caps_replace (&self->drawable, drawable);
  self->has_alpha = source->has_alpha || (self->has_alpha && !self->is_filter);
  gst_dissolve_control_suggest_background (
      gst_dissolve_control_of (self->effect), self->has_alpha && keeps_alpha);
  g_mutex_unlock (&self->lock);
}

static gboolean
needs_alpha (GstDissolveDownload *self)
{
  const DissolveLook look =
      gst_dissolve_control_get_look (gst_dissolve_control_of (self->effect));

  return !dissolve_look_is_opaque (&look);
}

/* Clear the result. */
static GstDissolveOutputChoice
get_choice (GstDissolveDownload *self)
{
  GstDissolveOutputChoice choice = {
    .downstream = gst_dissolve_download_query_downstream (self),
    .can_scale = !self->is_filter,
    .needs_alpha = needs_alpha (self),
  };

  g_mutex_lock (&self->lock);
  choice.source = self->source.info;
  choice.is_source_gl = self->source.is_gl;
  gst_caps_replace (&choice.drawable, self->drawable);
  g_mutex_unlock (&self->lock);
  return choice;
}

static void
answer_caps (GstDissolveDownload *self, GstQuery *query)
{
  g_auto (GstDissolveOutputChoice) choice = get_choice (self);
  g_autoptr (GstCaps) caps = gst_dissolve_output_choice_get_draw_caps (&choice);
  /* The filter cannot convert back when its background turns opaque. */
  GstCaps *current =
      self->is_filter ? gst_pad_get_current_caps (self->sinkpad) : NULL;

  if (current)
    caps = gst_caps_merge (caps, current);
  gst_dissolve_caps_query_answer (query, caps);
}

static void
query_allocation (GstDissolveDownload *self, GstCaps *caps)
{
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, FALSE);
  guint n_held = 0;

  if (gst_pad_peer_query (self->srcpad, query) &&
      gst_query_get_n_allocation_pools (query) > 0)
    gst_query_parse_nth_allocation_pool (query, 0, NULL, NULL, &n_held, NULL);
  self->reads_video_meta =
      gst_query_find_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);

  g_mutex_lock (&self->lock);
  self->n_held = n_held;
  g_mutex_unlock (&self->lock);
}

static void
clear_conversion (GstDissolveDownload *self)
{
  if (self->pool)
    gst_buffer_pool_set_active (self->pool, FALSE);
  gst_clear_object (&self->pool);
  g_clear_pointer (&self->converter, gst_video_converter_free);
}

static gboolean
negotiate (GstDissolveDownload *self, GstCaps *drawn)
{
  g_auto (GstDissolveOutputChoice) choice = get_choice (self);
  g_autoptr (GstCaps) caps =
      gst_dissolve_output_choice_get_caps (&choice, drawn);
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (self->srcpad);
  const gboolean is_new =
      caps && !(current && gst_caps_is_equal (caps, current));

  GST_INFO_OBJECT (self, "the output is %" GST_PTR_FORMAT, caps);
  if (!caps || !gst_video_info_from_caps (&self->in_info, drawn) ||
      !gst_video_info_from_caps (&self->out_info, caps) ||
      (is_new && !gst_pad_set_caps (self->srcpad, caps)))
    return FALSE;

  self->is_gl = gst_dissolve_caps_is_gl (caps);
  self->needs_alpha = choice.needs_alpha;
  clear_conversion (self);
  /* The query waits until the transition's queue is empty. That may never
   * happen, as a muxer waits for the audio that this thread has yet to mix. */
  if (is_new || self->is_filter)
    query_allocation (self, caps);
  else
    self->reads_video_meta = FALSE;
  return TRUE;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (parent);
  GstCaps *caps = NULL;

  if (GST_EVENT_TYPE (event) != GST_EVENT_CAPS)
    return gst_pad_event_default (pad, parent, event);

  g_autoptr (GstEvent) owned = event;
  gst_event_parse_caps (owned, &caps);
  gst_pad_check_reconfigure (self->srcpad);
  return negotiate (self, caps);
}

static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (parent);

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_CAPS:
      answer_caps (self, query);
      return TRUE;
    case GST_QUERY_ALLOCATION:
      gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
      gst_query_add_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL);
      gst_query_add_allocation_pool (query, NULL, self->in_info.size,
          gst_dissolve_download_get_n_held (self), 0);
      return TRUE;
    default:
      return gst_pad_query_default (pad, parent, query);
  }
}

static GstBuffer *
acquire (GstDissolveDownload *self)
{
  GstBuffer *buffer = NULL;

  if (!self->pool) {
    g_autoptr (GstCaps) caps = gst_video_info_to_caps (&self->out_info);

    self->pool = gst_video_buffer_pool_new ();
    GstStructure *config = gst_buffer_pool_get_config (self->pool);
    gst_buffer_pool_config_set_params (config, caps, self->out_info.size, 0, 0);
    gst_buffer_pool_set_config (self->pool, config);
    gst_buffer_pool_set_active (self->pool, TRUE);
  }
  gst_buffer_pool_acquire_buffer (self->pool, &buffer, NULL);
  return buffer;
}

/* Whether a code means the same in both. */
static gboolean
has_same_representation (const GstVideoInfo *a, const GstVideoInfo *b)
{
  return a->finfo == b->finfo && a->colorimetry.range == b->colorimetry.range &&
      (!GST_VIDEO_INFO_IS_YUV (a) ||
          a->colorimetry.matrix == b->colorimetry.matrix);
}

static GstVideoConverter *
get_converter (GstDissolveDownload *self, const GstVideoInfo *info)
{
  if (!self->converter ||
      !has_same_representation (info, &self->converted_from)) {
    g_clear_pointer (&self->converter, gst_video_converter_free);
    self->converter = gst_dissolve_converter_new (info, &self->out_info);
    self->converted_from = *info;
  }
  return self->converter;
}

/* Returns the pixels in the output's format and layout, or NULL. */
static GstBuffer *
convert (GstDissolveDownload *self, GstBuffer *pixels, const GstVideoInfo *info)
{
  g_autoptr (GstBuffer) buffer = acquire (self);
  GstVideoFrame from, to;

  if (!buffer || !gst_video_frame_map (&from, info, pixels, GST_MAP_READ))
    return NULL;

  gst_video_frame_map (&to, &self->out_info, buffer, GST_MAP_WRITE);
  if (has_same_representation (info, &self->out_info))
    gst_video_frame_copy (&to, &from);
  else
    gst_dissolve_converter_run (get_converter (self, info), from, to);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return g_steal_pointer (&buffer);
}

/* As gldownload does, so that the transfer runs while the frame is queued. */
static void
start_transfer (GstBuffer *pixels)
{
  GstGLSyncMeta *sync = gst_buffer_get_gl_sync_meta (pixels);

  for (guint i = 0; i < gst_buffer_n_memory (pixels); i++) {
    GstMemory *memory = gst_buffer_peek_memory (pixels, i);

    if (i == 0 && sync && gst_is_gl_memory (memory))
      gst_gl_sync_meta_wait (sync, ((GstGLBaseMemory *) memory)->context);
    if (gst_is_gl_memory_pbo (memory))
      gst_gl_memory_pbo_download_transfer ((GstGLMemoryPBO *) memory);
  }
}

/* Returns a reference to a buffer whose memory the output can have. */
static GstBuffer *
get_output_pixels (GstDissolveDownload *self, GstBuffer *buffer)
{
  const GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (buffer);
  GstBuffer *pixels = meta ? meta->frame : buffer;
  const GstVideoInfo *info = meta ? &meta->format->stored : &self->in_info;

  if (self->is_gl) {
    g_autoptr (GstGLContext) context = NULL;

    if (meta &&
        !gst_gl_query_local_gl_context (
            GST_ELEMENT (self), GST_PAD_SINK, &context))
      return NULL;
    pixels = gst_dissolve_buffer_get_textures (buffer, context);
    return pixels ? gst_buffer_ref (pixels) : NULL;
  }

  if (meta && meta->format->rotation) {
    pixels = gst_dissolve_buffer_get_pixels (buffer);
    info = &meta->format->drawable;
  }
  if (!pixels)
    return NULL;
  if (!meta || meta->format->is_gl)
    start_transfer (pixels);
  return has_same_representation (info, &self->out_info) &&
          (self->reads_video_meta ||
              gst_dissolve_formats_has_default_layout (pixels, &self->out_info))
      ? gst_buffer_ref (pixels)
      : convert (self, pixels, info);
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (parent);
  g_autoptr (GstBuffer) input = buffer;

  /* RGB is drawn as RGBA, so a new background may bring no new caps. */
  if (gst_pad_check_reconfigure (self->srcpad) ||
      needs_alpha (self) != self->needs_alpha) {
    g_autoptr (GstCaps) drawn = gst_pad_get_current_caps (pad);

    if (!drawn || !negotiate (self, drawn)) {
      gst_pad_mark_reconfigure (self->srcpad);
      return GST_PAD_IS_FLUSHING (self->srcpad) ? GST_FLOW_FLUSHING
                                                : GST_FLOW_NOT_NEGOTIATED;
    }
  }

  const GstDissolveUploadMeta *meta = gst_dissolve_upload_meta_get (input);
  GstBuffer *output = get_output_pixels (self, input);
  if (!output) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT,
        ("A frame cannot be read, or is smaller than its caps say"), (NULL));
    return GST_FLOW_ERROR;
  }

  /* The filter changes nothing of a frame that it does not draw. */
  if (output != input && !(self->is_filter && meta && output == meta->frame))
    output = gst_dissolve_buffer_with_metadata (output, input);
  gst_clear_buffer (&input);
  return gst_pad_push (self->srcpad, output);
}

static GstStateChangeReturn
gst_dissolve_download_change_state (
    GstElement *element, GstStateChange transition)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (element);
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    clear_conversion (self);
    g_mutex_lock (&self->lock);
    gst_clear_caps (&self->drawable);
    self->has_alpha = FALSE;
    self->n_held = 0;
    g_mutex_unlock (&self->lock);
  }
  return result;
}

static void
gst_dissolve_download_finalize (GObject *object)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (object);

  gst_clear_caps (&self->drawable);
  gst_object_unref (self->effect);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_dissolve_download_class_init (GstDissolveDownloadClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) drawn = gst_dissolve_formats_get_caps (NULL, FALSE);
  g_autoptr (GstCaps) output = gst_dissolve_caps_new_output ();

  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_download_finalize;
  element_class->change_state = gst_dissolve_download_change_state;
  gst_element_class_set_static_metadata (element_class, "Dissolve download",
      "Filter/Converter/Video", "Gives drawn frames the input's format again",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, drawn));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, output));
}

static void
gst_dissolve_download_init (GstDissolveDownload *self)
{
  GstElement *element = GST_ELEMENT (self);

  g_mutex_init (&self->lock);
  self->sinkpad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, "sink"), "sink");
  self->srcpad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, "src"), "src");
  gst_pad_set_chain_function (self->sinkpad, chain);
  gst_pad_set_event_function (self->sinkpad, sink_event);
  gst_pad_set_query_function (self->sinkpad, sink_query);
  GST_PAD_SET_ACCEPT_TEMPLATE (self->sinkpad);
  gst_element_add_pad (element, self->sinkpad);
  gst_element_add_pad (element, self->srcpad);
}

GstDissolveDownload *
gst_dissolve_download_new (GstElement *effect, gboolean is_filter)
{
  GstDissolveDownload *self = GST_DISSOLVE_DOWNLOAD (
      gst_dissolve_private_element_new (GST_TYPE_DISSOLVE_DOWNLOAD));

  self->effect = gst_object_ref (effect);
  self->is_filter = is_filter;
  return self;
}
