/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "upload.h"

#include "caps/convert.h"
#include "caps/formats.h"
#include "caps/nearest.h"
#include "caps/stream-info.h"
#include "debug.h"
#include "downstream.h"
#include "draw/buffer.h"
#include "draw/rotate.h"
#include "draw/upload-meta.h"
#include "input-caps.h"
#include "private-element.h"

#define GST_CAT_DEFAULT gst_dissolve_bin_debug

/* A transition's current frame, its next, and the first if it is replayed. */
#define BUFFERS_HELD_BY_TRANSITION 3

/* On a GPU, a frame that upstream writes into a GL pool is drawn twice as fast.
 * But an idle frame costs more there, and so does making the pool. So the pool
 * is offered once this many frames have been uploaded, as in a long burn. */
#define UPLOADS_BEFORE_GL_POOL 32

struct _GstDissolveUpload
{
  GstElement parent;

  GstPad *sinkpad, *srcpad;
  GstElement *effect;
  GstDissolveDownload *download;
  gint64 number;

  /* For the streaming thread. */
  GstDissolveStreamInfo stream;
  GstCaps *caps;
  gboolean is_opaque, needs_caps;
  gboolean is_direct; /* the GL element can take the frames as they are */
  GstDissolveUploadFormat *format;
  guint n_held; /* downstream, as upstream was last told */
  gboolean offers_gl_pool;
};

#define gst_dissolve_upload_parent_class parent_class
G_DEFINE_TYPE (GstDissolveUpload, gst_dissolve_upload, GST_TYPE_ELEMENT);

static gboolean
is_of_filter (const GstDissolveUpload *self)
{
  return self->number == GST_DISSOLVE_UPLOAD_FILTER;
}

static gboolean
rotates (GstDissolveUpload *self)
{
  return gst_dissolve_control_get_look (gst_dissolve_control_of (self->effect))
      .auto_orient;
}

void
gst_dissolve_upload_set_opaque (GstDissolveUpload *self, gboolean is_opaque)
{
  self->is_opaque = is_opaque;
}

static GstCaps *
get_drawable_caps (GstDissolveUpload *self)
{
  g_autoptr (GstGLContext) context = NULL;

  /* The GL element makes its context when it is first asked for caps. */
  if (!gst_gl_query_local_gl_context (
          GST_ELEMENT (self), GST_PAD_SRC, &context)) {
    gst_caps_unref (gst_pad_peer_query_caps (self->srcpad, NULL));
    gst_gl_query_local_gl_context (GST_ELEMENT (self), GST_PAD_SRC, &context);
  }
  return gst_dissolve_formats_get_caps (context, FALSE);
}

static void
answer_caps (GstDissolveUpload *self, GstQuery *query)
{
  g_autoptr (GstCaps) downstream = is_of_filter (self)
      ? gst_dissolve_download_query_downstream (self->download)
      : gst_caps_new_any ();
  g_autoptr (GstCaps) drawable = get_drawable_caps (self);

  /* The tag that tells the frames' orientation comes after their caps. */
  if (is_of_filter (self) && rotates (self))
    downstream =
        gst_caps_merge (downstream, gst_dissolve_caps_transpose (downstream));

  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (downstream);
  g_autoptr (GstCaps) caps = gst_caps_merge (
      gst_caps_intersect_full (geometry, drawable, GST_CAPS_INTERSECT_FIRST),
      gst_dissolve_downstream_suggest_input (downstream));

  gst_dissolve_caps_query_answer (query, caps);
}

/* NULL unless the frames can be drawn as they come. */
static GstBufferPool *
create_gl_pool (
    GstDissolveUpload *self, GstCaps *caps, const GstVideoInfo *info)
{
  const GstDissolveUploadFormat *format = self->format;
  g_autoptr (GstGLContext) context = NULL;

  if (!self->offers_gl_pool || info->finfo != format->converted.finfo ||
      format->rotation ||
      !gst_gl_query_local_gl_context (
          GST_ELEMENT (self), GST_PAD_SRC, &context))
    return NULL;

  GstBufferPool *pool = gst_gl_buffer_pool_new (context);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  GST_INFO_OBJECT (self, "offering a GL pool");
  gst_buffer_pool_config_set_params (config, caps, info->size, 0, 0);
  gst_buffer_pool_set_config (pool, config);
  return pool;
}

static gboolean
propose_allocation (GstDissolveUpload *self, GstQuery *query)
{
  GstCaps *caps = NULL;
  GstVideoInfo info;

  gst_query_parse_allocation (query, &caps, NULL);
  if (!caps || !gst_video_info_from_caps (&info, caps))
    return FALSE;

  self->n_held = gst_dissolve_download_get_n_held (self->download);
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  if (gst_dissolve_caps_is_gl (caps))
    gst_query_add_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL);

  g_autoptr (GstBufferPool) pool = create_gl_pool (self, caps, &info);
  gst_query_add_allocation_pool (query, pool, info.size,
      self->n_held + (is_of_filter (self) ? 0 : BUFFERS_HELD_BY_TRANSITION), 0);
  return TRUE;
}

static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (parent);

  if (GST_QUERY_TYPE (query) == GST_QUERY_ALLOCATION)
    return propose_allocation (self, query);
  if (GST_QUERY_TYPE (query) != GST_QUERY_CAPS)
    return gst_pad_query_default (pad, parent, query);
  answer_caps (self, query);
  return TRUE;
}

/* The filter draws in the caps that it is given, so they are what it must
 * output. */
static GstCaps *
choose_filter_caps (GstDissolveUpload *self, GstCaps *upright)
{
  g_autoptr (GstCaps) geometry = gst_dissolve_caps_keep_geometry (upright);
  g_autoptr (GstCaps) allowed = gst_pad_query_caps (
      GST_ELEMENT (self->download)->sinkpads->data, geometry);

  if (gst_caps_is_empty (allowed))
    return NULL;
  /* The first is the best, and the rest is there for a change of background. */
  GstCaps *caps = gst_caps_copy_nth (allowed, 0);
  gst_dissolve_caps_prefer_color (&caps, upright);
  return gst_caps_fixate (caps);
}

/* A sink must not rotate the frames again. */
static gboolean
forward_event (GstDissolveUpload *self, GstEvent *event)
{
  GstTagList *tags = NULL;

  if (GST_EVENT_TYPE (event) == GST_EVENT_TAG && rotates (self)) {
    gst_event_parse_tag (event, &tags);
    tags = gst_tag_list_copy (tags);
    gst_tag_list_remove_tag (tags, GST_TAG_IMAGE_ORIENTATION);
    gst_event_take (&event, gst_event_new_tag (tags));
  }
  return gst_pad_push_event (self->srcpad, event);
}

static gboolean
forward_sticky (GstPad *pad, GstEvent **event, gpointer self)
{
  if (GST_EVENT_TYPE (*event) > GST_EVENT_CAPS)
    forward_event (self, gst_event_ref (*event));
  return TRUE;
}

static void
set_format (GstDissolveUpload *self, GstCaps *frames, GstCaps *upright,
    DissolveOrientation orientation)
{
  GstDissolveUploadFormat *format = gst_dissolve_upload_format_new ();

  g_clear_pointer (&self->format, gst_dissolve_upload_format_unref);
  self->format = format;
  format->stored = self->stream.video;
  format->is_gl = gst_dissolve_caps_is_gl (self->caps);
  gst_video_info_from_caps (&format->converted, frames);

  const gboolean cpu_rotates =
      !format->is_gl && gst_dissolve_can_rotate (&format->converted);
  gst_video_info_from_caps (&format->drawable, cpu_rotates ? upright : frames);
  *(cpu_rotates ? &format->rotation : &format->orientation) = orientation;
}

static gboolean
negotiate (GstDissolveUpload *self)
{
  const DissolveOrientation orientation =
      rotates (self) ? self->stream.orientation : 0;
  g_autoptr (GstCaps) all = get_drawable_caps (self);
  g_autoptr (GstCaps) drawable = gst_dissolve_caps_is_gl (self->caps)
      ? gst_caps_ref (all)
      : gst_dissolve_caps_keep_downloadable (all, self->stream.video.width);
  g_autoptr (GstCaps) frames =
      gst_dissolve_caps_make_drawable (self->caps, drawable);
  g_autoptr (GstCaps) upright = orientation & DISSOLVE_ORIENT_TRANSPOSE
      ? gst_dissolve_caps_transpose (frames)
      : gst_caps_ref (frames);
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (self->srcpad);
  const GstVideoInfo *stored = &self->stream.video;
  const GstDissolveSource source = { (guint) MAX (self->number, 0), *stored,
    gst_dissolve_caps_is_gl (self->caps),
    gst_dissolve_format_has_alpha (stored->finfo) && !self->is_opaque };

  set_format (self, frames, upright, orientation);
  if (self->number != GST_DISSOLVE_UPLOAD_MATTE)
    gst_dissolve_download_add_source (self->download, &source, drawable);

  g_autoptr (GstCaps) caps = is_of_filter (self)
      ? choose_filter_caps (self, upright)
      : gst_caps_ref (upright);
  GST_INFO_OBJECT (self, "%s is drawn as %" GST_PTR_FORMAT,
      GST_VIDEO_INFO_NAME (stored), caps);
  if (!caps ||
      (!(current && gst_caps_is_equal (caps, current)) &&
          !gst_pad_set_caps (self->srcpad, caps)))
    return FALSE;

  self->is_direct =
      source.is_gl && !orientation && gst_caps_is_equal (caps, frames);
  self->needs_caps = FALSE;
  if (!current)
    gst_pad_sticky_events_foreach (self->sinkpad, forward_sticky, self);
  /* Its output may change, though what it draws in does not. */
  if (current && is_of_filter (self))
    gst_pad_mark_reconfigure (GST_ELEMENT (self->download)->srcpads->data);
  return TRUE;
}

/* The upright size depends on a tag, so the caps wait for the first frame. The
 * sticky events that follow them wait too. */
static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (parent);
  g_autoptr (GstEvent) owned = event;
  const GstEventType type = GST_EVENT_TYPE (owned);
  GstCaps *caps = NULL;

  if (!GST_EVENT_IS_SERIALIZED (owned) || type == GST_EVENT_FLUSH_STOP)
    return forward_event (self, g_steal_pointer (&owned));

  const DissolveOrientation orientation = self->stream.orientation;
  gst_dissolve_stream_info_update (&self->stream, owned);
  if (type == GST_EVENT_CAPS) {
    gst_event_parse_caps (owned, &caps);
    gst_caps_replace (&self->caps, self->stream.video.width > 0 ? caps : NULL);
    self->needs_caps = self->caps != NULL;
    return self->needs_caps;
  }
  self->needs_caps |= self->caps && self->stream.orientation != orientation;

  if (self->needs_caps &&
      (type == GST_EVENT_EOS || !GST_EVENT_IS_STICKY (owned)))
    negotiate (self);
  else if (self->needs_caps && !gst_pad_has_current_caps (self->srcpad))
    return TRUE;
  return forward_event (self, g_steal_pointer (&owned));
}

static gboolean
needs_new_pool (GstDissolveUpload *self)
{
  const guint n_held = gst_dissolve_download_get_n_held (self->download);
  /* Upstream chose its pool before downstream could be asked. The transition
   * sees to that itself. */
  const gboolean is_too_small = is_of_filter (self) && n_held > self->n_held;
  const gboolean is_slow = !self->offers_gl_pool &&
      g_atomic_int_get (&self->format->n_sent_to_gpu) > UPLOADS_BEFORE_GL_POOL;

  self->n_held = MAX (self->n_held, n_held);
  self->offers_gl_pool |= is_slow;
  return is_too_small || is_slow;
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *frame)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (parent);

  self->needs_caps |=
      gst_pad_check_reconfigure (self->srcpad) && is_of_filter (self);
  if (!self->caps || (self->needs_caps && !negotiate (self))) {
    gst_buffer_unref (frame);
    return GST_PAD_IS_FLUSHING (self->srcpad) ? GST_FLOW_FLUSHING
                                              : GST_FLOW_NOT_NEGOTIATED;
  }

  if (needs_new_pool (self))
    gst_pad_push_event (pad, gst_event_new_reconfigure ());
  if (self->is_direct)
    return gst_pad_push (self->srcpad, frame);

  GstBuffer *buffer = gst_buffer_new ();
  gst_dissolve_buffer_copy_metadata (
      buffer, frame, self->format->rotation || self->format->orientation);
  gst_dissolve_upload_meta_add (buffer, self->format, frame);
  return gst_pad_push (self->srcpad, buffer);
}

static GstStateChangeReturn
gst_dissolve_upload_change_state (
    GstElement *element, GstStateChange transition)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (element);
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    gst_clear_caps (&self->caps);
    g_clear_pointer (&self->format, gst_dissolve_upload_format_unref);
    self->stream = (GstDissolveStreamInfo){ 0 };
    self->needs_caps = self->offers_gl_pool = FALSE;
    self->n_held = 0;
  }
  return result;
}

static void
gst_dissolve_upload_finalize (GObject *object)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (object);

  gst_object_unref (self->download);
  gst_object_unref (self->effect);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_dissolve_upload_class_init (GstDissolveUploadClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) input = gst_dissolve_caps_new_output ();
  g_autoptr (GstCaps) drawable = gst_dissolve_formats_get_caps (NULL, FALSE);

  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_upload_finalize;
  element_class->change_state = gst_dissolve_upload_change_state;
  gst_element_class_set_static_metadata (element_class, "Dissolve upload",
      "Filter/Converter/Video",
      "Lets frames be uploaded only if they are drawn",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, input));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, drawable));
}

static void
gst_dissolve_upload_init (GstDissolveUpload *self)
{
  GstElement *element = GST_ELEMENT (self);

  self->sinkpad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, "sink"), "sink");
  self->srcpad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, "src"), "src");
  gst_pad_set_chain_function (self->sinkpad, chain);
  gst_pad_set_event_function (self->sinkpad, sink_event);
  gst_pad_set_query_function (self->sinkpad, sink_query);
  GST_PAD_SET_ACCEPT_TEMPLATE (self->sinkpad);
  gst_pad_use_fixed_caps (self->srcpad);
  gst_element_add_pad (element, self->sinkpad);
  gst_element_add_pad (element, self->srcpad);
}

GstDissolveUpload *
gst_dissolve_upload_new (
    GstElement *effect, GstDissolveDownload *download, gint64 number)
{
  GstDissolveUpload *self = GST_DISSOLVE_UPLOAD (
      gst_dissolve_private_element_new (GST_TYPE_DISSOLVE_UPLOAD));

  self->effect = gst_object_ref (effect);
  self->download = gst_object_ref (download);
  self->number = number;
  return self;
}
