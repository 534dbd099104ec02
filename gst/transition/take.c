/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "take.h"

#include "control/control.h"

/* The input that shows most, and the amount that makes it so. */
static gint64
find_on_screen (
    GstDissolveShow *show, const DissolveFrameInterval *slot, gdouble *amount)
{
  const GstDissolveOrders orders = gst_dissolve_show_get_orders (show);
  GstDissolveSwitcher *switcher = &show->switcher;

  if (!show->schedule.is_reel) {
    /* Setting the amount ends a take too. */
    switcher->is_burning &=
        orders.is_animating || show->take_time != DISSOLVE_NEVER;
    *amount = orders.amount;
    return orders.amount < 0.5 ? switcher->a : switcher->b;
  }

  const DissolveScene scene = dissolve_schedule_scene (&show->schedule, slot);
  const DissolveClip *shown = scene.progress < 0.5 ? scene.a : scene.b;
  switcher->is_burning = show->take_time == slot->start ||
      (scene.b && scene.b->start <= slot->instant && scene.progress < 1);
  *amount = scene.progress;
  return shown ? (gint64) shown->number : -1;
}

/* Returns the clip to burn to, or NULL when it has said why there is none. */
static DissolveClip *
find_target (
    GstDissolveShow *show, guint input, gint64 on_screen, gdouble amount)
{
  DissolveClip *clip = dissolve_schedule_find (&show->schedule, input);

  if (!clip)
    gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD, "There is no sink_%u to take", input);
  else if (input == on_screen)
    gst_dissolve_show_post (
        show, gst_dissolve_done_message_new (show->element, amount, input));
  else
    return clip;
  return NULL;
}

void
gst_dissolve_take_ask (GstDissolveShow *show, guint input, gdouble seconds)
{
  DissolveFrameInterval slot = show->schedule.played;
  gdouble amount = 0;

  GST_INFO_OBJECT (
      show->element, "asked to take sink_%u in %f s", input, seconds);
  gst_dissolve_show_plan (
      show, &show->schedule, &show->playhead, !show->has_chosen_mode);
  if (!show->schedule.has_played)
    gst_dissolve_playhead_peek (&show->playhead, &slot);

  const gint64 on_screen = find_on_screen (show, &slot, &amount);
  if (find_target (show, input,
          gst_dissolve_switcher_is_idle (&show->switcher) ? on_screen : -1,
          amount))
    gst_dissolve_switcher_ask (&show->switcher, input, seconds);
}

static DissolveClip *
pop_take (GstDissolveShow *show, const DissolveFrameInterval *slot,
    gint64 *on_screen, gdouble *seconds)
{
  GstDissolveTake take;
  gdouble amount = 0;

  if (gst_dissolve_switcher_is_idle (&show->switcher))
    return NULL;

  *on_screen = find_on_screen (show, slot, &amount);
  while (gst_dissolve_switcher_pop (&show->switcher, &take)) {
    DissolveClip *clip = find_target (show, take.input, *on_screen, amount);

    if (clip) {
      GST_INFO_OBJECT (show->element, "taking sink_%u at %" GST_STIME_FORMAT,
          take.input, GST_STIME_ARGS (slot->start));
      *seconds = take.seconds;
      return clip;
    }
  }
  return NULL;
}

void
gst_dissolve_take_skip_ahead (
    GstDissolveShow *show, const DissolveFrameInterval *slot)
{
  gint64 on_screen = -1;
  gdouble seconds = 0;
  DissolveClip *clip = pop_take (show, slot, &on_screen, &seconds);

  if (!clip)
    return;
  if (clip->number < on_screen || clip->is_skipped ||
      !gst_dissolve_playhead_is_forward (&show->playhead)) {
    gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_CORE_ERROR,
        GST_CORE_ERROR_PAD,
        "A reel can only skip ahead, so sink_%u is not taken: seek instead",
        clip->number);
    return;
  }

  dissolve_schedule_take (&show->schedule, clip, slot,
      (GstClockTimeDiff) (seconds * GST_SECOND + 0.5));
  dissolve_schedule_lay_out (&show->schedule);
  show->switcher.is_burning = TRUE;
  show->take_time = slot->start;
}

void
gst_dissolve_take_switch (GstDissolveShow *show, GstDissolveShot *shot)
{
  const DissolveFrameInterval *slot = &show->schedule.played;
  gint64 on_screen = -1;

  /* The last frame's take, if it had one, is an animation by now. */
  show->take_time = DISSOLVE_NEVER;
  const DissolveClip *clip =
      pop_take (show, slot, &on_screen, &shot->take_seconds);
  if (!clip)
    return;

  show->switcher.a = (guint) on_screen;
  show->switcher.b = clip->number;
  show->switcher.has_switched = show->switcher.is_burning = shot->begins_take =
      TRUE;
  show->take_time = slot->start;
}
