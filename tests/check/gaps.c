/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inputs with a pause or a variable frame rate. Frames 10 to 29 are missing. */

#include "numbered.h"
#include "suite.h"

#define PAUSE "frames=40 missing=1073740800"

static void
assert_shows_every_frame (Player *player)
{
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++)
    assert_only_input (FRAME (frames, i), 0, i < 30 ? MIN (i, 9) : i);
}

GST_START_TEST (gap_that_overtakes_frames_drops_none)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (0, PAUSE " gaps=1"));

  assert_shows_every_frame (player);
}
GST_END_TEST

static GstPadProbeReturn
lengthen_frame_7 (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  if (GST_BUFFER_PTS (probe->data) == TENTHS (7))
    GST_BUFFER_DURATION (probe->data) = TENTHS (21);
  return GST_PAD_PROBE_OK;
}

/* An MP4 has durations in decoding order, so with B-frames a pause is counted
 * in a frame that is not the last before it. */
GST_START_TEST (long_duration_hides_no_later_frame)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (0, PAUSE));

  player_probe (player, "source0", "src", GST_PAD_PROBE_TYPE_BUFFER,
      lengthen_frame_7, NULL);
  assert_shows_every_frame (player);
}
GST_END_TEST

static GstPadProbeReturn
block_after_pause (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  return GST_BUFFER_PTS (probe->data) >= TENTHS (30) ? GST_PAD_PROBE_OK
                                                     : GST_PAD_PROBE_PASS;
}

/* So it is when a muxer holds up the same file's audio until it gets video. */
GST_START_TEST (output_goes_through_a_gap_if_the_next_frame_cannot_come)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (0, PAUSE));
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (player->element, "sink_0");
  g_autoptr (GstPad) source =
      gst_element_get_static_pad (player_get (player, "source0"), "src");
  const gulong block = gst_pad_add_probe (source,
      GST_PAD_PROBE_TYPE_BLOCK | GST_PAD_PROBE_TYPE_BUFFER, block_after_pause,
      NULL, NULL);

  player_skip (player, 10);
  gst_pad_send_event (pad, gst_event_new_gap (TENTHS (10), TENTHS (15)));
  for (gint i = 10; i < 40; i++) {
    if (i == 25)
      gst_pad_remove_probe (source, block);

    g_autoptr (Frame) frame = player_pull (player);
    assert_only_input (frame, 0, i < 30 ? 9 : i);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_test (tests, gap_that_overtakes_frames_drops_none);
  tcase_add_test (tests, long_duration_hides_no_later_frame);
  tcase_add_test (
      tests, output_goes_through_a_gap_if_the_next_frame_cannot_come);
}
