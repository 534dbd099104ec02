/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The decoder's type, for the element and for its sessions. */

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

G_END_DECLS
