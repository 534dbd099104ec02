/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "audio-format.h"

#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

#define DEFAULT_RATE 48000
#define DEFAULT_CHANNELS 2

static gint
nearest_value (const GstStructure *structure, const gchar *field, gint wanted)
{
  g_autoptr (GstStructure) copy = gst_structure_copy (structure);

  if (gst_structure_has_field (copy, field))
    gst_structure_fixate_field_nearest_int (copy, field, wanted);
  gst_structure_get_int (copy, field, &wanted);
  return wanted;
}

/* audioconvert would take the first that fits, which may be mono. */
static void
fit_to_downstream (const GstCaps *caps, gint *rate, gint *channels)
{
  const gint wanted_rate = *rate, wanted_channels = *channels;

  for (guint i = 0; caps && i < gst_caps_get_size (caps); i++) {
    const GstStructure *structure = gst_caps_get_structure (caps, i);
    const gint count = nearest_value (structure, "channels", wanted_channels);

    if (i == 0 ||
        ABS (count - wanted_channels) < ABS (*channels - wanted_channels)) {
      *channels = count;
      *rate = nearest_value (structure, "rate", wanted_rate);
    }
  }
}

void
gst_dissolve_choose_audio_format (
    GstAudioInfo *info, const GstDissolvePlan *plan, const GstCaps *downstream)
{
  gint rate = plan->is_live ? DEFAULT_RATE : 0;
  gint channels = plan->is_live ? DEFAULT_CHANNELS : 0;
  const GstAudioInfo *widest = NULL;
  const DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    const GstDissolveInput *input = clip->input;
    const GstDissolveTrack *track = input ? input->track : NULL;

    if (!track)
      continue;
    rate = MAX (rate, track->info.rate);
    if (track->info.channels > channels) {
      channels = track->info.channels;
      widest = &track->info;
    }
  }
  rate = rate > 0 ? rate : DEFAULT_RATE;
  channels = channels > 0 ? channels : DEFAULT_CHANNELS;
  fit_to_downstream (downstream, &rate, &channels);

  /* Every encoder takes the usual layout, if there is one. */
  GstAudioChannelPosition positions[64];
  const guint64 mask = gst_audio_channel_get_fallback_mask (channels);
  const gboolean keeps_layout = !mask && widest && widest->channels == channels;

  gst_audio_channel_positions_from_mask (channels, mask, positions);
  gst_audio_info_set_format (info, GST_AUDIO_FORMAT_F32, rate, channels,
      keeps_layout ? widest->position : positions);
  GST_INFO_OBJECT (
      plan->element, "mixing %d channels at %d Hz", info->channels, info->rate);
}
