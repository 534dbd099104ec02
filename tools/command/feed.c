/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "feed.h"

#include "chain.h"
#include "decoder.h"
#include "frame-watch.h"
#include "picture.h"
#include "report.h"

/* A clip that is one pixel too large for a codec's even sides loses that pixel.
 * Scaling it would blur all the others. */
static GstElement *
add_cropper (GstElement *bin, GstElement *after, const Clip *clip,
    const GstVideoInfo *drawn)
{
  const guint extra_columns =
      clip->video.width - (clip->is_sideways ? drawn->height : drawn->width);
  const guint extra_rows =
      clip->video.height - (clip->is_sideways ? drawn->width : drawn->height);

  if ((extra_columns | extra_rows) != 1)
    return after;
  return chain_add (bin, chain_add (bin, after, "videoconvert", NULL),
      "videocrop", "right", extra_columns, "bottom", extra_rows, NULL);
}

GstElement *
feed_add_frames (GstElement *bin, const Clip *clip, const GstVideoInfo *drawn)
{
  GstElement *last = chain_add_frame_queue (bin, NULL);

  set_subject (bin, clip->path);
  if (clip->is_picture) {
    chain_link (
        picture_add_source (bin, clip, drawn->width, drawn->height), last);
  } else {
    decoder_add (bin, clip->path, TRACK_PICTURE, last, NULL);
    frame_watch_add (last->sinkpads->data, clip);
  }

  last = add_cropper (bin, last, clip, drawn);
  return chain_add (bin, last, "videoconvert", NULL);
}

GstElement *
feed_new (const Clip *clip, const GstVideoInfo *drawn)
{
  /* It joins a pipeline that is playing, which must not wait for it. */
  GstElement *bin =
      gst_element_factory_make_full ("bin", "async-handling", TRUE, NULL);
  GstElement *last = feed_add_frames (bin, clip, drawn);

  /* Once its own pool is in use, 1.22's glupload refuses any change of caps. */
  last = chain_add (bin, last, "identity", "drop-allocation", TRUE, NULL);
  last = chain_add (bin, last, "glupload", NULL);
  gst_element_add_pad (bin, gst_ghost_pad_new ("src", last->srcpads->data));
  return bin;
}

void
feed_plug (GstElement *feed, GstPad *input)
{
  gst_bin_add (GST_BIN (GST_OBJECT_PARENT (GST_PAD_PARENT (input))), feed);
  gst_pad_link (feed->srcpads->data, input);
  gst_element_sync_state_with_parent (feed);
}

void
feed_unplug (GstElement *feed)
{
  g_autoptr (GstPad) input = gst_pad_get_peer (feed->srcpads->data);

  /* Unlinked, it would post an error before it stops. */
  gst_pad_send_event (input, gst_event_new_flush_start ());
  gst_element_set_locked_state (feed, TRUE);
  gst_element_set_state (feed, GST_STATE_NULL);
  gst_element_release_request_pad (GST_PAD_PARENT (input), input);
  gst_bin_remove (GST_BIN (GST_OBJECT_PARENT (feed)), feed);
}
