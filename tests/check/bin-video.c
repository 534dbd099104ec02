/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The formats, memory, background and orientation of both bins' video. */

#include "suite.h"

#define WIDTH 48
#define HEIGHT 32
/* What GstVideoConverter may lose between 8-bit YUV and RGB, and back. */
#define COARSE_MATRIX 8
#define GL "video/x-raw(memory:GLMemory)"

/* What x264enc takes, in its order. */
#define ENCODER \
  "video/x-raw,format={Y444,Y42B,I420,YV12,NV12,GRAY8,Y444_10LE,I422_10LE,I420_10LE}"

/* The transition is a reel of one input, unless the settings say otherwise. */
static Player *
bin_new (Subject subject, const gchar *settings, const gchar *after)
{
  return player_new (
      "appsrc name=a format=time ! %s name=e %s ! %s ! appsink name=sink sync=false",
      subject == FILTER ? "dissolve" : "dissolvetransition dissolve-out=1",
      settings, after);
}

/* Both burn a frame away into the background. */
static Player *
burning_bin_new (Subject subject, const gchar *settings, const gchar *after)
{
  g_autofree gchar *all =
      g_strconcat (PLAIN_WIPE " target-amount=0.5 ", settings, NULL);

  return bin_new (subject, all, after);
}

static GstSample *
pass (Player *player, const Frame *input, GstBuffer *buffer)
{
  rig_push_next (
      player, "a", &input->info, buffer ? buffer : frame_to_buffer (input));
  return player_pull_sample (player);
}

static Frame *
draw (Player *player, const Frame *input)
{
  g_autoptr (GstSample) sample = pass (player, input, NULL);

  return frame_from_sample (sample);
}

/* The input's info goes through caps too, as reading them fills in defaults. */
static gboolean
has_caps_of (const Frame *output, const Frame *input)
{
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&input->info);
  GstVideoInfo pushed;

  return gst_video_info_from_caps (&pushed, caps) &&
      gst_video_info_is_equal (&output->info, &pushed);
}

static Frame *
frame_of_noise (GstVideoFormat format, gint width, gint height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (format);
  Frame *frame = frame_new (format, width, height);

  for (gsize i = 0; i < frame->info.size; i++)
    frame->data[i] = (guint8) g_rand_int (random);
  return frame;
}

static Frame *
convert (const Frame *frame, GstVideoFormat format)
{
  Frame *converted = frame_new (format, frame->info.width, frame->info.height);
  g_autoptr (GstBuffer) from = frame_to_buffer (frame),
                        to = frame_to_buffer (converted);
  GstVideoConverter *converter =
      gst_video_converter_new (&frame->info, &converted->info, NULL);
  GstVideoFrame in, out;

  gst_video_frame_map (&in, &frame->info, from, GST_MAP_READ);
  gst_video_frame_map (&out, &converted->info, to, GST_MAP_WRITE);
  gst_video_converter_frame (converter, &in, &out);
  gst_video_frame_unmap (&out);
  gst_video_frame_unmap (&in);
  gst_video_converter_free (converter);
  gst_buffer_extract (to, 0, converted->data, converted->info.size);
  return converted;
}

static const GstVideoFormat formats[] = { GST_VIDEO_FORMAT_I420,
  GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_YV12, GST_VIDEO_FORMAT_YUY2,
  GST_VIDEO_FORMAT_Y41B, GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_BGRx,
  GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_ARGB, GST_VIDEO_FORMAT_AYUV,
  GST_VIDEO_FORMAT_GRAY8, GST_VIDEO_FORMAT_I420_10LE,
  GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_Y444_12LE, GST_VIDEO_FORMAT_v210,
  GST_VIDEO_FORMAT_GBR, GST_VIDEO_FORMAT_I422_10LE, GST_VIDEO_FORMAT_Y210 };

GST_START_TEST (idle_frame_keeps_its_memory_and_is_not_uploaded)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (Player) player = bin_new (SUBJECT, "", "identity");
    g_autoptr (Frame) input = frame_of_noise (formats[i], WIDTH, HEIGHT + 1);
    GLSpy *spy = spy_on_gl ();

    /* The first frame warms the renderer up. */
    gst_sample_unref (pass (player, input, NULL));
    const GLSpy before = *spy;
    g_autoptr (GstBuffer) buffer = frame_to_buffer (input);
    g_autoptr (GstMemory) memory = gst_buffer_get_memory (buffer, 0);
    g_autoptr (GstSample) sample =
        pass (player, input, g_steal_pointer (&buffer));
    g_autoptr (Frame) output = frame_from_sample (sample);

    fail_unless (
        gst_buffer_peek_memory (gst_sample_get_buffer (sample), 0) == memory,
        "%s was copied", GST_VIDEO_INFO_NAME (&input->info));
    fail_unless (has_caps_of (output, input));
    assert_equals_int (spy->frame_uploads, before.frame_uploads);
    assert_equals_int (spy->passes, before.passes);
  }
}
GST_END_TEST

GST_START_TEST (burning_frame_keeps_its_format_and_its_colors)
{
  g_autoptr (Frame) solid = frame_new_solid (WIDTH, HEIGHT + 1, 0xffc08040);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (Player) player = burning_bin_new (SUBJECT, "", "identity");
    g_autoptr (Frame) input = convert (solid, formats[i]);
    g_autoptr (Frame) output = draw (player, input);
    g_autoptr (Frame) before = convert (input, GST_VIDEO_FORMAT_RGBA);
    g_autoptr (Frame) after = convert (output, GST_VIDEO_FORMAT_RGBA);
    const gboolean has_alpha = GST_VIDEO_INFO_HAS_ALPHA (&input->info);
    const gboolean is_drawn_in_rgb = !flavor_has_16_bits () ||
        formats[i] == GST_VIDEO_FORMAT_AYUV ||
        formats[i] == GST_VIDEO_FORMAT_Y444_12LE;

    fail_unless (has_caps_of (output, input), "%s changed",
        GST_VIDEO_INFO_NAME (&input->info));
    for (gint c = RED; c <= ALPHA; c++) {
      assert_near (frame_at (after, 9, 2)[c], frame_at (before, 9, 2)[c],
          is_drawn_in_rgb ? COARSE_MATRIX : 0);
      if (!has_alpha || c == ALPHA)
        assert_near (frame_at (after, 9, HEIGHT)[c],
            c == ALPHA && !has_alpha ? 255 : 0, 3);
    }
  }
}
GST_END_TEST

static const struct
{
  const gchar *after;
  GstVideoFormat input, output;
} choices[] = {
  { ENCODER, GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_I420 },
  { ENCODER, GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_NV12 },
  { ENCODER, GST_VIDEO_FORMAT_Y444, GST_VIDEO_FORMAT_Y444 },
  { ENCODER, GST_VIDEO_FORMAT_RGB, GST_VIDEO_FORMAT_I420 },
  { ENCODER, GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_I420 },
  { ENCODER, GST_VIDEO_FORMAT_YUY2, GST_VIDEO_FORMAT_I420 },
  { ENCODER, GST_VIDEO_FORMAT_P010_10LE, GST_VIDEO_FORMAT_I420_10LE },
  { ENCODER, GST_VIDEO_FORMAT_v210, GST_VIDEO_FORMAT_I422_10LE },
  { "video/x-raw,format={RGB16,BGRA,BGRx}", GST_VIDEO_FORMAT_I420,
      GST_VIDEO_FORMAT_BGRx },
};

GST_START_TEST (output_is_the_nearest_format_that_downstream_takes)
{
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++) {
    g_autoptr (Player) player = burning_bin_new (SUBJECT, "", choices[i].after);
    g_autoptr (Frame) input = frame_new (choices[i].input, WIDTH, HEIGHT);
    g_autoptr (Frame) output = draw (player, input);

    assert_equals_string (GST_VIDEO_INFO_NAME (&output->info),
        gst_video_format_to_string (choices[i].output));
  }
}
GST_END_TEST

GST_START_TEST (odd_size_is_not_converted_to_420)
{
  g_autoptr (Player) player = bin_new (SUBJECT, "", ENCODER);
  g_autoptr (Frame) input =
      frame_new (GST_VIDEO_FORMAT_RGB, WIDTH + 1, HEIGHT + 1);
  g_autoptr (Frame) output = draw (player, input);

  /* The transition can scale. */
  assert_equals_string (
      GST_VIDEO_INFO_NAME (&output->info), SUBJECT == FILTER ? "Y444" : "I420");
  assert_equals_int (output->info.width, WIDTH + (SUBJECT == FILTER));
  assert_equals_int (output->info.height, HEIGHT + (SUBJECT == FILTER));
}
GST_END_TEST

static const struct
{
  GstVideoFormat format;
  gint width, height;
  gboolean is_interlaced;
} awkward[] = {
  { GST_VIDEO_FORMAT_I420_10LE, 64, 46, TRUE },
  { GST_VIDEO_FORMAT_I422_10LE, 49, 32, FALSE },
  { GST_VIDEO_FORMAT_Y210, 49, 32, FALSE },
  { GST_VIDEO_FORMAT_YUY2, 49, 32, FALSE },
  /* GL 2 cannot draw it, and GstVideoConverter reads its alpha as 75%. */
  { GST_VIDEO_FORMAT_BGR10A2_LE, 48, 32, FALSE },
};

/* Its planes grow, and every chroma sample is gray. */
static void
interlace (Frame *frame)
{
  const gsize size = frame->info.size;

  gst_video_info_set_interlaced_format (&frame->info,
      GST_VIDEO_INFO_FORMAT (&frame->info),
      GST_VIDEO_INTERLACE_MODE_INTERLEAVED, frame->info.width,
      frame->info.height);
  frame->info.fps_n = 10;
  frame->data = g_realloc (frame->data, MAX (size, frame->info.size));
  for (gsize i = frame->info.offset[1]; i < frame->info.size; i += 2)
    GST_WRITE_UINT16_LE (frame->data + i, 512);
}

GST_START_TEST (awkward_size_or_format_is_drawn_as_it_is)
{
  for (gsize i = 0; i < G_N_ELEMENTS (awkward) - !flavor_has_planes (); i++) {
    g_autoptr (Player) player = burning_bin_new (FILTER, "", "identity");
    g_autoptr (Frame) bars =
        frame_new_solid (awkward[i].width, awkward[i].height, 0xffe0e0e0);

    FOR_EACH_PIXEL (bars, x, y)
      memset (frame_at (bars, x, y), x < 20 ? 0xe0 : 0x40, ALPHA);

    g_autoptr (Frame) input = convert (bars, awkward[i].format);
    if (awkward[i].is_interlaced)
      interlace (input);
    g_autoptr (Frame) output = draw (player, input);
    output->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
    g_autoptr (Frame) rgba = convert (output, GST_VIDEO_FORMAT_RGBA);

    for (gint x = 0; x < 40; x++)
      fail_unless (abs (frame_at (rgba, x, 12)[GREEN] -
                       frame_at (bars, x, 12)[GREEN]) <= COARSE_MATRIX,
          "%s is wrong", GST_VIDEO_INFO_NAME (&input->info));
  }
}
GST_END_TEST

GST_START_TEST (hdr_tags_survive)
{
  const gchar *fields =
      "format=I420_10LE,width=48,height=32,framerate=10/1,colorimetry=bt2100-pq,content-light-level=(string)\"1000:400\"";
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 ! video/x-raw,%s ! %s target-amount=0.5 ! " ENCODER
      " ! appsink name=sink",
      fields,
      SUBJECT == FILTER ? "dissolve" : "dissolvetransition dissolve-out=1");
  g_autofree gchar *text = g_strconcat ("video/x-raw,", fields, NULL);
  g_autoptr (GstCaps) expected = gst_caps_from_string (text);

  player_play (player);
  g_autoptr (GstSample) sample = player_pull_sample (player);
  fail_unless (gst_caps_is_subset (gst_sample_get_caps (sample), expected));
}
GST_END_TEST

static const struct
{
  const gchar *settings, *after;
  GstVideoFormat input;
  guint32 hole;
} holes[] = {
  { "", "video/x-raw,format=RGBA", GST_VIDEO_FORMAT_RGB, 0xff000000 },
  { "", "video/x-raw,format=RGBA", GST_VIDEO_FORMAT_RGBA, 0 },
  { "", "videoconvert ! video/x-raw,format=RGBA", GST_VIDEO_FORMAT_RGBA, 0 },
  { "", "video/x-raw,format=RGB", GST_VIDEO_FORMAT_RGBA, 0xff000000 },
  { "", "videoconvert ! video/x-raw,format=RGB", GST_VIDEO_FORMAT_RGBA,
      0xff000000 },
  { "background-color=0", "identity", GST_VIDEO_FORMAT_RGB, 0 },
  { "background-color=0xff0000ff", "identity", GST_VIDEO_FORMAT_RGBA,
      0xff0000ff },
};

GST_START_TEST (holes_are_black_unless_alpha_comes_in_and_goes_out)
{
  g_autoptr (Frame) white = frame_new_solid (WIDTH, HEIGHT, 0xffffffff);

  for (gsize i = 0; i < G_N_ELEMENTS (holes); i++) {
    g_autoptr (Player) player =
        burning_bin_new (SUBJECT, holes[i].settings, holes[i].after);
    g_autoptr (Frame) input = convert (white, holes[i].input);
    g_autoptr (Frame) output = draw (player, input);
    g_autoptr (Frame) rgba = convert (output, GST_VIDEO_FORMAT_RGBA);

    /* A transparent pixel next to the edge keeps its color. */
    const guint32 hole = frame_argb (rgba, 9, HEIGHT / 2);
    assert_equals_int_hex (hole >> 24 ? hole : 0, holes[i].hole);
    assert_pixel (rgba, 9, 2, 0xffffffff);
  }
}
GST_END_TEST

GST_START_TEST (source_with_a_choice_adds_no_alpha)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 ! %s target-amount=1 ! video/x-raw,format=RGBA ! appsink name=sink",
      SUBJECT == FILTER ? "dissolve" : "dissolvetransition dissolve-out=1");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_pixel (FRAME (frames, 0), 9, 9, 0xff000000);
}
GST_END_TEST

GST_START_TEST (background_may_change_while_it_plays)
{
  for (gint is_yuv = 0; is_yuv < 2; is_yuv++) {
    g_autoptr (Player) player =
        burning_bin_new (SUBJECT, "", "videoconvert ! video/x-raw,format=RGBA");
    g_autoptr (Frame) input = frame_new (
        is_yuv ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_RGB, WIDTH, HEIGHT);

    frame_free (draw (player, input));
    for (gint i = 0; i < 4; i++) {
      player_set (player, "background-color=%s", i % 2 ? "0xff000000" : "0");
      /* The transition changes its format a frame later. */
      frame_free (draw (player, input));
      if (SUBJECT == TRANSITION && i == 0 && is_yuv && flavor_has_planes ())
        player_expect (player, GST_MESSAGE_WARNING, "cannot hold its alpha");
      g_autoptr (Frame) output = draw (player, input);
      assert_equals_int (
          frame_at (output, 9, HEIGHT - 1)[ALPHA], i % 2 ? 255 : 0);
    }
  }
}
GST_END_TEST

static GstPadProbeReturn
refuse_orientation (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  GstTagList *tags = NULL;

  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_TAG)
    gst_event_parse_tag (probe->data, &tags);
  fail_if (
      tags && gst_tag_list_get_tag_size (tags, GST_TAG_IMAGE_ORIENTATION) > 0);
  return GST_PAD_PROBE_OK;
}

/* Downstream takes only the upright size. */
GST_START_TEST (phone_video_comes_out_upright_with_no_tag)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);

  for (gint is_gl = 0; is_gl < 2; is_gl++) {
    g_autoptr (Player) player =
        bin_new (SUBJECT, "", "video/x-raw,width=32,height=48");

    rig_tag (player, "a", "rotate-90");
    player_probe (player, "sink", "sink", GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        refuse_orientation, NULL);
    g_autoptr (GstSample) sample =
        pass (player, input, is_gl ? upload_frame (input) : NULL);
    g_autoptr (Frame) output = frame_from_sample (sample);

    FOR_EACH_PIXEL (output, x, y)
      assert_pixel (output, x, y, frame_argb (input, y, HEIGHT - 1 - x));
  }
}
GST_END_TEST

/* The renderer rotates GL memory, and the CPU rotates system memory. */
GST_START_TEST (cpu_rotates_as_the_renderer_does)
{
  static const gchar *const tags[] = { "rotate-90", "rotate-180", "rotate-270",
    "flip-rotate-0", "flip-rotate-90", "flip-rotate-180", "flip-rotate-270" };
  g_autoptr (Frame) noise = frame_new_opaque (130, 70, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++) {
    g_autoptr (GPtrArray) outputs = g_ptr_array_new_with_free_func (frame_free);
    const gboolean is_yuv = i % 2 && flavor_has_planes ();
    g_autoptr (Frame) input =
        convert (noise, is_yuv ? GST_VIDEO_FORMAT_NV12 : GST_VIDEO_FORMAT_RGBA);

    for (gint is_gl = 0; is_gl < 2; is_gl++) {
      g_autoptr (Player) player = bin_new (SUBJECT, "", "video/x-raw");

      rig_tag (player, "a", tags[i]);
      g_autoptr (GstSample) sample =
          pass (player, input, is_gl ? upload_frame (input) : NULL);
      g_ptr_array_add (outputs, frame_from_sample (sample));
    }
    fail_unless (
        frame_max_difference (FRAME (outputs, 0), FRAME (outputs, 1)) <= is_yuv,
        "%s", tags[i]);
  }
}
GST_END_TEST

static gboolean
is_gl (GstSample *sample)
{
  return gst_caps_features_contains (
             gst_caps_get_features (gst_sample_get_caps (sample), 0),
             GST_CAPS_FEATURE_MEMORY_GL_MEMORY) &&
      gst_is_gl_memory (
          gst_buffer_peek_memory (gst_sample_get_buffer (sample), 0));
}

GST_START_TEST (gl_memory_stays_on_the_gpu)
{
  g_autoptr (Player) player = bin_new (SUBJECT, "", "identity");
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  GstBuffer *buffer = upload_frame (input);
  g_autoptr (GstMemory) memory = gst_buffer_get_memory (buffer, 0);
  g_autoptr (GstSample) idle = pass (player, input, buffer);

  fail_unless (is_gl (idle));
  fail_unless (
      gst_buffer_peek_memory (gst_sample_get_buffer (idle), 0) == memory);

  player_animate (player, 0.5, 0);
  g_autoptr (GstSample) burning = pass (player, input, upload_frame (input));
  fail_unless (is_gl (burning));
  fail_unless (GST_MEMORY_FLAG_IS_SET (
      gst_buffer_peek_memory (gst_sample_get_buffer (burning), 0),
      GST_GL_BASE_MEMORY_TRANSFER_NEED_DOWNLOAD));
}
GST_END_TEST

GST_START_TEST (system_memory_reaches_a_gl_element)
{
  g_autoptr (Frame) solid = frame_new_solid (WIDTH, HEIGHT, 0xffc08040);

  for (gint is_yuv = 0; is_yuv < 2; is_yuv++) {
    g_autoptr (Player) player = bin_new (SUBJECT, "",
        GL ",format=RGBA ! gleffects_identity ! gldownload ! video/x-raw");
    g_autoptr (Frame) input =
        convert (solid, is_yuv ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_RGB);
    g_autoptr (Frame) output = draw (player, input);

    fail_unless (frame_max_difference (output, solid) <=
        (flavor_has_planes () ? 3 : COARSE_MATRIX));
  }
}
GST_END_TEST

/* With a GPU, the source changes over to a GL pool on the way. */
GST_START_TEST (long_burn_draws_each_frame_from_either_kind_of_pool)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=60 pattern=blink ! video/x-raw,format=RGBA,width=48,height=32 ! %s ! "
      "%s " PLAIN_WIPE " target-amount=0.5 ! appsink name=sink sync=false",
      __i__ / N_ELEMENTS ? "glupload ! gldownload ! video/x-raw" : "identity",
      __i__ % N_ELEMENTS == FILTER ? "dissolve"
                                   : "dissolvetransition dissolve-out=1");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 60);
  for (guint i = 0; i < frames->len; i++)
    assert_pixel (FRAME (frames, i), 9, 2, i % 2 ? 0xffffffff : 0xff000000);
}
GST_END_TEST

GST_START_TEST (texture_that_the_renderer_cannot_read_is_imported)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 pattern=red ! video/x-raw,format=BGRx,width=48,height=32 ! glupload ! " GL
      " ! "
      "%s " PLAIN_WIPE
      " target-amount=0.5 ! video/x-raw,format=RGBA ! appsink name=sink",
      SUBJECT == FILTER ? "dissolve" : "dissolvetransition dissolve-out=1");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_pixel (FRAME (frames, 0), 9, 2, 0xffff0000);
  assert_pixel (FRAME (frames, 0), 9, HEIGHT - 1, 0xff000000);
}
GST_END_TEST

GST_START_TEST (padded_rows_are_read_and_not_passed_on)
{
  g_autoptr (Frame) wide = frame_new_opaque (WIDTH + 16, HEIGHT, 1);
  g_autoptr (Frame) input = frame_new (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT);

  for (gint burns = 0; burns < 2; burns++) {
    g_autoptr (Player) player =
        (burns ? burning_bin_new : bin_new) (SUBJECT, "", "identity");
    GstBuffer *buffer = frame_to_buffer (wide);

    gst_buffer_add_video_meta_full (buffer, 0, GST_VIDEO_FORMAT_RGBA, WIDTH,
        HEIGHT, 1, wide->info.offset, wide->info.stride);
    g_autoptr (GstSample) sample = pass (player, input, buffer);
    g_autoptr (Frame) output = frame_from_sample (sample);

    assert_equals_int (
        gst_buffer_get_size (gst_sample_get_buffer (sample)), input->info.size);
    for (gint x = 0; x < WIDTH; x++)
      assert_pixel (output, x, 5, frame_argb (wide, x, 5));
  }
}
GST_END_TEST

GST_START_TEST (filter_follows_a_change_of_format_size_and_memory)
{
  g_autoptr (Player) player = burning_bin_new (FILTER, "", "identity");

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Frame) input =
        frame_new (i % 2 ? GST_VIDEO_FORMAT_RGBA : GST_VIDEO_FORMAT_YV12,
            WIDTH + 2 * i, HEIGHT);
    g_autoptr (GstSample) sample =
        pass (player, input, i == 1 ? upload_frame (input) : NULL);
    g_autoptr (Frame) output = frame_from_sample (sample);

    fail_unless (has_caps_of (output, input));
    assert_equals_int (is_gl (sample), i == 1);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, idle_frame_keeps_its_memory_and_is_not_uploaded);
  add_test_of_both (tests, burning_frame_keeps_its_format_and_its_colors);
  add_test_of_both (tests, output_is_the_nearest_format_that_downstream_takes);
  add_test_of_both (tests, odd_size_is_not_converted_to_420);
  tcase_add_test (tests, awkward_size_or_format_is_drawn_as_it_is);
  add_test_of_both (tests, hdr_tags_survive);
  add_test_of_both (tests, holes_are_black_unless_alpha_comes_in_and_goes_out);
  add_test_of_both (tests, source_with_a_choice_adds_no_alpha);
  add_test_of_both (tests, background_may_change_while_it_plays);
  add_test_of_both (tests, phone_video_comes_out_upright_with_no_tag);
  add_test_of_both (tests, cpu_rotates_as_the_renderer_does);
  add_test_of_both (tests, gl_memory_stays_on_the_gpu);
  add_test_of_both (tests, system_memory_reaches_a_gl_element);
  tcase_add_loop_test (tests,
      long_burn_draws_each_frame_from_either_kind_of_pool, 0, 2 * N_ELEMENTS);
  add_test_of_both (tests, texture_that_the_renderer_cannot_read_is_imported);
  add_test_of_both (tests, padded_rows_are_read_and_not_passed_on);
  tcase_add_test (tests, filter_follows_a_change_of_format_size_and_memory);
}
