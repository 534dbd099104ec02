/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "plan.h"

G_BEGIN_DECLS

/* The format to mix in: the highest rate and the most channels of any input, or
 * the nearest that `downstream` takes. That may be NULL. A live output may
 * start before its inputs do, so it has at least 48 kHz and stereo. */
void gst_dissolve_choose_audio_format (
    GstAudioInfo *info, const GstDissolvePlan *plan, const GstCaps *downstream);

G_END_DECLS
