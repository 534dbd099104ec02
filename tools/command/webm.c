/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "webm.h"

#include "big-endian.h"
#include "ebml.h"

/* From RFC 8794 and RFC 9559. */
enum
{
  ID_EBML = 0x1a45dfa3,
  ID_DOC_TYPE = 0x4282,
  ID_DOC_TYPE_VERSION = 0x4287,
  ID_DOC_TYPE_READ_VERSION = 0x4285,
  ID_SEGMENT = 0x18538067,
  ID_SEEK_HEAD = 0x114d9b74,
  ID_SEEK = 0x4dbb,
  ID_SEEK_ID = 0x53ab,
  ID_SEEK_POSITION = 0x53ac,
  ID_INFO = 0x1549a966,
  ID_TIMESTAMP_SCALE = 0x2ad7b1,
  ID_DURATION = 0x4489,
  ID_MUXING_APP = 0x4d80,
  ID_WRITING_APP = 0x5741,
  ID_TRACKS = 0x1654ae6b,
  ID_TRACK_ENTRY = 0xae,
  ID_TRACK_NUMBER = 0xd7,
  ID_TRACK_UID = 0x73c5,
  ID_TRACK_TYPE = 0x83,
  ID_LANGUAGE = 0x22b59c,
  ID_DEFAULT_DURATION = 0x23e383,
  ID_MAX_BLOCK_ADDITION_ID = 0x55ee,
  ID_CODEC_ID = 0x86,
  ID_CODEC_PRIVATE = 0x63a2,
  ID_CODEC_DELAY = 0x56aa,
  ID_SEEK_PRE_ROLL = 0x56bb,
  ID_VIDEO = 0xe0,
  ID_PIXEL_WIDTH = 0xb0,
  ID_PIXEL_HEIGHT = 0xba,
  ID_DISPLAY_WIDTH = 0x54b0,
  ID_DISPLAY_HEIGHT = 0x54ba,
  ID_ALPHA_MODE = 0x53c0,
  ID_COLOUR = 0x55b0,
  ID_MATRIX_COEFFICIENTS = 0x55b1,
  ID_RANGE = 0x55b9,
  ID_TRANSFER_CHARACTERISTICS = 0x55ba,
  ID_PRIMARIES = 0x55bb,
  ID_AUDIO = 0xe1,
  ID_SAMPLING_FREQUENCY = 0xb5,
  ID_CHANNELS = 0x9f,
  ID_CLUSTER = 0x1f43b675,
  ID_TIMESTAMP = 0xe7,
  ID_SIMPLE_BLOCK = 0xa3,
  ID_BLOCK_GROUP = 0xa0,
  ID_BLOCK = 0xa1,
  ID_BLOCK_ADDITIONS = 0x75a1,
  ID_BLOCK_MORE = 0xa6,
  ID_BLOCK_ADD_ID = 0xee,
  ID_BLOCK_ADDITIONAL = 0xa5,
  ID_REFERENCE_BLOCK = 0xfb,
  ID_CUES = 0x1c53bb6b,
  ID_CUE_POINT = 0xbb,
  ID_CUE_TIME = 0xb3,
  ID_CUE_TRACK_POSITIONS = 0xb7,
  ID_CUE_TRACK = 0xf7,
  ID_CUE_CLUSTER_POSITION = 0xf1,
};

/* Each track's number, and its type too. */
#define VIDEO_TRACK 1
#define SOUND_TRACK 2

#define ALPHA_ADDITION 1
#define BROADCAST_RANGE 1
#define ONE_BYTE_NUMBER 0x80
#define KEY_FLAG 0x80
#define OPUS_PRE_SKIP_OFFSET 10
#define OPUS_PRE_ROLL (80 * GST_MSECOND)

/* In milliseconds. A block's time counts from its cluster's, in 16 bits. */
#define LONGEST_CLUSTER 5000

struct _Webm
{
  const Target *target;
  GBytes *opus_head;
  GstClockTime sound_delay;

  GByteArray *ready, *cluster, *cues;
  guint64 size, cues_position; /* within the segment */
  gint64 cluster_time, frame_time; /* in milliseconds */
  GstClockTime end;
};

static guint
open_track (GByteArray *bytes, guint track, const gchar *codec)
{
  const guint entry = ebml_open (bytes, ID_TRACK_ENTRY);

  ebml_uint (bytes, ID_TRACK_NUMBER, track);
  ebml_uint (bytes, ID_TRACK_UID, track);
  ebml_uint (bytes, ID_TRACK_TYPE, track);
  ebml_text (bytes, ID_LANGUAGE, "und");
  ebml_text (bytes, ID_CODEC_ID, codec);
  return entry;
}

static void
write_video_track (GByteArray *bytes, const Target *target)
{
  const GstVideoInfo *video = &target->drawn;
  const guint entry = open_track (bytes, VIDEO_TRACK, "V_VP9");

  ebml_uint (bytes, ID_DEFAULT_DURATION,
      gst_util_uint64_scale_int (GST_SECOND, video->fps_d, video->fps_n));
  ebml_uint (bytes, ID_MAX_BLOCK_ADDITION_ID, ALPHA_ADDITION);

  const guint settings = ebml_open (bytes, ID_VIDEO);
  ebml_uint (bytes, ID_PIXEL_WIDTH, video->width);
  ebml_uint (bytes, ID_PIXEL_HEIGHT, video->height);
  ebml_uint (bytes, ID_DISPLAY_WIDTH,
      gst_util_uint64_scale_int_round (
          video->width, video->par_n, video->par_d));
  ebml_uint (bytes, ID_DISPLAY_HEIGHT, video->height);
  ebml_uint (bytes, ID_ALPHA_MODE, TRUE);

  const guint colour = ebml_open (bytes, ID_COLOUR);
  ebml_uint (bytes, ID_MATRIX_COEFFICIENTS,
      gst_video_color_matrix_to_iso (target->coded.matrix));
  ebml_uint (bytes, ID_RANGE, BROADCAST_RANGE);
  ebml_uint (bytes, ID_TRANSFER_CHARACTERISTICS,
      gst_video_transfer_function_to_iso (target->coded.transfer));
  ebml_uint (bytes, ID_PRIMARIES,
      gst_video_color_primaries_to_iso (target->coded.primaries));
  ebml_close (bytes, colour);
  ebml_close (bytes, settings);
  ebml_close (bytes, entry);
}

static void
write_sound_track (GByteArray *bytes, const Webm *webm)
{
  const guint entry = open_track (bytes, SOUND_TRACK, "A_OPUS");

  ebml_data (bytes, ID_CODEC_PRIVATE, g_bytes_get_data (webm->opus_head, NULL),
      g_bytes_get_size (webm->opus_head));
  ebml_uint (bytes, ID_CODEC_DELAY, webm->sound_delay);
  ebml_uint (bytes, ID_SEEK_PRE_ROLL, OPUS_PRE_ROLL);

  const guint settings = ebml_open (bytes, ID_AUDIO);
  ebml_float (bytes, ID_SAMPLING_FREQUENCY, webm->target->sound.rate);
  ebml_uint (bytes, ID_CHANNELS, webm->target->sound.channels);
  ebml_close (bytes, settings);
  ebml_close (bytes, entry);
}

/* All before the first cluster. Returns how much of that is in the segment. */
static guint
write_header (GByteArray *bytes, const Webm *webm)
{
  const guint32 cues_id = GUINT32_TO_BE (ID_CUES);

  guint mark = ebml_open (bytes, ID_EBML);
  ebml_text (bytes, ID_DOC_TYPE, "webm");
  ebml_uint (bytes, ID_DOC_TYPE_VERSION, 4);
  ebml_uint (bytes, ID_DOC_TYPE_READ_VERSION, 2);
  ebml_close (bytes, mark);

  ebml_head (bytes, ID_SEGMENT, webm->size);
  const guint segment = bytes->len;

  mark = ebml_open (bytes, ID_SEEK_HEAD);
  const guint seek = ebml_open (bytes, ID_SEEK);
  ebml_data (bytes, ID_SEEK_ID, &cues_id, sizeof cues_id);
  ebml_uint (bytes, ID_SEEK_POSITION, webm->cues_position);
  ebml_close (bytes, seek);
  ebml_close (bytes, mark);

  mark = ebml_open (bytes, ID_INFO);
  ebml_uint (bytes, ID_TIMESTAMP_SCALE, GST_MSECOND);
  ebml_float (bytes, ID_DURATION, (gdouble) webm->end / GST_MSECOND);
  ebml_text (bytes, ID_MUXING_APP, "gst-dissolve");
  ebml_text (bytes, ID_WRITING_APP, "gst-dissolve");
  ebml_close (bytes, mark);

  mark = ebml_open (bytes, ID_TRACKS);
  write_video_track (bytes, webm->target);
  if (webm->opus_head)
    write_sound_track (bytes, webm);
  ebml_close (bytes, mark);
  return bytes->len - segment;
}

Webm *
webm_new (const Target *target, GBytes *opus_head)
{
  Webm *webm = g_new0 (Webm, 1);

  webm->target = target;
  if (opus_head) {
    const guint8 *head = g_bytes_get_data (opus_head, NULL);

    webm->opus_head = g_bytes_ref (opus_head);
    webm->sound_delay = GST_FRAMES_TO_CLOCK_TIME (
        GST_READ_UINT16_LE (head + OPUS_PRE_SKIP_OFFSET), target->sound.rate);
  }
  webm->ready = g_byte_array_new ();
  webm->cluster = g_byte_array_new ();
  webm->cues = g_byte_array_new ();
  webm->size = write_header (webm->ready, webm);
  return webm;
}

void
webm_free (Webm *webm)
{
  g_clear_pointer (&webm->opus_head, g_bytes_unref);
  g_byte_array_unref (webm->ready);
  g_byte_array_unref (webm->cluster);
  g_byte_array_unref (webm->cues);
  g_free (webm);
}

static void
move_to_segment (Webm *webm, guint32 id, GByteArray *children)
{
  const guint before = webm->ready->len;

  if (children->len > 0)
    ebml_data (webm->ready, id, children->data, children->len);
  webm->size += webm->ready->len - before;
  g_byte_array_set_size (children, 0);
}

static void
begin_cluster (Webm *webm, gint64 time)
{
  move_to_segment (webm, ID_CLUSTER, webm->cluster);
  webm->cluster_time = time;
  ebml_uint (webm->cluster, ID_TIMESTAMP, time);
}

static void
add_cue (Webm *webm)
{
  const guint point = ebml_open (webm->cues, ID_CUE_POINT);
  ebml_uint (webm->cues, ID_CUE_TIME, webm->cluster_time);

  const guint positions = ebml_open (webm->cues, ID_CUE_TRACK_POSITIONS);
  ebml_uint (webm->cues, ID_CUE_TRACK, VIDEO_TRACK);
  ebml_uint (webm->cues, ID_CUE_CLUSTER_POSITION, webm->size);
  ebml_close (webm->cues, positions);
  ebml_close (webm->cues, point);
}

static void
append_buffer (GByteArray *bytes, GstBuffer *buffer)
{
  const guint at = bytes->len, size = gst_buffer_get_size (buffer);

  g_byte_array_set_size (bytes, at + size);
  gst_buffer_extract (buffer, 0, bytes->data + at, size);
}

static void
write_block (Webm *webm, guint track, gint64 time, GstBuffer *buffer)
{
  const gboolean is_sound = track == SOUND_TRACK;
  const guint block =
      ebml_open (webm->cluster, is_sound ? ID_SIMPLE_BLOCK : ID_BLOCK);
  guint8 head[] = { ONE_BYTE_NUMBER | track, 0, 0, is_sound ? KEY_FLAG : 0 };

  write_big_endian (head + 1, 2, time - webm->cluster_time);
  g_byte_array_append (webm->cluster, head, sizeof head);
  append_buffer (webm->cluster, buffer);
  ebml_close (webm->cluster, block);
}

static gint64
milliseconds (GstClockTime time)
{
  return (gint64) gst_util_uint64_scale_round (time, 1, GST_MSECOND);
}

void
webm_add_frame (Webm *webm, GstBuffer *color, GstBuffer *alpha)
{
  const gint64 time = milliseconds (GST_BUFFER_PTS (color));
  const gboolean is_key =
      !GST_BUFFER_FLAG_IS_SET (color, GST_BUFFER_FLAG_DELTA_UNIT) &&
      !GST_BUFFER_FLAG_IS_SET (alpha, GST_BUFFER_FLAG_DELTA_UNIT);
  GByteArray *cluster = webm->cluster;

  if (is_key || time - webm->cluster_time >= LONGEST_CLUSTER)
    begin_cluster (webm, time);
  if (is_key)
    add_cue (webm);

  const guint group = ebml_open (cluster, ID_BLOCK_GROUP);
  write_block (webm, VIDEO_TRACK, time, color);

  const guint additions = ebml_open (cluster, ID_BLOCK_ADDITIONS);
  const guint more = ebml_open (cluster, ID_BLOCK_MORE);
  ebml_uint (cluster, ID_BLOCK_ADD_ID, ALPHA_ADDITION);
  ebml_head (cluster, ID_BLOCK_ADDITIONAL, gst_buffer_get_size (alpha));
  append_buffer (cluster, alpha);
  ebml_close (cluster, more);
  ebml_close (cluster, additions);

  if (!is_key)
    ebml_uint (cluster, ID_REFERENCE_BLOCK, webm->frame_time - time);
  ebml_close (cluster, group);
  webm->frame_time = time;
  webm->end = GST_BUFFER_PTS (color) + GST_BUFFER_DURATION (color);
}

/* A block's time includes the codec's delay. The first packet is the delay. */
void
webm_add_sound (Webm *webm, GstBuffer *packet)
{
  const GstClockTime time = GST_BUFFER_PTS (packet);

  write_block (webm, SOUND_TRACK,
      time > 0 ? milliseconds (time + webm->sound_delay) : 0, packet);
}

GBytes *
webm_finish (Webm *webm)
{
  GByteArray *header = g_byte_array_new ();

  move_to_segment (webm, ID_CLUSTER, webm->cluster);
  webm->cues_position = webm->size;
  move_to_segment (webm, ID_CUES, webm->cues);
  write_header (header, webm);
  return g_byte_array_free_to_bytes (header);
}

GBytes *
webm_take (Webm *webm)
{
  gsize size = 0;
  guint8 *data = g_byte_array_steal (webm->ready, &size);

  return g_bytes_new_take (data, size);
}
