/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Plays a preset through the statically linked plugin. */

#include <gst/gst.h>

GST_PLUGIN_STATIC_DECLARE (dissolve);

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  g_assert_null (gst_element_factory_find ("gldissolve"));
  GST_PLUGIN_STATIC_REGISTER (dissolve);

  g_autoptr (GstElement) pipeline = gst_parse_launch (
      "gltestsrc num-buffers=2 ! gldissolve @preset=burn amount=0.5 ! gldownload ! video/x-raw ! fakesink",
      &error);
  g_assert_no_error (error);

  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return GST_MESSAGE_TYPE (end) != GST_MESSAGE_EOS;
}
