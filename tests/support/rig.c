/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "rig.h"

#include <gst/gl/gl.h>

const gchar *
subject_name (Subject subject)
{
  return subject == FILTER ? "gldissolve" : "gldissolvetransition";
}

Player *
rig_new (Subject subject, const gchar *settings)
{
  Player *rig = player_new (
      "appsrc name=a format=time ! glupload ! %s name=e" TO_SINK "%s",
      subject_name (subject),
      subject == TRANSITION ? "appsrc name=b format=time ! glupload ! e.sink_1"
                            : "");

  player_set (rig, "%s", settings);
  return rig;
}

Player *
rig_new_for (const gchar *fields, const gchar *settings)
{
  Player *rig = player_new (
      "appsrc name=a format=time ! glupload ! gldissolvetransition name=e ! "
      "video/x-raw(memory:GLMemory),%s" TO_SINK
      "appsrc name=b format=time ! glupload ! e.sink_1",
      fields);

  player_set (rig, "%s", settings);
  return rig;
}

static GstPadProbeReturn
push_tag (GstPad *pad, GstPadProbeInfo *probe, gpointer orientation)
{
  gst_pad_push_event (pad,
      gst_event_new_tag (
          gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION, orientation, NULL)));
  return GST_PAD_PROBE_REMOVE;
}

void
rig_tag (Player *rig, const gchar *source, const gchar *orientation)
{
  player_probe (rig, source, "src", GST_PAD_PROBE_TYPE_BUFFER, push_tag,
      (gpointer) orientation);
}

void
rig_push_buffer (Player *rig, const gchar *source, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  GstAppSrc *appsrc = GST_APP_SRC (player_get (rig, source));
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (info);

  if (gst_is_gl_memory (gst_buffer_peek_memory (buffer, 0))) {
    gst_caps_set_features (caps, 0,
        gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
    gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, "2D", NULL);
  }
  gst_app_src_set_caps (appsrc, caps);
  if (GST_STATE_TARGET (rig->pipeline) != GST_STATE_PLAYING)
    player_play (rig);
  g_assert_cmpint (gst_app_src_push_buffer (appsrc, buffer), ==, GST_FLOW_OK);
}

void
rig_push_next (Player *rig, const gchar *source, const GstVideoInfo *info,
    GstBuffer *buffer)
{
  GObject *appsrc = G_OBJECT (player_get (rig, source));
  const guint index = GPOINTER_TO_UINT (g_object_get_data (appsrc, "pushed"));

  GST_BUFFER_DURATION (buffer) =
      gst_util_uint64_scale_int (GST_SECOND, info->fps_d, info->fps_n);
  GST_BUFFER_PTS (buffer) = index * GST_BUFFER_DURATION (buffer);
  g_object_set_data (appsrc, "pushed", GUINT_TO_POINTER (index + 1));
  rig_push_buffer (rig, source, info, buffer);
}

void
rig_rewind (Player *rig)
{
  g_object_set_data (G_OBJECT (player_get (rig, "a")), "pushed", NULL);
  if (player_get (rig, "b"))
    g_object_set_data (G_OBJECT (player_get (rig, "b")), "pushed", NULL);
}

Frame *
rig_draw_pair (Player *rig, const Frame *a, const Frame *b)
{
  rig_push_next (rig, "a", &a->info, frame_to_buffer (a));
  if (player_get (rig, "b"))
    rig_push_next (rig, "b", &b->info, frame_to_buffer (b));
  return player_pull (rig);
}

Frame *
rig_draw (Player *rig, const Frame *input)
{
  g_autoptr (Frame) empty =
      frame_new_solid (input->info.width, input->info.height, 0);

  empty->info.par_n = input->info.par_n;
  empty->info.par_d = input->info.par_d;
  empty->info.fps_n = input->info.fps_n;
  return rig_draw_pair (rig, input, empty);
}

Frame *
rig_draw_at (Player *rig, const Frame *input, GstClockTime timestamp)
{
  GstBuffer *buffer = frame_to_buffer (input);

  GST_BUFFER_PTS (buffer) = timestamp;
  rig_push_buffer (rig, "a", &input->info, buffer);
  return player_pull (rig);
}

Frame *
draw_once (Subject subject, const Frame *input, const gchar *settings, ...)
{
  va_list args;

  va_start (args, settings);
  g_autofree gchar *text = g_strdup_vprintf (settings, args);
  va_end (args);

  g_autoptr (Player) rig = rig_new (subject, text);
  return rig_draw (rig, input);
}
