/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "project/project.h"

/* alpha.c: operations on frames with straight alpha, which keep the color of a
 * transparent pixel from showing in its neighbors. */

/* These change a frame of RGBA or RGBA64 in place. Compositing it over
 * transparent black premultiplies it. */
void alpha_composite (AVFrame *frame, const gdouble color[4]);
void alpha_unpremultiply (AVFrame *frame);

/* Replaces a frame of YUVA 4:4:4 and even size with one of YUVA 4:2:0. */
void alpha_subsample_chroma (AVFrame **frame);

/* conform.c: brings an input's frames to the output's size and format, on the
 * CPU. A frame is then the same whether it goes to a burn or straight to the
 * encoder. */

/* Set the first four members. The rest start as zeros. */
typedef struct
{
  const OutputFormat *output;
  const AVFrame *background; /* from conform_make_background() */
  DissolveOrientation orientation;
  DissolveFrameFit fit;

  Filter to_rgba, scale_rgba, scale, orient, finish;
} Conformer;

void conformer_clear (Conformer *conformer);

/* A frame of the output that shows only the background. */
AVFrame *conform_make_background (const OutputFormat *output);

/* Where a frame of that format lies in the output, once it is upright. It may
 * extend beyond the output. */
DissolveRect conform_place (
    const Conformer *conformer, const VideoFormat *stored);

/* Replaces the frame. One in another color space keeps that, and gets no
 * letterbox bars, as the core has to convert it. */
void conform_frame (Conformer *conformer, AVFrame **frame);

/* Replaces a matte's frame. Its channels are data, so it is only made upright,
 * and no larger than the output. */
void conform_matte (Conformer *conformer, AVFrame **frame);

/* video-track.c: the frame of one input that shows at a given time. */

/* It starts as all zeros. */
typedef struct
{
  const DissolveClip *entry; /* that the reel opened it for */
  const Clip *clip;
  gboolean is_matte;
  Source source;
  Filter deinterlacer;
  Conformer conformer;

  AVFrame *current; /* conformed */
  AVFrame *next; /* as decoded; NULL at the end */
} VideoTrack;

void video_track_open (VideoTrack *track, const Clip *clip,
    const Project *project, const AVFrame *background, gboolean is_matte);
void video_track_clear (VideoTrack *track);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (VideoTrack, video_track_clear)

/* The frame for the output frame that spans that time, counted from the clip's
 * first frame. Times must not decrease. After its end, the last frame is held.
 * Frames with the same `opaque` have the same pixels. */
AVFrame *video_track_read (VideoTrack *track, gint64 start, gint64 duration);

/* painter.c: has the core draw frames. This is the only file that uses GL. */

/* The frames that a job draws. Only A is required. */
typedef struct
{
  AVFrame *a, *b, *matte;
} Layers;

/* Set `output`. The rest start as zeros. */
typedef struct
{
  const VideoFormat *output;
  DissolveOffscreen *offscreen;
  Filter for_a, for_b, for_matte, for_output;
} Painter;

/* Fails if there is no GL. Drawing calls this if the caller has not. */
void painter_start (Painter *painter);
void painter_clear (Painter *painter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Painter, painter_clear)

/* `job` has the look, the time and the files. The layers may be replaced. */
AVFrame *painter_draw (Painter *painter, DissolveJob job, Layers *layers);
/* The same, but an error does not end the program. */
AVFrame *painter_try_draw (
    Painter *painter, DissolveJob job, Layers *layers, GError **error);

/* reel.c: the output's video. One thread decodes and another draws, with a
 * short queue after each, so both overlap with the caller's encoding. */

typedef struct _Reel Reel;

Reel *reel_start (const Project *project);

/* The next frame, with its number as its `pts`. After the last frame, this
 * frees the reel and returns NULL. */
AVFrame *reel_read (Reel *reel);

/* audio-track.c: one input's audio, in the output's rate and layout, placed by
 * its timestamps. */

/* It leaves room for the overshoot of a lossy codec. */
#define LIMITER "alimiter=limit=0.95:level=false:latency=true"

typedef struct _AudioTrack AudioTrack;

AudioTrack *audio_track_open (const Clip *clip, const AVChannelLayout *layout);
void audio_track_free (AudioTrack *track);

/* One sample of each channel, or NULL for silence. The position counts samples
 * from the clip's first frame, and must not decrease. */
const gfloat *audio_track_read (AudioTrack *track, gint64 position);

/* mixer.c: joins the clips' audio, and crossfades it during the burns. */

/* Set `project`. The rest start as zeros. */
typedef struct
{
  const Project *project;
  guint number; /* of the latest entry that has begun */
  AudioTrack *track, *outgoing; /* NULL for silence */
  Filter limiter;
  gint64 n_mixed, n_read;
} Mixer;

/* The next frame of interleaved floats, with its `pts` in samples, or NULL at
 * the end. */
AVFrame *mixer_read (Mixer *mixer);
