/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Turns the overlap of two clips into a burn. It is built with only the flags
 * from the library's pkg-config file. */

#include <gstdissolve-ges.h>

int
main (void)
{
  g_assert_true (gst_dissolve_ges_init ());

  g_autoptr (GESTimeline) timeline =
      gst_object_ref_sink (ges_timeline_new_audio_video ());
  GESLayer *layer = ges_timeline_append_layer (timeline);
  g_autoptr (GESAsset) asset =
      ges_asset_request (GES_TYPE_TEST_CLIP, NULL, NULL);

  g_assert_true (gst_dissolve_ges_burn_all (timeline, "paper"));
  for (guint i = 0; i < 2; i++)
    ges_layer_add_asset (
        layer, asset, i * GST_SECOND, 0, 2 * GST_SECOND, GES_TRACK_TYPE_VIDEO);

  g_autolist (GESClip) clips = ges_layer_get_clips (layer);
  for (const GList *clip = clips; clip; clip = clip->next)
    if (GES_IS_TRANSITION_CLIP (clip->data))
      return !ges_timeline_element_lookup_child (
          clip->data, "burn-color", NULL, NULL);
  return 1;
}
