/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "numbered.h"

#include <math.h>

#include <gst/base/gstpushsrc.h>

enum
{
  MARK = 1,
  FRAMES,
  FPS_N,
  FPS_D,
  STATED,
  FIRST,
  KEY_FRAMES,
  REFUSES,
  SEEKABLE,
  SEGMENTS,
  MISSING,
  GAPS,
  EDIT,
  N_SETTINGS
};

static const struct
{
  const gchar *name;
  gint64 initial;
} settings[N_SETTINGS] = {
  [MARK] = { "mark", 0 },
  [FRAMES] = { "frames", 20 },
  [FPS_N] = { "fps-n", 10 },
  [FPS_D] = { "fps-d", 1 },
  [STATED] = { "stated", 0 },
  [FIRST] = { "first", 0 },
  [KEY_FRAMES] = { "key-frames", 1 },
  [REFUSES] = { "refuses", 0 },
  [SEEKABLE] = { "seekable", 1 },
  [SEGMENTS] = { "segments", 1 },
  [MISSING] = { "missing", 0 },
  [GAPS] = { "gaps", 0 },
  [EDIT] = { "edit", 0 },
};

G_DECLARE_FINAL_TYPE (NumberedSrc, numbered_src, TEST, NUMBERED_SRC, GstPushSrc)

struct _NumberedSrc
{
  GstPushSrc parent;
  gint64 values[N_SETTINGS];
  gint64 next;
  gboolean is_in_first_edit;
};

G_DEFINE_TYPE (NumberedSrc, numbered_src, GST_TYPE_PUSH_SRC);

static guint32
color_of (gint64 mark, gint64 number)
{
  return 0xff000000U | (guint32) (number % 256) << 16 |
      (guint32) (mark % 256) << 8;
}

static GstClockTime
time_of (const NumberedSrc *self, gint64 frame)
{
  if (self->values[FPS_N] == 0)
    return frame;
  return self->values[FIRST] +
      gst_util_uint64_scale (
          frame, self->values[FPS_D] * GST_SECOND, self->values[FPS_N]);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TEST_NUMBERED_SRC (object)->values[id] = g_value_get_int64 (value);
}

static GstCaps *
get_caps (GstBaseSrc *base, GstCaps *filter)
{
  const gint64 *values = TEST_NUMBERED_SRC (base)->values;

  return gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, "RGBA",
      "width", G_TYPE_INT, 2, "height", G_TYPE_INT, NUMBERED_HEIGHT,
      "framerate", GST_TYPE_FRACTION, (gint) values[FPS_N],
      (gint) values[FPS_D], NULL);
}

static gboolean
is_seekable (GstBaseSrc *base)
{
  return TEST_NUMBERED_SRC (base)->values[SEEKABLE] != 0;
}

static gboolean
handle_event (GstBaseSrc *base, GstEvent *event)
{
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;
  gdouble rate = 1;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    gst_event_parse_seek (event, &rate, NULL, &flags, NULL, NULL, NULL, NULL);
  if (rate < 0 && !TEST_NUMBERED_SRC (base)->values[SEGMENTS])
    return FALSE;
  if ((flags & GST_SEEK_FLAG_SEGMENT) &&
      !TEST_NUMBERED_SRC (base)->values[SEGMENTS]) {
    gst_pad_push_event (base->srcpad, gst_event_new_flush_start ());
    return FALSE;
  }
  return !(GST_EVENT_TYPE (event) == GST_EVENT_SEEK &&
             TEST_NUMBERED_SRC (base)->values[REFUSES]) &&
      GST_BASE_SRC_CLASS (numbered_src_parent_class)->event (base, event);
}

static gboolean
do_seek (GstBaseSrc *base, GstSegment *segment)
{
  NumberedSrc *self = TEST_NUMBERED_SRC (base);
  const gint64 n_frames = self->values[FRAMES];

  self->is_in_first_edit = FALSE;
  if (segment->rate > 0) {
    for (self->next = 0; self->next < n_frames &&
         time_of (self, self->next + 1) <= segment->start;)
      self->next += self->values[KEY_FRAMES];
  } else {
    for (self->next = n_frames - 1;
         self->next >= 0 && time_of (self, self->next) >= segment->stop;)
      self->next--;
  }
  return TRUE;
}

static gboolean
handle_query (GstBaseSrc *base, GstQuery *query)
{
  NumberedSrc *self = TEST_NUMBERED_SRC (base);
  const gint64 length =
      (gint64) time_of (self, self->values[FRAMES]) - self->values[FIRST];

  if (GST_QUERY_TYPE (query) != GST_QUERY_DURATION)
    return GST_BASE_SRC_CLASS (numbered_src_parent_class)->query (base, query);
  gst_query_set_duration (query, GST_FORMAT_TIME,
      self->values[STATED] ? self->values[STATED] : length);
  return TRUE;
}

static gboolean
is_missing (const NumberedSrc *self, gint64 frame)
{
  return frame >= 0 && frame < 63 && (self->values[MISSING] >> frame & 1);
}

/* Sends what a demuxer would send before the frame. */
static GstPadProbeReturn
add_events (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  NumberedSrc *self = data;
  const GstSegment *whole = &GST_BASE_SRC (self)->segment;
  const GstClockTime cut = time_of (self, self->values[EDIT]);
  const gboolean is_in_first_edit = GST_BUFFER_PTS (probe->data) < cut;
  GstSegment segment = *whole;
  gint64 end = self->next + 1;

  while (is_missing (self, end))
    end++;
  if (self->values[GAPS] && whole->rate > 0 && end > self->next + 1)
    gst_pad_push_event (pad,
        gst_event_new_gap (time_of (self, self->next + 1),
            time_of (self, end) - time_of (self, self->next + 1)));

  if (self->values[EDIT] == 0 || whole->rate < 0 ||
      is_in_first_edit == self->is_in_first_edit)
    return GST_PAD_PROBE_OK;
  self->is_in_first_edit = is_in_first_edit;
  if (is_in_first_edit)
    segment.stop = MIN (segment.stop, cut);
  gst_pad_push_event (pad, gst_event_new_segment (&segment));
  return GST_PAD_PROBE_OK;
}

static GstFlowReturn
fill (GstPushSrc *source, GstBuffer *buffer)
{
  NumberedSrc *self = TEST_NUMBERED_SRC (source);
  const GstSegment *segment = &GST_BASE_SRC (source)->segment;
  GstClockTime start, stop;

  while (is_missing (self, self->next))
    self->next += segment->rate > 0 ? 1 : -1;

  /* Like a decoder, clip the frame's time to the segment. */
  if (self->next < 0 || self->next >= self->values[FRAMES] ||
      !gst_segment_clip (segment, GST_FORMAT_TIME, time_of (self, self->next),
          time_of (self, self->next + 1), &start, &stop))
    return GST_FLOW_EOS;

  g_autoptr (Frame) frame = frame_new_solid (
      2, NUMBERED_HEIGHT, color_of (self->values[MARK], self->next));
  gst_buffer_fill (buffer, 0, frame->data, frame->info.size);
  GST_BUFFER_PTS (buffer) = start;
  GST_BUFFER_DURATION (buffer) = stop - start;
  self->next += segment->rate > 0 ? 1 : -1;
  return GST_FLOW_OK;
}

static void
numbered_src_class_init (NumberedSrcClass *klass)
{
  GstBaseSrcClass *base_class = GST_BASE_SRC_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_caps_new_empty_simple ("video/x-raw");

  G_OBJECT_CLASS (klass)->set_property = set_property;
  for (guint id = MARK; id < N_SETTINGS; id++)
    g_object_class_install_property (G_OBJECT_CLASS (klass), id,
        g_param_spec_int64 (settings[id].name, NULL, NULL, -1, G_MAXINT64,
            settings[id].initial, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT));
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass),
      "Numbered frames", "Source/Video", "For tests",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (GST_ELEMENT_CLASS (klass),
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));

  base_class->get_caps = get_caps;
  base_class->is_seekable = is_seekable;
  base_class->do_seek = do_seek;
  base_class->event = handle_event;
  base_class->query = handle_query;
  GST_PUSH_SRC_CLASS (klass)->fill = fill;
}

static void
numbered_src_init (NumberedSrc *self)
{
  gst_base_src_set_format (GST_BASE_SRC (self), GST_FORMAT_TIME);
  gst_base_src_set_automatic_eos (GST_BASE_SRC (self), FALSE);
  gst_base_src_set_blocksize (GST_BASE_SRC (self), 2 * NUMBERED_HEIGHT * 4);
  gst_pad_add_probe (GST_BASE_SRC_PAD (self), GST_PAD_PROBE_TYPE_BUFFER,
      add_events, self, NULL);
}

void
register_numbered_source (void)
{
  gst_element_register (
      NULL, "numberedsrc", GST_RANK_NONE, numbered_src_get_type ());
}

gchar *
write_numbered_file (
    Container container, gint mark, const gchar *source, gint audio_tenths)
{
  const gboolean is_mp4 = container == CONTAINER_MP4;
  g_autoptr (Player) writer = player_new (
      "numberedsrc mark=%d %s ! videoconvert ! videoscale method=0 add-borders=false ! video/x-raw,format=RGB,width=16,height=100,pixel-aspect-ratio=1/1 ! %s name=m ! filesink buffer-mode=unbuffered location=clip%d"
      " audiotestsrc num-buffers=%d samplesperbuffer=800 ! audio/x-raw,format=S16LE,rate=8000 ! queue ! m.",
      mark, source, is_mp4 ? "pngenc ! qtmux" : "matroskamux", mark,
      audio_tenths);

  player_run_to_end (writer);
  return g_strdup_printf (
      " filesrc location=clip%d ! %s name=d%d d%d.video_0 ! queue ! decodebin ! videoconvert ! video/x-raw,format=RGBA ! glupload ! e.sink_%d ",
      mark, is_mp4 ? "qtdemux" : "matroskademux", mark, mark, mark);
}

gchar *
wipe_mismatch (const Frame *frame, Wipe wipe)
{
  gint a_rows = 0, b_rows = 0;

  if (!frame)
    return g_strdup ("the output has ended");

  for (gint y = 0; y < NUMBERED_HEIGHT; y++) {
    const guint32 color = frame_argb (frame, 0, y);

    a_rows += b_rows == 0 && color == color_of (wipe.a_mark, wipe.a_number);
    b_rows += a_rows <= y && color == color_of (wipe.b_mark, wipe.b_number);
  }
  /* The tolerance is over half a row: the edge lies between two rows, and the
   * gradient map is not an exact ramp. */
  if (a_rows + b_rows == NUMBERED_HEIGHT &&
      fabs (b_rows - wipe.amount * NUMBERED_HEIGHT) <= 0.7)
    return NULL;

  const guint8 *top = frame_at (frame, 0, 0),
               *bottom = frame_at (frame, 0, NUMBERED_HEIGHT - 1);
  return g_strdup_printf (
      "at %.4f s, %d:%d is over %d rows of %d:%d, not %d:%d over %.1f of %d:%d",
      (gdouble) frame->time / GST_SECOND, top[GREEN], top[RED], b_rows,
      bottom[GREEN], bottom[RED], wipe.a_mark, wipe.a_number,
      wipe.amount * NUMBERED_HEIGHT, wipe.b_mark, wipe.b_number);
}
