/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reel.h"

#include "gl.h"
#include "player.h"

#define FRAMES_PER_CLIP 25
#define FRAMES_PER_BURN 5
#define FRAMES_BETWEEN_STARTS (FRAMES_PER_CLIP - FRAMES_PER_BURN)

void
write_reel_clip (gint width, gint height)
{
  g_autoptr (Player) writer = player_new (
      "videotestsrc num-buffers=%d ! video/x-raw,format=I420,width=%d,height=%d,framerate=25/1"
      " ! jpegenc ! qtmux ! filesink location=clip.mov",
      FRAMES_PER_CLIP, width, height);

  player_run_to_end (writer);
}

static void
add_clip (Player *reel, gint number)
{
  g_autofree gchar *name = g_strdup_printf ("clip%d", number);

  player_add_input (reel, name,
      "filesrc location=clip.mov ! qtdemux ! jpegdec ! glupload", "sink_%u");
}

gdouble
play_reel (gint n_clips)
{
  g_autoptr (Player) reel = player_new (
      "gldissolvetransition name=e dissolve-out=0.2 background-color=0xff000000"
      " ! appsink name=sink sync=false max-buffers=1 enable-last-sample=false");

  add_clip (reel, 0);
  add_clip (reel, 1);
  /* Timing starts after the first burn, because that burn compiles a shader. */
  player_skip (reel, FRAMES_PER_CLIP + 1);
  gl_finish ();
  g_autoptr (GTimer) timer = g_timer_new ();

  for (gint on_screen = 1; on_screen < n_clips - 1; on_screen++) {
    g_autofree gchar *finished = g_strdup_printf ("clip%d", on_screen - 1);

    g_assert_cmpint (player_pop_done_input (reel), ==, on_screen);
    player_remove_input (reel, finished);
    add_clip (reel, on_screen + 1);
    player_skip (reel, FRAMES_BETWEEN_STARTS);
  }
  gl_finish ();
  const gdouble seconds = g_timer_elapsed (timer, NULL);

  player_skip (reel, FRAMES_BETWEEN_STARTS - 1);
  g_assert_null (player_pull_sample (reel));
  return 1000 * seconds / ((n_clips - 2) * FRAMES_BETWEEN_STARTS);
}
