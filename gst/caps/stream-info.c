/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stream-info.h"

#define FLIP_X DISSOLVE_ORIENT_FLIP_X
#define FLIP_Y DISSOLVE_ORIENT_FLIP_Y
#define TRANSPOSE DISSOLVE_ORIENT_TRANSPOSE

static const gchar *const orientation_tags[] = {
  [0] = "rotate-0",
  [TRANSPOSE | FLIP_X] = "rotate-90",
  [FLIP_X | FLIP_Y] = "rotate-180",
  [TRANSPOSE | FLIP_Y] = "rotate-270",
  [FLIP_X] = "flip-rotate-0",
  [TRANSPOSE | FLIP_X | FLIP_Y] = "flip-rotate-90",
  [FLIP_Y] = "flip-rotate-180",
  [TRANSPOSE] = "flip-rotate-270",
};

static void
read_tags (GstDissolveStreamInfo *info, GstEvent *event)
{
  GstTagList *tags = NULL;
  const gchar *value = NULL;

  gst_event_parse_tag (event, &tags);
  gst_tag_list_peek_string_index (tags, GST_TAG_IMAGE_ORIENTATION, 0, &value);
  for (gsize i = 0; i < G_N_ELEMENTS (orientation_tags); i++)
    if (g_strcmp0 (value, orientation_tags[i]) == 0)
      info->orientation = i;
}

const gchar *
gst_dissolve_orientation_to_tag (DissolveOrientation orientation)
{
  return orientation_tags[orientation];
}

static void
read_caps (GstDissolveStreamInfo *info, GstEvent *event)
{
  GstCaps *caps = NULL;

  gst_event_parse_caps (event, &caps);
  *info = (GstDissolveStreamInfo){ .orientation = info->orientation,
    .id_hash = info->id_hash };
  gst_video_info_from_caps (&info->video, caps);
  gst_video_mastering_display_info_from_caps (&info->mastering_display, caps);
  gst_video_content_light_level_from_caps (&info->light_level, caps);
}

gboolean
gst_dissolve_stream_info_update (GstDissolveStreamInfo *info, GstEvent *event)
{
  const gchar *id = NULL;

  if (GST_EVENT_TYPE (event) == GST_EVENT_TAG)
    read_tags (info, event);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS)
    read_caps (info, event);
  else if (GST_EVENT_TYPE (event) == GST_EVENT_STREAM_START)
    gst_event_parse_stream_start (event, &id);

  /* Some elements announce the same stream again after a seek. */
  if (!id || g_str_hash (id) == info->id_hash)
    return FALSE;
  info->id_hash = g_str_hash (id);
  info->orientation = 0;
  return TRUE;
}
