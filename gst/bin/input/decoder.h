/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Decodes a media file for one input of the transition. Its pads are "sink",
 * "video" and "audio". They stay while decodebins come and go behind them: a
 * file that can be pulled from is closed while it is suspended, and the next
 * seek opens it again. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_DECODER (gst_dissolve_decoder_get_type ())
G_DECLARE_FINAL_TYPE (
    GstDissolveDecoder, gst_dissolve_decoder, GST, DISSOLVE_DECODER, GstBin)

typedef struct
{
  const gchar *name; /* of the bin's pad, for messages */
  /* From gst_dissolve_decoder_pool_new (), or NULL if the bytes are pushed. */
  GThreadPool *pool;
  gboolean (*wants_audio) (gpointer data);
  /* The application has sent an EOS, which cuts the file short. */
  gboolean (*is_ending) (gpointer data);
  /* The file has audio, so the pad is about to get its first event. */
  void (*link_audio) (gpointer data, GstPad *pad);
  gpointer data;
} GstDissolveDecoderParams;

/* One thread that opens files in turn, so that few decoders run at once. */
GThreadPool *gst_dissolve_decoder_pool_new (void);

GstDissolveDecoder *gst_dissolve_decoder_new (
    const GstDissolveDecoderParams *params);
/* Call this once, in the PAUSED state. */
void gst_dissolve_decoder_start (GstDissolveDecoder *self);
/* For a file that is pulled. It does not block. */
void gst_dissolve_decoder_suspend (GstDissolveDecoder *self);

G_END_DECLS
