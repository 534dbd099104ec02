/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One use of a decodebin, from opening the file to closing it. Only the decoder
 * includes this. */

#pragma once

#include "decoder-type.h"

G_BEGIN_DECLS

enum
{
  VIDEO,
  AUDIO,
  N_STREAMS
};

/* Its pads have no parent, and hold it as their private data. */
typedef struct
{
  GstDissolveDecoder *decoder;
  GstPad *feed, *sinkpads[N_STREAMS];

  GMutex state_lock; /* for making and removing the decodebin */
  GstElement *bin; /* with the decodebin, and any image decoder */

  /* Under the decoder's lock. */
  gboolean is_stale; /* nothing more of it is wanted */
  gboolean is_linked, has_frame;
  GstEvent *seek; /* to do once it is linked, or NULL */
  gboolean awaits_flush[N_STREAMS]; /* of that seek */
} GstDissolveSession;

struct _GstDissolveDecoder
{
  GstBin parent;

  GstDissolveDecoderParams params;
  GstPad *sinkpad, *srcpads[N_STREAMS];

  GMutex lock;
  GCond changed;
  GList *sessions; /* that are not closed yet; it holds them */
  GstDissolveSession *current; /* or NULL */
  gboolean is_started, is_image;
  gint64 start; /* the file's first stream time, or -1 until it is known */
};

void gst_dissolve_session_unref (GstDissolveSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveSession, gst_dissolve_session_unref)

/* Call these without the decoder's lock. */

/* A reference, or NULL. */
GstDissolveSession *gst_dissolve_session_get_current (GstDissolveDecoder *self);
/* Replaces the current session, unless the decoder has stopped. A file that is
 * pulled is opened later, and then gets `seek`, which may be NULL. */
void gst_dissolve_session_begin (GstDissolveDecoder *self, GstEvent *seek);
/* Drops what the current session still outputs, and has it closed later. */
void gst_dissolve_session_retire (GstDissolveDecoder *self);
/* Closes all sessions now, and stops the decoder. */
void gst_dissolve_session_close_all (GstDissolveDecoder *self);

/* The function of the decoders' thread pool. */
void gst_dissolve_session_run (gpointer session, gpointer unused);
/* Passes on an error or a warning of the current session. An error gets the
 * pad's name. */
void gst_dissolve_session_report (
    GstDissolveDecoder *self, GstMessage *message);

G_END_DECLS
