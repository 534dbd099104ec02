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
feed_new (const Clip *clip, const GstVideoInfo *drawn)
{
  /* It joins a pipeline that is playing, which must not wait for it. */
  GstElement *bin =
      gst_element_factory_make_full ("bin", "async-handling", TRUE, NULL);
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
  last = chain_add (bin, last, "videoconvert", NULL);
  /* Once its own pool is in use, 1.22's glupload refuses any change of caps. */
  last = chain_add (bin, last, "identity", "drop-allocation", TRUE, NULL);
  last = chain_add (bin, last, "glupload", NULL);
  gst_element_add_pad (bin, gst_ghost_pad_new ("src", last->srcpads->data));
  return bin;
}
