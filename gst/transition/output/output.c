/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output.h"

#include "caps/formats.h"
#include "debug.h"
#include "draw/buffer.h"
#include "messages.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

static void
set_pool (GstDissolveOutput *output, GstBufferPool *pool)
{
  if (output->pool)
    gst_buffer_pool_set_active (output->pool, FALSE);
  gst_clear_object (&output->pool);
  output->pool = pool;
}

void
gst_dissolve_output_reset (GstDissolveOutput *output)
{
  set_pool (output, NULL);
  gst_dissolve_renderer_clear (&output->renderer);
  output->preferred = (GstDissolvePreferredCaps){ 0 };
  gst_video_info_init (&output->info);
  g_atomic_int_set (&output->n_held_downstream, 0);
}

static DissolveLook
look_of (const GstDissolveOutput *output)
{
  return gst_dissolve_control_get_look (
      gst_dissolve_control_of (output->gl.element));
}

gboolean
gst_dissolve_output_update_preferred_caps (
    GstDissolveOutput *output, const DissolveSchedule *schedule)
{
  GstDissolvePreferredCaps preferred = { 0 };
  const gboolean rotates = look_of (output).auto_orient;
  const DissolveClip *clip;

  if (schedule->is_reel && output->preferred.format)
    return FALSE;

  DISSOLVE_FOR_EACH_CLIP (clip, schedule) {
    const GstDissolveInput *input = clip->input;
    const GstDissolveInputFrame *frame =
        input ? gst_dissolve_queue_peek_earliest (&input->queue) : NULL;

    if (frame || (input && input->stream.video.width > 0))
      gst_dissolve_preferred_caps_add (
          &preferred, frame ? &frame->stream : &input->stream, rotates);
  }
  if (!preferred.format ||
      gst_dissolve_preferred_caps_equals (&preferred, &output->preferred))
    return FALSE;
  output->preferred = preferred;
  return TRUE;
}

static GstCaps *
choose_caps (GstDissolveOutput *output, GstPad *srcpad)
{
  const DissolveLook look = look_of (output);
  g_autoptr (GstGLContext) context = gst_dissolve_gl_get_context (&output->gl);
  g_autoptr (GstCaps) template = gst_pad_get_pad_template_caps (srcpad);
  g_autoptr (GstCaps) downstream = gst_pad_peer_query_caps (srcpad, template);
  g_autoptr (GstCaps) usable =
      gst_dissolve_formats_get_caps (context, !dissolve_look_is_opaque (&look));
  g_autoptr (GstCaps) allowed =
      gst_caps_intersect_full (downstream, usable, GST_CAPS_INTERSECT_FIRST);

  /* A running stream is not stopped for a new background: it gets a warning. */
  if (gst_caps_is_empty (allowed) && gst_pad_has_current_caps (srcpad))
    gst_caps_replace (&allowed, downstream);
  else if (gst_caps_is_empty (allowed) && !gst_caps_is_empty (downstream) &&
      !dissolve_look_is_opaque (&look))
    gst_dissolve_post_no_alpha (output->gl.element);
  return gst_caps_is_empty (allowed)
      ? NULL
      : gst_dissolve_preferred_caps_fixate (&output->preferred, allowed);
}

static gboolean
decide_allocation (GstDissolveOutput *output, GstPad *srcpad, GstCaps *caps)
{
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, TRUE);
  guint size = 0, min = 0, max = 0;

  if (gst_pad_peer_query (srcpad, query) &&
      gst_query_get_n_allocation_pools (query) > 0)
    gst_query_parse_nth_allocation_pool (query, 0, NULL, NULL, &min, &max);
  if ((gint) min > g_atomic_int_get (&output->n_held_downstream))
    g_atomic_int_set (&output->n_held_downstream, (gint) min);

  set_pool (output,
      gst_dissolve_gl_create_pool (&output->gl, query, min, max, &size));
  return output->pool != NULL;
}

GstFlowReturn
gst_dissolve_output_negotiate (GstDissolveOutput *output, GstPad *srcpad)
{
  g_autoptr (GstCaps) caps = choose_caps (output, srcpad);
  g_autoptr (GstCaps) current = gst_pad_get_current_caps (srcpad);
  const gboolean is_new =
      caps && !(current && gst_caps_is_equal (caps, current));

  GST_INFO_OBJECT (srcpad, "caps are %" GST_PTR_FORMAT, caps);
  if (is_new)
    gst_pad_push_event (srcpad, gst_event_new_caps (caps));
  output->renderer.is_warm = FALSE;

  const gboolean is_agreed = caps &&
      gst_video_info_from_caps (&output->info, caps) &&
      decide_allocation (output, srcpad, caps);
  GST_OBJECT_LOCK (srcpad);
  const gboolean is_flushing = GST_PAD_IS_FLUSHING (srcpad);
  GST_OBJECT_UNLOCK (srcpad);

  if (is_agreed && !is_flushing)
    return GST_FLOW_OK;
  gst_pad_mark_reconfigure (srcpad);
  return is_flushing ? GST_FLOW_FLUSHING : GST_FLOW_NOT_NEGOTIATED;
}

static GstDissolveSnapshot
advance_control (GstElement *element, const GstDissolveFrameJob *job)
{
  const GstDissolveFrameTiming timing = {
    .segment = &job->segment,
    .timestamp = job->timestamp,
    .first = job->origin,
    .end = DISSOLVE_NEVER,
    .is_in_reel = job->is_in_reel,
    .reel_progress = job->reel_progress,
  };

  return gst_dissolve_control_advance (
      gst_dissolve_control_of (element), &timing);
}

/* A reel keeps the orientation tag that it began with, so a later clip is
 * rotated to match. */
static GstDissolveFrame
describe (const GstDissolveOutput *output, const GstDissolveInputFrame *input,
    const DissolveLook *look)
{
  const DissolveOrientation tag = output->preferred.first.orientation;

  if (input->stream.video.width == 0)
    return (GstDissolveFrame){ 0 };

  GstDissolveFrame frame =
      gst_dissolve_frame_of (input->buffer, &input->stream.video);
  frame.desc.fit = input->fit;
  frame.desc.is_held = input->is_held;
  frame.desc.serial = input->serial;
  if ((look->auto_orient && input->stream.orientation) || tag)
    frame.desc.orientation =
        dissolve_orientation_subtract (input->stream.orientation, tag);
  return frame;
}

static void
prefetch (GstDissolveOutput *output, GstDissolveJob draw, DissolveLook look,
    const GstDissolveFrame *lead, const GstDissolveFrameJob *job)
{
  draw.preset = job->prefetch_preset;
  if (draw.preset)
    gst_dissolve_pad_preset_apply (draw.preset, &look);
  draw.look = &look;
  draw.a = *lead;
  draw.b = describe (output, &job->prefetch, &look);
  gst_dissolve_renderer_prefetch (&output->renderer, &draw);
}

/* An opaque background fills an input's transparent parts at either end too. */
static gboolean
may_pass_undrawn (GstDissolveOutput *output, const GstDissolveJob *draw,
    const GstDissolveFrame *lead)
{
  return lead->desc.format && gst_dissolve_buffer_matches (lead, &draw->out) &&
      (lead == &draw->b || dissolve_look_is_passthrough (draw->look)) &&
      (!dissolve_look_is_opaque (draw->look) ||
          lead->desc.format->alpha_depth == 0 ||
          gst_dissolve_renderer_is_known_opaque (&output->renderer, lead));
}

/* Is given a blank buffer, and may replace it. */
static GstFlowReturn
fill (GstDissolveOutput *output, const GstDissolveFrameJob *job,
    const GstDissolveSnapshot *snapshot, GstBuffer **buffer)
{
  g_autoptr (GstGLContext) context = gst_dissolve_gl_get_context (&output->gl);
  DissolveLook look = snapshot->look;
  const gboolean a_leads = look.amount < 1;
  GstDissolveJob draw = {
    .element = output->gl.element,
    .context = context,
    .look = &look,
    .preset = job->preset,
    .time = snapshot->time,
    .is_transition = TRUE,
    .is_live = job->is_live,
    .a = describe (output, &job->a, &look),
    .b = describe (output, &job->b, &look),
    .matte = describe (output, &job->matte, &look),
    .out = { gst_dissolve_describe_video (&output->info), NULL, &output->info },
  };
  const GstDissolveFrame *lead = a_leads ? &draw.a : &draw.b;
  DissolveFrame *out = &draw.out.desc;

  if (job->preset)
    gst_dissolve_pad_preset_apply (job->preset, &look);
  out->orientation = look.auto_orient ? output->preferred.first.orientation : 0;
  out->field_order = gst_dissolve_buffer_choose_field_order (*buffer,
      &output->info, &lead->desc, a_leads ? &draw.b.desc : &draw.a.desc);

  /* Between its burns a reel shows each clip as it is. */
  if (job->is_in_reel && dissolve_look_is_idle (&look))
    look.tint = G_MAXUINT32;
  if (gst_dissolve_renderer_lacks_alpha (
          &output->renderer, draw.element, &look, out->format))
    gst_pad_mark_reconfigure (draw.element->srcpads->data);

  gst_dissolve_buffer_copy_metas (*buffer, lead->buffer,
      (a_leads ? job->a : job->b).is_repeat,
      dissolve_place (&lead->desc, out).is_transformed);
  if (!may_pass_undrawn (output, &draw, lead))
    draw.out.buffer = *buffer;

  const GstFlowReturn flow =
      gst_dissolve_renderer_draw (&output->renderer, &draw);

  if (!draw.out.buffer) {
    GST_LOG_OBJECT (draw.element, "the frame passes undrawn");
    *buffer = gst_dissolve_buffer_borrow (*buffer, lead->buffer);
  }
  if (job->prefetch.stream.video.width > 0)
    prefetch (output, draw, snapshot->look, lead, job);
  return flow;
}

GstFlowReturn
gst_dissolve_output_draw (GstDissolveOutput *output,
    const GstDissolveFrameJob *job, GstBuffer **buffer,
    GstDissolveSnapshot *snapshot)
{
  GstElement *element = output->gl.element;

  if (!gst_buffer_pool_is_active (output->pool) &&
      !gst_buffer_pool_set_active (output->pool, TRUE)) {
    GST_ELEMENT_ERROR (element, RESOURCE, NO_SPACE_LEFT,
        ("The output frames cannot be allocated"), (NULL));
    return GST_FLOW_ERROR;
  }
  const GstFlowReturn flow =
      gst_buffer_pool_acquire_buffer (output->pool, buffer, NULL);
  if (flow != GST_FLOW_OK)
    return flow;

  GST_LOG_OBJECT (element, "%" GST_TIME_FORMAT ": sink_%u burns to sink_%u",
      GST_TIME_ARGS (job->timestamp), job->a_number, job->b_number);
  *snapshot = advance_control (element, job);
  GST_BUFFER_PTS (*buffer) = job->timestamp;
  GST_BUFFER_DURATION (*buffer) = job->duration;
  return fill (output, job, snapshot, buffer);
}
