/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "recording.h"

#include <math.h>

#include <gst/audio/audio.h>
#include <gst/base/gstbasetransform.h>

#define AMPLITUDE 0.3
#define N_MARKS 8
#define FREQUENCY(mark) (2 + 0.13 * ((mark) % N_MARKS))

/* A resampler rings for this long on either side of a step. */
#define RINGING 0.006

gdouble
wave_at (gint mark, gdouble seconds)
{
  return AMPLITUDE * sin (2 * G_PI * FREQUENCY (mark) * seconds + mark);
}

gdouble
wave_change (gdouble seconds)
{
  return AMPLITUDE * 2 * G_PI * FREQUENCY (N_MARKS - 1) * seconds;
}

G_DECLARE_FINAL_TYPE (
    NumberedAudio, numbered_audio, TEST, NUMBERED_AUDIO, GstBaseTransform)

struct _NumberedAudio
{
  GstBaseTransform parent;
  gint mark;
};

G_DEFINE_TYPE (NumberedAudio, numbered_audio, GST_TYPE_BASE_TRANSFORM);

static GstAudioInfo
info_of (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstAudioInfo info;

  g_assert_true (gst_audio_info_from_caps (&info, caps));
  return info;
}

static GstFlowReturn
write_wave (GstBaseTransform *base, GstBuffer *buffer)
{
  const GstAudioInfo info = info_of (base->sinkpad);
  const gdouble start = (gdouble) GST_BUFFER_PTS (buffer) / GST_SECOND;
  GstMapInfo map;

  gst_buffer_map (buffer, &map, GST_MAP_WRITE);
  for (gsize i = 0; i < map.size / sizeof (gfloat); i++) {
    const gsize sample = i / info.channels;

    ((gfloat *) map.data)[i] = (gfloat) wave_at (
        TEST_NUMBERED_AUDIO (base)->mark, start + (gdouble) sample / info.rate);
  }
  gst_buffer_unmap (buffer, &map);
  GST_BUFFER_FLAG_UNSET (buffer, GST_BUFFER_FLAG_GAP);
  return GST_FLOW_OK;
}

static void
set_mark (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TEST_NUMBERED_AUDIO (object)->mark = g_value_get_int (value);
}

static void
numbered_audio_class_init (NumberedAudioClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) caps =
      gst_caps_from_string ("audio/x-raw,format=F32LE,layout=interleaved");

  G_OBJECT_CLASS (klass)->set_property = set_mark;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
      g_param_spec_int ("mark", NULL, NULL, 0, G_MAXINT, 0, G_PARAM_WRITABLE));
  gst_element_class_set_static_metadata (element_class, "Numbered audio",
      "Filter/Audio", "For tests", "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  GST_BASE_TRANSFORM_CLASS (klass)->transform_ip = write_wave;
}

static void
numbered_audio_init (NumberedAudio *self)
{
}

void
register_numbered_elements (void)
{
  register_numbered_source ();
  gst_element_register (
      NULL, "numberedaudio", GST_RANK_NONE, numbered_audio_get_type ());
}

void
write_clip_with_wave (const gchar *path, Container container, gint mark,
    gint n_frames, gint rate, gint channels)
{
  g_autofree gchar *audio = g_strdup_printf (
      "audiotestsrc num-buffers=%d samplesperbuffer=%d ! audio/x-raw,format=F32LE,rate=%d,channels=%d ! numberedaudio mark=%d ! audioconvert dithering=none ! audio/x-raw,format=S16LE ! queue ! m.",
      n_frames * 5, rate / 50, rate, channels, mark);
  g_autoptr (Player) writer = player_new (
      "numberedsrc mark=%d frames=%d ! videoconvert ! videoscale method=0 add-borders=false ! video/x-raw,format=RGB,width=16,height=100,pixel-aspect-ratio=1/1 ! %s name=m ! filesink buffer-mode=unbuffered location=%s %s",
      mark, n_frames,
      container == CONTAINER_MP4 ? "pngenc ! qtmux" : "matroskamux", path,
      rate > 0 ? audio : "");

  player_run_to_end (writer);
}

static GstSegment
segment_of (GstPad *pad)
{
  g_autoptr (GstEvent) event =
      gst_pad_get_sticky_event (pad, GST_EVENT_SEGMENT, 0);
  GstSegment segment;

  gst_event_copy_segment (event, &segment);
  return segment;
}

static GstPadProbeReturn
record_video (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Recording *self = data;

  if (!(probe->type & GST_PAD_PROBE_TYPE_BUFFER)) {
    if (GST_EVENT_TYPE (probe->data) == GST_EVENT_FLUSH_STOP)
      g_ptr_array_set_size (self->frames, 0);
    return GST_PAD_PROBE_OK;
  }

  const GstSegment segment = segment_of (pad);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  g_autoptr (GstSample) sample =
      gst_sample_new (probe->data, caps, &segment, NULL);

  g_ptr_array_add (self->frames, frame_from_sample (sample));
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
record_audio (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Recording *self = data;
  GstBuffer *buffer = probe->data;

  if (!(probe->type & GST_PAD_PROBE_TYPE_BUFFER)) {
    if (GST_EVENT_TYPE (probe->data) == GST_EVENT_FLUSH_STOP) {
      g_array_set_size (self->samples, 0);
      self->worst_gap = 0;
      self->next_running_time = 0;
    }
    return GST_PAD_PROBE_OK;
  }

  const GstSegment segment = segment_of (pad);
  const GstAudioInfo info = info_of (pad);
  const GstClockTime start = GST_BUFFER_PTS (buffer);
  GstClockTime ends[2];
  GstMapInfo map;

  for (gint i = 0; i < 2; i++)
    gst_segment_to_running_time_full (&segment, GST_FORMAT_TIME,
        start + i * GST_BUFFER_DURATION (buffer), &ends[i]);
  self->worst_gap = MAX (self->worst_gap,
      ABS (GST_CLOCK_DIFF (self->next_running_time, MIN (ends[0], ends[1]))));
  self->next_running_time = MAX (ends[0], ends[1]);
  self->rate = info.rate;
  self->channels = info.channels;

  gst_buffer_map (buffer, &map, GST_MAP_READ);
  for (gsize i = 0; i < map.size / info.bpf; i++) {
    const Sample sample = { (gdouble) start / GST_SECOND +
          (gdouble) i / info.rate,
      ((gfloat *) map.data)[i * info.channels] };

    g_array_append_val (self->samples, sample);
  }
  gst_buffer_unmap (buffer, &map);
  return GST_PAD_PROBE_OK;
}

Recording *
recording_new (Player *player)
{
  const GstPadProbeType types =
      GST_PAD_PROBE_TYPE_BUFFER | GST_PAD_PROBE_TYPE_EVENT_FLUSH;
  Recording *self = g_new0 (Recording, 1);

  self->player = player;
  self->frames = g_ptr_array_new_with_free_func (frame_free);
  self->samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  player_probe (player, "video", "sink", types, record_video, self);
  player_probe (player, "audio", "sink", types, record_audio, self);
  return self;
}

void
recording_free (Recording *recording)
{
  player_free (recording->player);
  g_ptr_array_unref (recording->frames);
  g_array_unref (recording->samples);
  g_free (recording);
}

/* Returns B, and gives the amount. A is the clip before B. */
static const ModelClip *
find_incoming (
    const ModelClip *clips, gsize n_clips, gdouble time, gdouble *amount)
{
  const ModelClip *b = clips;

  while (b + 1 < clips + n_clips && b[1].start <= time + 1e-6)
    b++;
  *amount = b->overlap > 0 ? CLAMP ((time - b->start) / b->overlap, 0, 1) : 1;
  return b;
}

static gdouble
clip_sample (const ModelClip *clip, gdouble time)
{
  const gdouble own = time - clip->start + clip->first;

  return own < clip->length ? clip->volume * wave_at (clip->mark, own) : 0;
}

static gdouble
expected_sample (const ModelClip *clips, gsize n_clips, gdouble time)
{
  gdouble amount = 0;
  const ModelClip *b = find_incoming (clips, n_clips, time, &amount);

  return sin (G_PI_2 * amount) * clip_sample (b, time) +
      (amount < 1 ? cos (G_PI_2 * amount) * clip_sample (b - 1, time) : 0);
}

static gint
frame_number (const ModelClip *clip, gdouble time)
{
  return (
      gint) (MIN (time - clip->start + clip->first, clip->length - 0.1) * 10 +
      0.3);
}

static gboolean
is_near_a_step (const ModelClip *clips, gsize n_clips, gdouble time)
{
  for (gsize i = 0; i < n_clips; i++)
    if (fabs (time - clips[i].start) < RINGING ||
        fabs (time - clips[i].start + clips[i].first - clips[i].length) <
            RINGING)
      return TRUE;
  return FALSE;
}

void
assert_plays (const Recording *recording, const ModelClip *clips, gsize n_clips,
    gdouble from, gdouble to, gint n_loops)
{
  const gdouble n_frames = ceil (to * 10 - 1e-6) - floor (from * 10 + 1e-6);

  g_assert_cmpfloat (recording->frames->len, ==, n_loops * n_frames);
  for (guint i = 0; i < recording->frames->len; i++) {
    const Frame *frame = recording->frames->pdata[i];
    const gdouble time =
        floor ((gdouble) frame->time / GST_SECOND * 10 + 1e-6) / 10;
    gdouble amount = 0;
    const ModelClip *b = find_incoming (clips, n_clips, time, &amount);
    const ModelClip *a = amount < 1 ? b - 1 : b;
    g_autofree gchar *mismatch = wipe_mismatch (frame,
        a == b ? (Wipe){ b->mark, frame_number (b, time), -1, 0, 0 }
               : (Wipe){ a->mark, frame_number (a, time), b->mark,
                     frame_number (b, time), amount });

    g_assert_cmpstr (mismatch, ==, NULL);
  }

  g_assert_cmpfloat_with_epsilon (recording->samples->len,
      n_loops * (to - from) * recording->rate, n_loops + 0.5);
  g_assert_cmpint (recording->worst_gap, <=, GST_SECOND / recording->rate);
  for (guint i = 0; i < recording->samples->len; i++) {
    const Sample *sample = &g_array_index (recording->samples, Sample, i);
    const gdouble expected = expected_sample (clips, n_clips, sample->time);

    if (fabs (sample->value - expected) > wave_change (0.001) &&
        sample->time > from + RINGING && sample->time < to - RINGING &&
        !is_near_a_step (clips, n_clips, sample->time))
      g_error ("Sample %u, at %.4f s, is %.4f, not %.4f", i, sample->time,
          sample->value, expected);
  }
}
