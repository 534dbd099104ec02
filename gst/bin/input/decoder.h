/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Decodes a media file for one input of the transition. Its pads are "sink",
 * "video" and "audio". They stay while decodebins come and go behind them: a
 * file that can be pulled from is closed while it is suspended, and the next
 * seek opens it again. */

#pragma once

#include "decoder-type.h"

G_BEGIN_DECLS

/* One thread that opens files in turn, so that few decoders run at once. */
GThreadPool *gst_dissolve_decoder_pool_new (void);

GstDissolveDecoder *gst_dissolve_decoder_new (
    const GstDissolveDecoderParams *params);
/* Call this once, in the PAUSED state. */
void gst_dissolve_decoder_start (GstDissolveDecoder *self);
/* For a file that is pulled. It does not block. */
void gst_dissolve_decoder_suspend (GstDissolveDecoder *self);

G_END_DECLS
