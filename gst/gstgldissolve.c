/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-gldissolve
 * @title: gldissolve
 * @see_also: gldissolvetransition
 *
 * Burns a video away, or in, in the order that a noise map gives. The holes are
 * transparent unless #GstGLDissolve:background-color fills them. If they are
 * transparent and the input has no alpha, the output is converted to a format
 * that has.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc ! glupload ! \
 *     gldissolve dissolve-start=1 dissolve-duration=3 ! glimagesink
 * ]| The video burns away between seconds 1 and 4.
 * |[
 * gst-launch-1.0 videotestsrc num-buffers=120 ! glupload ! \
 *     gldissolve dissolve-in=1 dissolve-out=2 ! glimagesink
 * ]| It burns in for a second, and is gone with the last frame.
 */

#include "gstgldissolve.h"

#include "control/preset.h"
#include "editor.h"
#include "extent.h"
#include "messages.h"
#include "caps/convert.h"
#include "caps/formats.h"
#include "draw/renderer.h"
#include "caps/query.h"
#include "caps/stream-info.h"

GST_DEBUG_CATEGORY_STATIC (gst_gl_dissolve_debug);
#define GST_CAT_DEFAULT gst_gl_dissolve_debug

struct _GstGLDissolve
{
  GstGLFilter parent;

  GstDissolveControl *control;

  gint needs_live_query; /* atomic */
  gint is_converting; /* atomic */
  gint is_negotiating_alpha; /* atomic */

  /* For the streaming thread. */
  gboolean is_live;
  GstDissolveRenderer renderer;
  GstDissolveSnapshot snapshot;
  gboolean downstream_reads_video_meta;
  gboolean downstream_has_refused; /* the format for this background */
  GstDissolveStreamInfo stream;
  GstDissolveExtent extent;
  GstClockTimeDiff end;
  gboolean has_warned_of_end;
};

#define gst_gl_dissolve_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (
    GstGLDissolve, gst_gl_dissolve, GST_TYPE_GL_FILTER,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_dissolve_preset_init);
    GST_DEBUG_CATEGORY_INIT (
        gst_gl_dissolve_debug, "gldissolve", 0, "dissolve filter"));
GST_ELEMENT_REGISTER_DEFINE (
    gldissolve, "gldissolve", GST_RANK_NONE, GST_TYPE_GL_DISSOLVE);

static void
begin_stream (GstGLDissolve *self)
{
  self->extent = (GstDissolveExtent){ 0 };
  self->end = DISSOLVE_NEVER;
  self->has_warned_of_end = FALSE;
  g_atomic_int_set (&self->needs_live_query, TRUE);
}

static gboolean
gst_gl_dissolve_start (GstBaseTransform *trans)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);

  self->stream = (GstDissolveStreamInfo){ 0 };
  begin_stream (self);
  return gst_dissolve_control_start (self->control) &&
      GST_BASE_TRANSFORM_CLASS (parent_class)->start (trans);
}

static gboolean
gst_gl_dissolve_stop (GstBaseTransform *trans)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);

  g_atomic_int_set (&self->is_converting, FALSE);
  self->downstream_has_refused = FALSE;
  gst_dissolve_renderer_clear (&self->renderer);
  gst_dissolve_control_stop (self->control);
  return GST_BASE_TRANSFORM_CLASS (parent_class)->stop (trans);
}

/* A frame keeps the background that it began with, even if the property changes
 * while the output is renegotiated for it. */
static gboolean
needs_alpha (GstGLDissolve *self)
{
  const DissolveLook look = gst_dissolve_control_get_look (self->control);

  return !dissolve_look_is_opaque (&look) ||
      g_atomic_int_get (&self->is_negotiating_alpha);
}

static gboolean
has_full_alpha (const GstVideoInfo *info)
{
  return dissolve_has_full_alpha (
      dissolve_pixel_format_find (GST_VIDEO_INFO_NAME (info)));
}

static gboolean
is_converting (GstGLDissolve *self)
{
  return g_atomic_int_get (&self->is_converting);
}

/* The formats depend on the GL version. */
static GstCaps *
get_usable_caps (GstGLDissolve *self, GstDissolveFormats formats)
{
  GstGLBaseFilter *base = GST_GL_BASE_FILTER (self);
  g_autoptr (GstGLContext) context = gst_gl_base_filter_get_gl_context (base);

  if (!context && base->display && gst_gl_base_filter_find_gl_context (base))
    context = gst_gl_base_filter_get_gl_context (base);
  return gst_dissolve_formats_get_caps_with_metas (context, formats);
}

static GstCaps *
keep_usable (GstGLDissolve *self, GstCaps *caps, GstDissolveFormats formats)
{
  g_autoptr (GstCaps) usable = get_usable_caps (self, formats);

  return gst_caps_intersect_full (caps, usable, GST_CAPS_INTERSECT_FIRST);
}

/* Unlike the base class, this never scales. It converts only to add alpha. An
 * output without alpha is always offered, so that set_caps() can say what is
 * wrong with it. */
static GstCaps *
gst_gl_dissolve_transform_internal_caps (GstGLFilter *filter,
    GstPadDirection direction, GstCaps *caps, GstCaps *filter_caps)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (filter);
  GstCaps *same = keep_usable (self, caps, GST_DISSOLVE_FORMATS_ALL);

  /* A conversion may go on, as downstream may not take the input's format when
   * the background becomes opaque. */
  if (!needs_alpha (self) && !is_converting (self))
    return same;

  const GstDissolveFormats from = direction == GST_PAD_SINK
      ? GST_DISSOLVE_FORMATS_WITHOUT_ALPHA
      : GST_DISSOLVE_FORMATS_WITH_ALPHA;
  g_autoptr (GstCaps) convertible = keep_usable (self, same, from);
  g_autoptr (GstCaps) to =
      get_usable_caps (self, GST_DISSOLVE_FORMATS_ALL & ~from);

  return gst_caps_merge (same, gst_dissolve_caps_convert (convertible, to));
}

static GstCaps *
gst_gl_dissolve_fixate_caps (GstBaseTransform *trans, GstPadDirection direction,
    GstCaps *caps, GstCaps *other_caps)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);
  g_autoptr (GstCaps) allowed = other_caps;
  g_autoptr (GstCaps) preferred = needs_alpha (self)
      ? keep_usable (self, allowed, GST_DISSOLVE_FORMATS_WITH_ALPHA)
      : NULL;

  if (!preferred || gst_caps_is_empty (preferred))
    gst_caps_replace (&preferred, allowed);

  GstCaps *best = gst_caps_can_intersect (caps, preferred)
      ? gst_caps_intersect_full (preferred, caps, GST_CAPS_INTERSECT_FIRST)
      : gst_dissolve_caps_choose_conversion (caps, preferred);

  return GST_BASE_TRANSFORM_CLASS (parent_class)
      ->fixate_caps (trans, direction, caps, best);
}

static gboolean
downstream_takes_alpha (GstGLDissolve *self)
{
  g_autoptr (GstCaps) usable =
      get_usable_caps (self, GST_DISSOLVE_FORMATS_WITH_ALPHA);
  g_autoptr (GstCaps) taken =
      gst_pad_peer_query_caps (GST_BASE_TRANSFORM_SRC_PAD (self), usable);

  return !gst_caps_is_empty (taken);
}

static gboolean
gst_gl_dissolve_set_caps (
    GstGLFilter *filter, GstCaps *in_caps, GstCaps *out_caps)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (filter);

  g_atomic_int_set (
      &self->is_converting, filter->in_info.finfo != filter->out_info.finfo);

  /* Holes must not turn black unnoticed. A running stream is not stopped for
   * that: it gets a warning. */
  if (has_full_alpha (&filter->out_info) || !needs_alpha (self) ||
      gst_pad_has_current_caps (GST_BASE_TRANSFORM_SRC_PAD (self)) ||
      downstream_takes_alpha (self))
    return TRUE;

  gst_dissolve_post_no_alpha (self);
  return FALSE;
}

static gboolean
gst_gl_dissolve_query (
    GstBaseTransform *trans, GstPadDirection direction, GstQuery *query)
{
  if (!GST_BASE_TRANSFORM_CLASS (parent_class)->query (trans, direction, query))
    return FALSE;

  if (direction == GST_PAD_SINK && GST_QUERY_TYPE (query) == GST_QUERY_CAPS) {
    g_autoptr (GstGLContext) context =
        gst_gl_base_filter_get_gl_context (GST_GL_BASE_FILTER (trans));

    /* Only a frame that is not converted can pass undrawn. */
    if (needs_alpha (GST_GL_DISSOLVE (trans)))
      gst_dissolve_caps_query_prefer_alpha (query);
    gst_dissolve_caps_query_hide_last_resorts (trans->sinkpad, query);
    gst_dissolve_caps_query_explain_refusal (trans->sinkpad, query, context);
  }
  return TRUE;
}

/* Does not chain up, as the base class's framebuffer and depth buffer would go
 * unused. */
static gboolean
gst_gl_dissolve_gl_set_caps (
    GstGLBaseFilter *base, GstCaps *in_caps, GstCaps *out_caps)
{
  GST_INFO_OBJECT (base, "caps are %" GST_PTR_FORMAT, out_caps);
  GST_GL_DISSOLVE (base)->renderer.is_warm = FALSE;
  return TRUE;
}

static gboolean
gst_gl_dissolve_decide_allocation (GstBaseTransform *trans, GstQuery *query)
{
  GST_GL_DISSOLVE (trans)->downstream_reads_video_meta =
      gst_query_find_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);

  return GST_BASE_TRANSFORM_CLASS (parent_class)
      ->decide_allocation (trans, query);
}

/* The base class drops every meta that is not kept here before it sets up the
 * pool. */
static gboolean
gst_gl_dissolve_filter_meta (GstBaseTransform *trans, GstQuery *query,
    GType api, const GstStructure *params)
{
  return api == GST_GL_SYNC_META_API_TYPE;
}

/* At amount 0 upstream's buffers go on downstream, so its pool must also cover
 * what downstream holds. That goes for converted video too, as a new background
 * can end the conversion at any frame. */
static gboolean
gst_gl_dissolve_propose_allocation (
    GstBaseTransform *trans, GstQuery *decide_query, GstQuery *query)
{
  g_autoptr (GstBufferPool) pool = NULL;
  guint size = 0, needed = 0, held_downstream = 0;

  if (!decide_query ||
      !GST_BASE_TRANSFORM_CLASS (parent_class)
           ->propose_allocation (trans, decide_query, query))
    return FALSE;

  gst_query_parse_nth_allocation_pool (
      decide_query, 0, NULL, NULL, &held_downstream, NULL);
  gst_query_parse_nth_allocation_pool (query, 0, &pool, &size, &needed, NULL);
  gst_query_set_nth_allocation_pool (
      query, 0, pool, size, MAX (needed, held_downstream), 0);
  return TRUE;
}

/* Every meta is copied, except the input's GL sync meta, an affine
 * transformation, which has been applied, and what a conversion makes wrong.
 * The base class leaves out those that describe the memory. */
static gboolean
gst_gl_dissolve_transform_meta (
    GstBaseTransform *trans, GstBuffer *output, GstMeta *meta, GstBuffer *input)
{
  const GType api = meta->info->api;

  if (is_converting (GST_GL_DISSOLVE (trans)) &&
      gst_meta_api_type_has_tag (
          api, g_quark_from_static_string (GST_META_TAG_VIDEO_COLORSPACE_STR)))
    return FALSE;
  return api != GST_GL_SYNC_META_API_TYPE &&
      api != GST_VIDEO_AFFINE_TRANSFORMATION_META_API_TYPE;
}

static gboolean
gst_gl_dissolve_sink_event (GstBaseTransform *trans, GstEvent *event)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);

  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    gst_dissolve_control_flush (self->control);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    GST_DEBUG_OBJECT (self, "%" GST_PTR_FORMAT, event);
  else if (gst_dissolve_stream_info_update (&self->stream, event))
    begin_stream (self);
  return GST_BASE_TRANSFORM_CLASS (parent_class)->sink_event (trans, event);
}

static gboolean
gst_gl_dissolve_src_event (GstBaseTransform *trans, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_LATENCY)
    g_atomic_int_set (&GST_GL_DISSOLVE (trans)->needs_live_query, TRUE);
  return GST_BASE_TRANSFORM_CLASS (parent_class)->src_event (trans, event);
}

static void
query_is_live (GstGLDissolve *self)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();

  self->is_live = FALSE;
  if (gst_pad_peer_query (GST_BASE_TRANSFORM_SINK_PAD (self), query))
    gst_query_parse_latency (query, &self->is_live, NULL, NULL);
  GST_DEBUG_OBJECT (self, "the stream is %slive", self->is_live ? "" : "not ");
}

/* After a seek into the middle of a frame, a decoder clips the frame's time to
 * the segment. This undoes that. A difference under a millisecond is only
 * rounding. */
static GstClockTime
unclipped_timestamp (const GstBuffer *buffer, const GstSegment *segment,
    GstClockTime frame_duration)
{
  const GstClockTime start = GST_BUFFER_PTS (buffer);

  if (start != segment->start || !GST_BUFFER_DURATION_IS_VALID (buffer) ||
      GST_BUFFER_DURATION (buffer) + GST_MSECOND > frame_duration)
    return start;
  return start - MIN (frame_duration - GST_BUFFER_DURATION (buffer), start);
}

/* Runs for each frame, as an editor may trim the clip at any time. */
static void
find_end (GstGLDissolve *self, GstClockTime frame_duration)
{
  gint64 duration = -1;

  if (gst_dissolve_editor_get_end (self, frame_duration, &self->end))
    return;
  if (!gst_pad_peer_query_duration (
          GST_BASE_TRANSFORM_SINK_PAD (self), GST_FORMAT_TIME, &duration))
    duration = -1;

  const GstClockTimeDiff end =
      gst_dissolve_extent_end (&self->extent, duration);
  if (end != self->end)
    GST_INFO_OBJECT (self,
        "upstream states a duration of %" GST_TIME_FORMAT
        ", so the burn ends at %" GST_STIME_FORMAT,
        GST_TIME_ARGS (duration), GST_STIME_ARGS (end));
  self->end = end;

  if (end == DISSOLVE_NEVER && !self->has_warned_of_end) {
    self->has_warned_of_end = TRUE;
    GST_ELEMENT_WARNING (self, STREAM, FAILED,
        ("The stream's length is not known, so dissolve-out cannot end with it: set dissolve-hold"),
        (NULL));
  }
}

static void
gst_gl_dissolve_before_transform (GstBaseTransform *trans, GstBuffer *buffer)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);
  const GstClockTime frame_duration =
      gst_dissolve_formats_frame_duration (&GST_GL_FILTER (self)->in_info);
  const GstClockTime timestamp =
      unclipped_timestamp (buffer, &trans->segment, frame_duration);
  const DissolveLook look = gst_dissolve_control_get_look (self->control);

  if (!self->extent.has_begun && trans->segment.format == GST_FORMAT_TIME &&
      GST_CLOCK_TIME_IS_VALID (timestamp)) {
    gst_dissolve_extent_begin (&self->extent, &trans->segment, timestamp);
    GST_INFO_OBJECT (self,
        "the first frame is at stream time %" GST_STIME_FORMAT,
        GST_STIME_ARGS (self->extent.first_frame));
  }
  if (dissolve_timing_needs_end (&look))
    find_end (self, frame_duration);
  if (g_atomic_int_compare_and_exchange (&self->needs_live_query, TRUE, FALSE))
    query_is_live (self);

  const GstDissolveFrameTiming timing = {
    .segment = &trans->segment,
    .timestamp = timestamp,
    .frame_duration =
        frame_duration == 0 && GST_BUFFER_DURATION_IS_VALID (buffer)
        ? GST_BUFFER_DURATION (buffer)
        : frame_duration,
    .first = self->extent.first_frame,
    .end = self->end,
  };
  self->snapshot = gst_dissolve_control_advance (self->control, &timing);
  if (self->snapshot.has_finished)
    gst_element_post_message (GST_ELEMENT (self),
        gst_dissolve_done_message_new (self, self->snapshot.look.amount, -1));
}

static GstDissolveJob
job_for (GstGLDissolve *self, GstBuffer *input, GstBuffer *output)
{
  const GstGLFilter *filter = GST_GL_FILTER (self);
  const DissolveLook *look = &self->snapshot.look;
  GstDissolveJob job = {
    .element = GST_ELEMENT (self),
    .look = look,
    .time = self->snapshot.time,
    .is_live = self->is_live,
    .a = gst_dissolve_frame_of (input, &filter->in_info),
    .out = { gst_dissolve_describe_video (&filter->out_info), output,
        &filter->out_info },
  };

  if (GST_VIDEO_INFO_IS_INTERLACED (&filter->out_info))
    job.out.desc.field_order = job.a.desc.field_order;
  job.out.desc.orientation = look->auto_orient ? self->stream.orientation : 0;
  return job;
}

static gboolean
output_suits_background (GstGLDissolve *self)
{
  return dissolve_look_is_opaque (&self->snapshot.look)
      ? !is_converting (self)
      : has_full_alpha (&GST_GL_FILTER (self)->out_info);
}

/* Starts or stops converting when the background changes, in time for this
 * frame. */
static gboolean
follow_background (GstGLDissolve *self)
{
  GstBaseTransform *trans = GST_BASE_TRANSFORM (self);
  const gboolean is_opaque = dissolve_look_is_opaque (&self->snapshot.look);
  gboolean is_negotiated = TRUE;

  if (!output_suits_background (self) && !self->downstream_has_refused) {
    GST_INFO_OBJECT (self, "renegotiating, as the background is %sopaque",
        is_opaque ? "" : "not ");
    g_atomic_int_set (&self->is_negotiating_alpha, !is_opaque);
    gst_base_transform_reconfigure_src (trans);
    is_negotiated = gst_base_transform_reconfigure (trans);
    g_atomic_int_set (&self->is_negotiating_alpha, FALSE);

    /* If upstream can give alpha, idle frames can pass undrawn again. */
    if (!is_opaque && is_converting (self))
      gst_base_transform_reconfigure_sink (trans);
  }
  self->downstream_has_refused = !output_suits_background (self);
  return is_negotiated;
}

/* Passes an unchanged frame on as it is. GstBaseTransform's passthrough mode
 * would renegotiate each time that the amount leaves 0. */
static GstFlowReturn
gst_gl_dissolve_prepare_output_buffer (
    GstBaseTransform *trans, GstBuffer *input, GstBuffer **output)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);

  if (!follow_background (self))
    return GST_PAD_IS_FLUSHING (trans->srcpad) ? GST_FLOW_FLUSHING
                                               : GST_FLOW_NOT_NEGOTIATED;

  const DissolveLook *look = &self->snapshot.look;
  const GstVideoInfo *info = &GST_GL_FILTER (self)->in_info;
  const GstDissolveJob job = job_for (self, input, NULL);
  const gboolean background_shows = GST_VIDEO_INFO_HAS_ALPHA (info) &&
      dissolve_look_background_alpha (look) > 0;

  gst_dissolve_renderer_lacks_alpha (
      &self->renderer, GST_ELEMENT (self), look, job.out.desc.format);

  if (dissolve_look_is_passthrough (look) &&
      dissolve_is_copy (&job.a.desc, &job.out.desc) &&
      (self->downstream_reads_video_meta ||
          gst_dissolve_formats_has_default_layout (input, info)) &&
      (!background_shows ||
          gst_dissolve_renderer_is_known_opaque (&self->renderer, &job.a))) {
    GST_LOG_OBJECT (self, "the frame passes undrawn");
    *output = input;
    return GST_FLOW_OK;
  }
  return GST_BASE_TRANSFORM_CLASS (parent_class)
      ->prepare_output_buffer (trans, input, output);
}

/* Does not chain up, as the base class goes to the GL thread three times per
 * frame. At 4K on a fast GPU, that takes longer than the drawing. */
static GstFlowReturn
gst_gl_dissolve_transform (
    GstBaseTransform *trans, GstBuffer *input, GstBuffer *output)
{
  GstGLDissolve *self = GST_GL_DISSOLVE (trans);
  g_autoptr (GstGLContext) context =
      gst_gl_base_filter_get_gl_context (GST_GL_BASE_FILTER (self));
  GstDissolveJob job = job_for (self, input, output == input ? NULL : output);

  job.context = context;

  if (output == input)
    return gst_dissolve_renderer_draw (&self->renderer, &job);

  /* As with any GL filter, the output gets a sync meta if the input has one,
   * even if downstream did not ask for it. */
  if (context && gst_buffer_get_gl_sync_meta (input) &&
      !gst_buffer_get_gl_sync_meta (output))
    GST_META_FLAG_SET (
        gst_buffer_add_gl_sync_meta (context, output), GST_META_FLAG_POOLED);

  /* An imported frame (a dmabuf, say) must not go back to its producer while
   * the GPU may still be reading it. */
  if (gst_buffer_get_parent_buffer_meta (input))
    gst_buffer_add_parent_buffer_meta (output, input);
  return gst_dissolve_renderer_draw (&self->renderer, &job);
}

static void
gst_gl_dissolve_class_init (GstGLDissolveClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *trans_class = GST_BASE_TRANSFORM_CLASS (klass);
  GstGLBaseFilterClass *base_class = GST_GL_BASE_FILTER_CLASS (klass);
  GstGLFilterClass *filter_class = GST_GL_FILTER_CLASS (klass);
  g_autoptr (GstCaps) caps =
      gst_dissolve_formats_get_caps_with_metas (NULL, GST_DISSOLVE_FORMATS_ALL);

  object_class->set_property = gst_dissolve_control_set_property;
  object_class->get_property = gst_dissolve_control_get_property;
  gst_dissolve_control_class_init (object_class, 1, TRUE);

  gst_element_class_set_static_metadata (element_class, "Dissolve and burn",
      "Filter/Effect/Video", "Burns or dissolves the picture away, or in",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  trans_class->start = gst_gl_dissolve_start;
  trans_class->stop = gst_gl_dissolve_stop;
  trans_class->fixate_caps = gst_gl_dissolve_fixate_caps;
  trans_class->query = gst_gl_dissolve_query;
  trans_class->decide_allocation = gst_gl_dissolve_decide_allocation;
  trans_class->propose_allocation = gst_gl_dissolve_propose_allocation;
  trans_class->filter_meta = gst_gl_dissolve_filter_meta;
  trans_class->transform_meta = gst_gl_dissolve_transform_meta;
  trans_class->sink_event = gst_gl_dissolve_sink_event;
  trans_class->src_event = gst_gl_dissolve_src_event;
  trans_class->before_transform = gst_gl_dissolve_before_transform;
  trans_class->prepare_output_buffer = gst_gl_dissolve_prepare_output_buffer;
  trans_class->transform = gst_gl_dissolve_transform;

  base_class->supported_gl_api = GST_DISSOLVE_GL_APIS;
  base_class->gl_set_caps = gst_gl_dissolve_gl_set_caps;

  filter_class->set_caps = gst_gl_dissolve_set_caps;
  filter_class->transform_internal_caps =
      gst_gl_dissolve_transform_internal_caps;
}

static void
gst_gl_dissolve_init (GstGLDissolve *self)
{
  self->control = gst_dissolve_control_attach (GST_ELEMENT (self), TRUE);
}
