/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matte.h"

#include "feed.h"
#include "levels.h"
#include "report.h"

/* A frame whose mean is this near to an end is black or white. */
#define BLANK_MARGIN 0.02
/* The spread that a lossy codec gives a flat channel. */
#define CODING_NOISE 0.008
#define WORTH_A_CHANGE 1.2 /* times the spread of red */

static gboolean
is_video (const Clip *clip)
{
  return GST_CLOCK_TIME_IS_VALID (clip->length);
}

static Channel
get_channel (const Looks *looks)
{
  gint channel = CHANNEL_RED;
  gboolean equalizes = FALSE;

  g_object_get (looks->models->pdata[0], "noise-channel", &channel,
      "noise-equalize", &equalizes, NULL);
  return channel == CHANNEL_LUMA && equalizes ? CHANNEL_BRIGHTEST : channel;
}

static void
set_channel (const Looks *looks, Channel channel)
{
  looks_set (looks, "noise-channel",
      channel == CHANNEL_BRIGHTEST ? CHANNEL_LUMA : (gint) channel);
  looks_set (looks, "noise-equalize", channel == CHANNEL_BRIGHTEST);
}

/* Alpha first, as the color under a transparent pixel may be anything. The red
 * of a green wipe is not quite flat, as its edge has fringes. */
static Channel
find_drawn_channel (const Levels *levels)
{
  if (levels->spread[CHANNEL_ALPHA] > CODING_NOISE)
    return CHANNEL_ALPHA;
  return levels->spread[CHANNEL_BRIGHTEST] >
          WORTH_A_CHANGE * levels->spread[CHANNEL_RED]
      ? CHANNEL_BRIGHTEST
      : CHANNEL_RED;
}

Matte
matte_inspect (const Options *options, const Looks *looks)
{
  Matte matte = { .clip = clip_inspect_muted (options->matte) };
  const Channel likeliest = looks->has_channel ? get_channel (looks)
      : matte.clip.has_alpha                   ? CHANNEL_ALPHA
                                               : CHANNEL_RED;
  const Levels levels = levels_measure (&matte.clip, likeliest);
  const Channel drawn = find_drawn_channel (&levels);
  const Channel channel = looks->has_channel ? likeliest : drawn;

  /* The element warns if another channel would do. */
  if (MAX (levels.spread[channel], levels.spread[drawn]) <= CODING_NOISE)
    warn (
        options->matte, "it is the same all over, so it gives a burn no shape");
  set_channel (looks, channel);

  /* As a map, a blank frame would make all of the picture go at once. */
  const gdouble first = levels.first_mean[channel];
  const gboolean begins_blank = is_video (&matte.clip) &&
      (first < BLANK_MARGIN || first > 1 - BLANK_MARGIN);
  matte.tracks = options->matte_mode
      ? g_str_equal (options->matte_mode, "track")
      : begins_blank;
  if (matte.tracks && begins_blank)
    looks_set (looks, "invert", first > 0.5);
  return matte;
}

gdouble
matte_get_seconds (const Matte *matte)
{
  return matte->tracks && is_video (&matte->clip)
      ? (gdouble) matte->clip.length / GST_SECOND
      : 0;
}

static GstPadProbeReturn
change_speed (GstPad *pad, GstPadProbeInfo *probe, gpointer speed)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEGMENT) {
    g_autoptr (GstEvent) old = probe->data;
    GstSegment segment;

    gst_event_copy_segment (old, &segment);
    segment.rate *= *(gdouble *) speed;
    segment.base = (guint64) ((gdouble) segment.base / *(gdouble *) speed);
    probe->data = gst_event_new_segment (&segment);
    gst_event_set_seqnum (probe->data, gst_event_get_seqnum (old));
  }
  return GST_PAD_PROBE_OK;
}

GstElement *
matte_plug (const Matte *matte, GstElement *transition,
    const GstVideoInfo *drawn, gdouble seconds)
{
  GstElement *feed = feed_new (&matte->clip, drawn);
  g_autoptr (GstPad) input =
      gst_element_request_pad_simple (transition, "matte");
  const gdouble speed = matte_get_seconds (matte) / seconds;

  gst_util_set_object_arg (
      G_OBJECT (transition), "matte-mode", matte->tracks ? "track" : "map");
  if (speed > 0)
    gst_pad_add_probe (feed->srcpads->data, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        change_speed, g_memdup2 (&speed, sizeof speed), g_free);
  feed_plug (feed, input);
  return feed;
}
