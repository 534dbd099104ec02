/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "decoder.h"

#include "chain.h"
#include "report.h"

/* decodebin's GstAutoplugSelectResult, which no header has. */
typedef enum
{
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE,
  AUTOPLUG_SKIP,
} Autoplug;

typedef struct
{
  const gchar *path;
  TrackKind decoded;
  GstElement *picture, *sound;
  gboolean has_begun;
} Wiring;

TrackKind
track_kind (const GstCaps *caps)
{
  static const struct
  {
    const gchar *prefix;
    TrackKind kind;
  } kinds[] = {
    { "video/", TRACK_PICTURE },
    { "image/", TRACK_PICTURE },
    { "audio/", TRACK_SOUND },
    { "text/", TRACK_SUBTITLES },
    { "subpicture/", TRACK_SUBTITLES },
    { "closedcaption/", TRACK_SUBTITLES },
    { "application/x-ass", TRACK_SUBTITLES },
    { "application/x-ssa", TRACK_SUBTITLES },
    { "application/x-subtitle", TRACK_SUBTITLES },
  };
  const gchar *name = caps && gst_caps_get_size (caps) > 0
      ? gst_structure_get_name (gst_caps_get_structure (caps, 0))
      : "";

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_prefix (name, kinds[i].prefix))
      return kinds[i].kind;
  return TRACK_OTHER;
}

static gboolean
is_default (GstPad *track)
{
  g_autoptr (GstEvent) start =
      gst_pad_get_sticky_event (track, GST_EVENT_STREAM_START, 0);
  GstStreamFlags flags = GST_STREAM_FLAG_NONE;

  if (start)
    gst_event_parse_stream_flags (start, &flags);
  return (flags & GST_STREAM_FLAG_SELECT) != 0;
}

GstPad *
decoder_main_track (GstElement *decoder, TrackKind kind)
{
  GstPad *main_track = NULL;

  for (GList *link = decoder->srcpads; link; link = link->next) {
    g_autoptr (GstCaps) caps = gst_pad_get_current_caps (link->data);

    if (track_kind (caps) == kind &&
        (!main_track || (is_default (link->data) && !is_default (main_track))))
      main_track = link->data;
  }
  return main_track;
}

static Autoplug
select_element (GstElement *decoder, GstPad *pad, GstCaps *caps,
    GstElementFactory *factory, const Wiring *wiring)
{
  const gchar *klass =
      gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS);

  /* It would fetch whatever the file names. */
  if (strstr (klass, "Adaptive"))
    fail (wiring->path, "it is a playlist; give the clips themselves");

  /* With codec_data the packets are whole, and a parser would hide bad ones. */
  const gboolean is_for_decoding = strstr (klass, "Decoder") ||
      gst_structure_has_field (gst_caps_get_structure (caps, 0), "codec_data");
  return is_for_decoding && !(track_kind (caps) & wiring->decoded)
      ? AUTOPLUG_EXPOSE
      : AUTOPLUG_TRY;
}

static void
link_track (GstElement *decoder, TrackKind kind, GstElement *to)
{
  GstPad *track = decoder_main_track (decoder, kind);

  /* A track that is left unlinked ends in an error of the demuxer's. */
  if (track && to)
    gst_pad_link (track, to->sinkpads->data);
}

static void
link_tracks (GstElement *decoder, Wiring *wiring)
{
  wiring->has_begun = TRUE;
  link_track (decoder, TRACK_PICTURE, wiring->picture);
  link_track (decoder, TRACK_SOUND, wiring->sound);
}

/* Where two recordings were joined end to end, new tracks replace the old. */
static void
link_later_track (GstElement *decoder, GstPad *track, Wiring *wiring)
{
  if (wiring->has_begun)
    link_tracks (decoder, wiring);
}

GstElement *
decoder_add (GstElement *bin, const gchar *path, TrackKind decoded,
    GstElement *picture, GstElement *sound)
{
  GstElement *file = chain_add (bin, NULL, "filesrc", "location", path, NULL);
  GstElement *decoder = chain_add (bin, file, "decodebin", NULL);
  Wiring *wiring = g_new (Wiring, 1);

  *wiring = (Wiring){ path, decoded, picture, sound, FALSE };
  g_object_set_data_full (G_OBJECT (decoder), "wiring", wiring, g_free);
  g_signal_connect (
      decoder, "autoplug-select", G_CALLBACK (select_element), wiring);
  g_signal_connect (decoder, "no-more-pads", G_CALLBACK (link_tracks), wiring);
  g_signal_connect (
      decoder, "pad-added", G_CALLBACK (link_later_track), wiring);
  set_subject (bin, path);
  return decoder;
}
