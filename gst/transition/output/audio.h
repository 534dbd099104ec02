/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Pushes the mixed audio. It is for the element's thread, with no lock held. */

#pragma once

#include <gst/audio/audio.h>

G_BEGIN_DECLS

/* All zeros push nothing. */
typedef struct
{
  GstAudioInfo info; /* its rate is 0 if nothing has been mixed yet */
  GstEvent *segment;
  GstBuffer *buffer;
} GstDissolveAudioJob;

/* Takes the job's event and buffer. The stream joins the group of the one on
 * `video_pad`. Only a flush or an error is a reason for the video to stop. */
GstFlowReturn gst_dissolve_audio_push (
    GstPad *pad, GstPad *video_pad, GstDissolveAudioJob *job);

G_END_DECLS
