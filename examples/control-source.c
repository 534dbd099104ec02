/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Drives the amount with a control source: the video burns away and comes
 * back.
 *
 *     control-source OUTPUT
 */

#include <gst/controller/controller.h>

#include "common.h"

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc != 2)
    fail ("Usage: %s OUTPUT", argv[0]);

  g_autofree gchar *output = describe_output (argv[1]);
  g_autofree gchar *description = g_strconcat (output,
      "videotestsrc num-buffers=120 ! video/x-raw,width=640,height=360,framerate=30/1 ! "
      "dissolve name=e ! video_out.",
      NULL);
  GstElement *pipeline = parse_pipeline (description);
  GstObject *dissolve = GST_OBJECT (child (pipeline, "e"));

  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *keyframes =
      GST_TIMED_VALUE_CONTROL_SOURCE (source);
  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (keyframes, 0, 0);
  gst_timed_value_control_source_set (keyframes, 2 * GST_SECOND, 1);
  gst_timed_value_control_source_set (keyframes, 7 * GST_SECOND / 2, 0);
  gst_object_add_control_binding (dissolve,
      gst_direct_control_binding_new_absolute (dissolve, "amount", source));

  g_object_set (
      child (pipeline, "file"), "location", begin_output (argv[1]), NULL);
  run_pipeline (pipeline, 4 * GST_SECOND);
  return 0;
}
