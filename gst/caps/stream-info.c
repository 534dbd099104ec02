/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stream-info.h"

#include "extent.h"

void
gst_dissolve_stream_info_update (GstDissolveStreamInfo *info, GstEvent *event)
{
  GstCaps *caps = NULL;

  if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START &&
      gst_dissolve_starts_another_stream (&info->id_hash, event))
    info->orientation = 0;
  if (GST_EVENT_TYPE (event) == GST_EVENT_TAG)
    gst_dissolve_orientation_from_tags (&info->orientation, event);
  if (GST_EVENT_TYPE (event) != GST_EVENT_CAPS)
    return;

  gst_event_parse_caps (event, &caps);
  *info = (GstDissolveStreamInfo){ .orientation = info->orientation,
    .id_hash = info->id_hash };
  gst_video_info_from_caps (&info->video, caps);
  gst_video_mastering_display_info_from_caps (&info->mastering_display, caps);
  gst_video_content_light_level_from_caps (&info->light_level, caps);
}
