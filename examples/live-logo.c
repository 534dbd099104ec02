/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A logo or lower third over a live source. In the terminal, the space bar
 * burns it in or away, and q quits. It plays in a window, or records to OUTPUT.
 *
 *     live-logo LOGO.png [OUTPUT]
 */

#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include <glib-unix.h>

#include "common.h"

#define BURN_SECONDS 1.5

/* The transparent border gives the flames room. The mixer's GL memory is RGBA,
 * so the logo keeps its alpha all the way. A live mixer starts before its
 * inputs do, so a caps filter sets its size. repeat-after-eos is set because
 * the camera may end a little before the logo does. */
#define SIZE "width=640,height=360,framerate=30/1"
#define MIXER_AND_SOURCES \
  " glvideomixerelement name=mixer background=black sink_0::repeat-after-eos=true ! video/x-raw(memory:GLMemory)," SIZE \
  " ! screen. " \
  "videotestsrc name=camera is-live=true pattern=ball background-color=0xff204060 ! video/x-raw," SIZE \
  " ! " \
  "glupload ! glcolorconvert ! mixer.sink_0 " \
  "filesrc name=logo ! decodebin ! videoconvert ! video/x-raw,format=RGBA ! " \
  "videobox top=-60 left=-30 right=-30 bottom=-10 border-alpha=0 ! imagefreeze is-live=true ! video/x-raw,framerate=30/1 ! " \
  "glupload ! gldissolve name=e @preset=paper amount=1 ! mixer.sink_1"

static struct termios terminal;

static gboolean
on_key (gint input, GIOCondition condition, gpointer pipeline)
{
  static gboolean is_shown = FALSE;
  gchar key = 0;

  if (read (input, &key, 1) != 1 || key == 'q') {
    gst_element_send_event (pipeline, gst_event_new_eos ());
    return G_SOURCE_REMOVE;
  }
  if (key == ' ') {
    is_shown = !is_shown;
    g_signal_emit_by_name (
        child (pipeline, "e"), "animate", is_shown ? 0.0 : 1.0, BURN_SECONDS);
  }
  return G_SOURCE_CONTINUE;
}

/* imagefreeze never sends EOS, and the mixer would wait for it. */
static GstPadProbeReturn
end_logo_with_camera (GstPad *pad, GstPadProbeInfo *probe, gpointer dissolve)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_EOS)
    gst_pad_send_event (
        GST_ELEMENT (dissolve)->sinkpads->data, gst_event_new_eos ());
  return GST_PAD_PROBE_OK;
}

static void
on_element_message (GstBus *bus, GstMessage *message, gpointer unused)
{
  gdouble amount = 0;

  if (gst_message_has_name (message, "dissolve-done") &&
      gst_structure_get_double (
          gst_message_get_structure (message), "amount", &amount))
    g_print ("%s\n", amount == 0 ? "Shown" : "Hidden");
}

static void
restore_terminal (void)
{
  tcsetattr (STDIN_FILENO, TCSANOW, &terminal);
}

static void
read_keys_as_they_are_pressed (void)
{
  if (tcgetattr (STDIN_FILENO, &terminal) != 0 ||
      atexit (restore_terminal) != 0)
    return;

  struct termios raw = terminal;
  raw.c_lflag &= ~(ICANON | ECHO);
  tcsetattr (STDIN_FILENO, TCSANOW, &raw);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc < 2 || argc > 3)
    fail ("Usage: %s LOGO.png [OUTPUT]", argv[0]);

  g_autofree gchar *output = argv[2] ? describe_output (argv[2]) : NULL;
  g_autofree gchar *description = output
      ? g_strconcat (output,
            "gldownload name=screen ! video_out." MIXER_AND_SOURCES, NULL)
      : g_strdup ("queue name=screen ! glimagesink" MIXER_AND_SOURCES);
  GstElement *pipeline = parse_pipeline (description);
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);

  g_object_set (child (pipeline, "logo"), "location", argv[1], NULL);
  if (output)
    g_object_set (child (pipeline, "file"), "location",
        begin_output (argv[2], argv[1]), NULL);

  gst_pad_add_probe (child (pipeline, "camera")->srcpads->data,
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, end_logo_with_camera,
      child (pipeline, "e"), NULL);
  g_signal_connect (
      bus, "message::element", G_CALLBACK (on_element_message), NULL);
  g_unix_fd_add (STDIN_FILENO, G_IO_IN | G_IO_HUP, on_key, pipeline);
  read_keys_as_they_are_pressed ();
  g_print ("Space shows and hides the logo; q quits.\n");
  run_pipeline (pipeline, GST_CLOCK_TIME_NONE);
  return 0;
}
