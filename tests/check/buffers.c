/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How buffers, pools and metas pass through. */

#include "suite.h"

typedef struct
{
  GstMemory *memory;
  gint n_negotiations;
} PadLog;

static GstPadProbeReturn
log_pad_data (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  PadLog *pad_log = data;

  if (probe->type & GST_PAD_PROBE_TYPE_BUFFER)
    pad_log->memory = gst_buffer_peek_memory (probe->data, 0);
  else if (probe->type & GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM)
    pad_log->n_negotiations +=
        GST_QUERY_TYPE (probe->data) == GST_QUERY_ALLOCATION;
  else
    pad_log->n_negotiations += GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS;
  return GST_PAD_PROBE_OK;
}

static void
watch_pad (Player *rig, const gchar *name, PadLog *pad_log)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, name);

  gst_pad_add_probe (pad,
      GST_PAD_PROBE_TYPE_DATA_DOWNSTREAM | GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      log_pad_data, pad_log, NULL);
}

GST_START_TEST (amount_zero_passes_the_input_with_no_draw_or_renegotiation)
{
  const GLSpy *spy = spy_on_gl ();
  PadLog in = { 0 }, out = { 0 };
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  watch_pad (rig, SUBJECT == FILTER ? "sink" : "sink_0", &in);
  watch_pad (rig, "src", &out);
  frame_free (rig_draw (rig, input));
  fail_unless (in.memory == out.memory);
  const gint n_negotiations = out.n_negotiations,
             n_programs = spy->programs_made;

  for (gint i = 0; i < 6; i++) {
    const gint passes = spy->passes;
    const gboolean is_drawn = i % 2 == 0;

    player_set (rig, "amount=%s", is_drawn ? "0.5" : "0");
    frame_free (rig_draw (rig, input));
    assert_equals_int (in.memory != out.memory, is_drawn);
    assert_equals_int (spy->passes > passes, is_drawn);
  }
  assert_equals_int (out.n_negotiations, n_negotiations);
  /* The shaders were compiled on the first frame. */
  assert_equals_int (spy->programs_made, n_programs);
}
GST_END_TEST

GST_START_TEST (size_may_change_mid_stream)
{
  const gint sizes[][2] = { { 64, 36 }, { 1, 1 }, { 33, 77 }, { 2, 1 },
    { 64, 36 } };
  const gchar *settings = __i__ ? "amount=0.5 burn-style=fire fire-speed=0"
                                : "amount=0.5 antialias=true";
  g_autoptr (Player) rig = rig_new (FILTER, settings);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_autoptr (Frame) input = frame_new_opaque (sizes[i][0], sizes[i][1], 1);
    g_autoptr (Frame) changed = rig_draw (rig, input);
    g_autoptr (Frame) fresh = draw_once (TRANSITION, input, "%s", settings);

    assert_near (frame_max_difference (changed, fresh), 0, 1);
  }
}
GST_END_TEST

/* A leaked buffer reference would stall the stream forever. */
GST_START_TEST (bounded_upstream_pool_keeps_flowing)
{
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&input->info);
  g_autoptr (GstBufferPool) pool =
      gst_gl_buffer_pool_new (shared_gl_context ());
  GstStructure *config = gst_buffer_pool_get_config (pool);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  gst_buffer_pool_config_set_params (config, caps, input->info.size, 2, 2);
  fail_unless (gst_buffer_pool_set_config (pool, config) &&
      gst_buffer_pool_set_active (pool, TRUE));

  for (gint i = 0; i < 30; i++) {
    GstBuffer *buffer = NULL;

    player_set (rig, "amount=%s", i / 5 % 2 ? "0.5" : "0");
    assert_equals_int (
        gst_buffer_pool_acquire_buffer (pool, &buffer, NULL), GST_FLOW_OK);
    gst_buffer_fill (buffer, 0, input->data, input->info.size);
    rig_push_next (rig, "a", &input->info, buffer);
    if (SUBJECT == TRANSITION)
      rig_push_next (rig, "b", &input->info, frame_to_buffer (input));

    g_autoptr (Frame) output = player_pull (rig);
    assert_equals_int (frame_max_difference (input, output) > 0, i / 5 % 2);
  }
  gst_buffer_pool_set_active (pool, FALSE);
}
GST_END_TEST

/* A file sink would write a decoder's row padding as if it were pixels. */
GST_START_TEST (padded_rows_do_not_reach_a_sink_that_cannot_read_them)
{
  g_autoptr (Frame) padded = frame_new_opaque (16, 4, 1);
  g_autoptr (Frame) shape = frame_new_solid (10, 4, 0);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  GstBuffer *buffer = frame_to_buffer (padded);

  gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_FORMAT_RGBA, 10, 4, 1,
      padded->info.offset, padded->info.stride);
  rig_push_next (rig, "a", &shape->info, buffer);
  if (SUBJECT == TRANSITION)
    rig_push_next (rig, "b", &shape->info, frame_to_buffer (shape));

  g_autoptr (GstSample) sample = player_pull_sample (rig);
  for (gint y = 0; y < 4; y++)
    fail_if (gst_buffer_memcmp (gst_sample_get_buffer (sample), (gsize) y * 40,
        frame_at (padded, 0, y), 40));
}
GST_END_TEST

static GstBuffer *
buffer_with_metas (const Frame *frame, guint number)
{
  GstBuffer *buffer = frame_to_buffer (frame);
  g_autoptr (GstBuffer) pixels = frame_to_buffer (frame);

  gst_buffer_add_video_meta (pixels, 0,
      GST_VIDEO_OVERLAY_COMPOSITION_FORMAT_RGB, frame->info.width,
      frame->info.height);
  g_autoptr (GstVideoOverlayRectangle) rectangle =
      gst_video_overlay_rectangle_new_raw (pixels, 0, 0, 4, 4, 0);
  g_autoptr (GstVideoOverlayComposition) overlay =
      gst_video_overlay_composition_new (rectangle);

  gst_buffer_add_video_overlay_composition_meta (buffer, overlay);
  gst_buffer_add_video_time_code_meta_full (
      buffer, 10, 1, NULL, 0, 0, 0, 0, number, 0);
  gst_buffer_add_video_caption_meta (
      buffer, GST_VIDEO_CAPTION_TYPE_CEA608_RAW, (const guint8 *) "hi", 2);
  return buffer;
}

GST_START_TEST (metas_come_through_at_any_amount)
{
  const GType apis[] = { GST_VIDEO_OVERLAY_COMPOSITION_META_API_TYPE,
    GST_VIDEO_TIME_CODE_META_API_TYPE, GST_VIDEO_CAPTION_META_API_TYPE };
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  for (guint i = 0; i < 3; i++) {
    player_set (rig, "amount=%f", i / 2.0);
    rig_push_next (rig, "a", &input->info, buffer_with_metas (input, i));
    if (SUBJECT == TRANSITION)
      rig_push_next (rig, "b", &input->info, buffer_with_metas (input, 5 + i));

    g_autoptr (GstSample) sample = player_pull_sample (rig);
    GstBuffer *output = gst_sample_get_buffer (sample);
    for (gsize api = 0; api < G_N_ELEMENTS (apis); api++)
      assert_equals_int (gst_buffer_get_n_meta (output, apis[api]), 1);
    assert_equals_int (gst_buffer_get_video_time_code_meta (output)->tc.frames,
        SUBJECT == TRANSITION && i == 2 ? 7 : i);
  }
}
GST_END_TEST

GST_START_TEST (metas_with_positions_are_dropped_from_a_scaled_input)
{
  g_autoptr (Frame) a = frame_new_opaque (8, 8, 1);
  g_autoptr (Frame) b = frame_new_opaque (16, 8, 1);
  g_autoptr (Player) rig = rig_new (TRANSITION, "amount=1");
  GstBuffer *buffer = buffer_with_metas (b, 0);

  gst_buffer_add_video_region_of_interest_meta (buffer, "face", 1, 1, 2, 2);
  rig_push_next (rig, "a", &a->info, frame_to_buffer (a));
  rig_push_next (rig, "b", &b->info, buffer);

  g_autoptr (GstSample) sample = player_pull_sample (rig);
  GstBuffer *output = gst_sample_get_buffer (sample);
  fail_unless (gst_buffer_get_video_time_code_meta (output));
  fail_if (gst_buffer_get_video_overlay_composition_meta (output));
  fail_if (gst_buffer_get_video_region_of_interest_meta (output));
}
GST_END_TEST

/* With this sink, frames stay in GL memory, exactly as the element pushed
 * them. */
#define TO_GL_SINK \
  " ! appsink name=sink sync=false max-buffers=1 enable-last-sample=false "

static GstPadProbeReturn
add_metas (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  probe->data = gst_buffer_make_writable (probe->data);
  gst_buffer_add_custom_meta (probe->data, "LumaHistogramMeta");
  gst_buffer_add_video_region_of_interest_meta (
      probe->data, "face", 1, 1, 2, 2);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (converted_frame_has_no_metas_of_the_old_format)
{
  const gchar *tags[] = { GST_META_TAG_VIDEO_COLORSPACE_STR, NULL };
  g_autoptr (Frame) input = frame_new_random (GST_VIDEO_FORMAT_I420, 10, 6, 1);
  g_autoptr (Player) rig = player_new (
      "appsrc name=a format=time ! glupload ! gldissolve name=e" TO_GL_SINK);

  gst_meta_register_custom ("LumaHistogramMeta", tags, NULL, NULL, NULL);
  player_probe (rig, "e", "sink", GST_PAD_PROBE_TYPE_BUFFER, add_metas, NULL);
  for (gint i = 0; i < 6; i++) {
    const gboolean is_converted = i % 3 < 2;

    player_set (rig, "amount=%s background-color=%s", i ? "0.5" : "0",
        is_converted ? "0" : "0xff000000");
    rig_push_next (rig, "a", &input->info, frame_to_buffer (input));

    g_autoptr (GstSample) sample = player_pull_sample (rig);
    GstBuffer *output = gst_sample_get_buffer (sample);

    assert_equals_int (gst_buffer_n_memory (output), is_converted ? 1 : 3);
    assert_equals_int (
        gst_buffer_get_n_meta (output, GST_VIDEO_META_API_TYPE), 1);
    assert_equals_int (gst_buffer_get_video_meta (output)->format,
        is_converted ? GST_VIDEO_FORMAT_RGBA : GST_VIDEO_FORMAT_I420);
    assert_equals_int (
        !gst_buffer_get_custom_meta (output, "LumaHistogramMeta"),
        is_converted);
    fail_unless (gst_buffer_get_video_region_of_interest_meta (output));
  }
}
GST_END_TEST

GST_START_TEST (frames_pass_undrawn_again_when_the_conversion_ends)
{
  PadLog in = { 0 }, out = { 0 };
  g_autoptr (Frame) input = frame_new_random (GST_VIDEO_FORMAT_NV12, 16, 16, 1);
  g_autoptr (Player) rig = rig_new (FILTER, "");
  gint n_negotiations = 0;

  watch_pad (rig, "sink", &in);
  watch_pad (rig, "src", &out);
  for (gint i = 0; i < 6; i++) {
    player_set (rig, "background-color=%s", i < 3 ? "0" : "0xff000000");
    frame_free (rig_draw (rig, input));
    assert_equals_int (in.memory == out.memory, i >= 3);
    assert_equals_int (out.n_negotiations > n_negotiations, i % 3 == 0);
    n_negotiations = out.n_negotiations;
  }
}
GST_END_TEST

static GstPadProbeReturn
note_first_buffer (GstPad *pad, GstPadProbeInfo *probe, gpointer buffer)
{
  *(GstBuffer **) buffer = probe->data;
  return GST_PAD_PROBE_REMOVE;
}

/* Otherwise the input's pool would take the buffer back, find its memory
 * shared, and allocate another. That would cost a new texture for every
 * frame. */
GST_START_TEST (passthrough_frame_keeps_its_input_out_of_the_pool)
{
  g_autoptr (Player) player =
      player_new ("gltestsrc ! gldissolvetransition name=e" TO_GL_SINK
                  "gltestsrc ! e.sink_1");
  GstBuffer *input = NULL;

  player_probe (player, "e", "sink_0", GST_PAD_PROBE_TYPE_BUFFER,
      note_first_buffer, &input);
  player_play (player);
  g_autoptr (GstSample) sample = player_pull_sample (player);
  const GstParentBufferMeta *meta =
      gst_buffer_get_parent_buffer_meta (gst_sample_get_buffer (sample));

  fail_unless (meta && meta->buffer == input);
}
GST_END_TEST

#define HELD_DOWNSTREAM 9

static GstPadProbeReturn
ask_for_a_large_pool (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  if (GST_QUERY_TYPE (probe->data) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_pool (probe->data, NULL, 0, HELD_DOWNSTREAM, 0);
  return GST_PAD_PROBE_HANDLED;
}

/* A drawn frame comes from the transition's pool. A passthrough frame comes
 * from the input's pool. */
GST_START_TEST (pools_allow_for_the_frames_that_downstream_holds)
{
  g_autoptr (Player) player =
      player_new ("gltestsrc ! gldissolvetransition name=e amount=%s" TO_GL_SINK
                  "gltestsrc ! e.sink_1",
          __i__ ? "0.5" : "0");
  guint min_buffers = 0;

  player_probe (player, "sink", "sink", GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      ask_for_a_large_pool, NULL);
  player_play (player);
  /* Skip the frames that the inputs sent before the output was negotiated. */
  for (gint i = 0; i < 6; i++)
    gst_sample_unref (player_pull_sample (player));

  g_autoptr (GstSample) sample = player_pull_sample (player);
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  if (!__i__)
    buffer = gst_buffer_get_parent_buffer_meta (buffer)->buffer;
  g_autoptr (GstStructure) config = gst_buffer_pool_get_config (buffer->pool);
  gst_buffer_pool_config_get_params (config, NULL, NULL, &min_buffers, NULL);
  fail_unless (
      min_buffers >= HELD_DOWNSTREAM, "the pool has %u frames", min_buffers);
}
GST_END_TEST

GST_START_TEST (converting_filter_offers_a_pool_of_the_input_format)
{
  g_autoptr (Frame) input = frame_new_random (GST_VIDEO_FORMAT_NV12, 16, 16, 1);
  g_autoptr (Player) rig = player_new (
      "appsrc name=a format=time ! glupload ! gldissolve name=e" TO_GL_SINK);
  GstPad *pad = rig->element->sinkpads->data;
  g_autoptr (GstBufferPool) pool = NULL;
  GstCaps *pool_caps = NULL;
  guint size = 0, min_buffers = 0;

  player_probe (rig, "sink", "sink", GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      ask_for_a_large_pool, NULL);
  frame_free (rig_draw (rig, input));

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstQuery) query = gst_query_new_allocation (caps, TRUE);
  fail_unless (gst_pad_query (pad, query));
  gst_query_parse_nth_allocation_pool (
      query, 0, &pool, &size, &min_buffers, NULL);
  g_autoptr (GstStructure) config = gst_buffer_pool_get_config (pool);
  gst_buffer_pool_config_get_params (config, &pool_caps, NULL, NULL, NULL);

  fail_unless (gst_caps_is_equal (pool_caps, caps));
  assert_equals_int (size, input->info.size);
  assert_equals_int (min_buffers, HELD_DOWNSTREAM);
}
GST_END_TEST

typedef struct
{
  GThread *streaming_thread; /* atomic */
  gint n_from_streaming_thread, n_from_others; /* atomic */
} Reconfigures;

static GstPadProbeReturn
count_reconfigures (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Reconfigures *reconfigures = data;

  if (GST_IS_BUFFER (probe->data))
    g_atomic_pointer_set (&reconfigures->streaming_thread, g_thread_self ());
  else if (GST_EVENT_TYPE (probe->data) == GST_EVENT_RECONFIGURE)
    g_atomic_int_inc (g_atomic_pointer_get (&reconfigures->streaming_thread) ==
                g_thread_self ()
            ? &reconfigures->n_from_streaming_thread
            : &reconfigures->n_from_others);
  return GST_PAD_PROBE_OK;
}

/* glupload loses a frame if a reconfigure event arrives while it sets new
 * caps. */
GST_START_TEST (input_is_reconfigured_from_its_own_streaming_thread)
{
  Reconfigures reconfigures = { 0 };
  g_autoptr (Player) player =
      player_new ("gltestsrc ! gldissolvetransition name=e" TO_GL_SINK
                  "gltestsrc ! e.sink_1");

  player_probe (player, "sink", "sink", GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
      ask_for_a_large_pool, NULL);
  player_probe (player, "e", "sink_1",
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      count_reconfigures, &reconfigures);
  player_play (player);
  for (gint i = 0; i < 6; i++)
    gst_sample_unref (player_pull_sample (player));

  assert_equals_int (g_atomic_int_get (&reconfigures.n_from_others), 0);
  assert_equals_int (
      g_atomic_int_get (&reconfigures.n_from_streaming_thread), 1);
}
GST_END_TEST

GST_START_TEST (captions_are_not_repeated_with_a_repeated_frame)
{
  g_autoptr (Frame) slow = frame_new_opaque (8, 8, 1);
  g_autoptr (Frame) fast = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");

  fast->info.fps_n = 20;
  for (guint i = 0; i < 6; i++) {
    rig_push_next (rig, "a", &slow->info, buffer_with_metas (slow, i));
    rig_push_next (rig, "b", &fast->info, frame_to_buffer (fast));
  }
  for (guint i = 0; i < 6; i++) {
    g_autoptr (GstSample) sample = player_pull_sample (rig);
    assert_equals_int (gst_buffer_get_n_meta (gst_sample_get_buffer (sample),
                           GST_VIDEO_CAPTION_META_API_TYPE),
        i % 2 == 0);
  }
}
GST_END_TEST

static gint n_waits;

static void
count_wait (GstGLSyncMeta *meta, GstGLContext *context)
{
  g_atomic_int_inc (&n_waits);
}

static GstPadProbeReturn
watch_fence (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  gst_buffer_get_gl_sync_meta (probe->data)->wait_gl = count_wait;
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
require_fence (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  g_assert_cmpuint (
      gst_buffer_get_n_meta (probe->data, GST_GL_SYNC_META_API_TYPE), ==, 1);
  g_assert_nonnull (gst_buffer_get_gl_sync_meta (probe->data)->data);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (input_fences_are_waited_for_and_one_is_set)
{
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");

  for (const GList *pad = rig->element->sinkpads; pad; pad = pad->next)
    gst_pad_add_probe (
        pad->data, GST_PAD_PROBE_TYPE_BUFFER, watch_fence, NULL, NULL);
  frame_free (rig_draw (rig, input));
  assert_equals_int (n_waits, rig->element->numsinkpads);

  g_autoptr (Player) chain = player_new (
      "gltestsrc ! %s name=e amount=0.5 ! gleffects_identity" TO_SINK "%s",
      subject_name (SUBJECT), SUBJECT == TRANSITION ? "gltestsrc ! e." : "");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (chain->element, "src");
  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_BUFFER, require_fence, NULL, NULL);
  player_play (chain);
  frame_free (player_pull (chain));
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (
      tests, amount_zero_passes_the_input_with_no_draw_or_renegotiation);
  tcase_add_loop_test (tests, size_may_change_mid_stream, 0, 2);
  add_test_of_both (tests, bounded_upstream_pool_keeps_flowing);
  add_test_of_both (
      tests, padded_rows_do_not_reach_a_sink_that_cannot_read_them);
  add_test_of_both (tests, metas_come_through_at_any_amount);
  tcase_add_test (tests, metas_with_positions_are_dropped_from_a_scaled_input);
  tcase_add_test (tests, passthrough_frame_keeps_its_input_out_of_the_pool);
  tcase_add_loop_test (
      tests, pools_allow_for_the_frames_that_downstream_holds, 0, 2);
  tcase_add_test (tests, input_is_reconfigured_from_its_own_streaming_thread);
  tcase_add_test (tests, captions_are_not_repeated_with_a_repeated_frame);
  add_test_of_both (tests, input_fences_are_waited_for_and_one_is_set);
  if (!flavor_has_planes ())
    return;

  tcase_add_test (tests, converted_frame_has_no_metas_of_the_old_format);
  tcase_add_test (tests, frames_pass_undrawn_again_when_the_conversion_ends);
  tcase_add_test (tests, converting_filter_offers_a_pool_of_the_input_format);
}
