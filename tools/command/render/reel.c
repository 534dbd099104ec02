/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "reel.h"

#include <libavutil/threadmessage.h>

#include "base/report.h"
#include "painter.h"
#include "video-track.h"

#define QUEUE_LENGTH 4

/* An open video, and the entry of the timeline that it was opened for. */
typedef struct
{
  const DissolveClip *entry;
  VideoTrack *track;
} Slot;

struct _Reel
{
  const Timeline *timeline;
  const Looks *looks;
  const Matte *matte;
  AVFrame *background;
  Conformer conformer;

  /* The decoding thread's. At most two clips show at once. */
  Slot clips[2], matte_slot;

  /* The drawing thread's. */
  Painter painter;
  AVFrame *converted; /* the last idle frame that needed drawing */

  GThread *decoding, *drawing;
  AVThreadMessageQueue *decoded, *drawn;
};

static gboolean
is_burning (const DissolveScene *scene)
{
  return scene->progress > 0 && scene->progress < 1;
}

static VideoTrack *
open_track (Reel *self, Slot *slot, const DissolveClip *entry, const Clip *clip)
{
  if (slot->entry != entry) {
    g_clear_pointer (&slot->track, video_track_free);
    *slot = (Slot){ entry,
      video_track_open (clip, self->conformer, slot == &self->matte_slot) };
  }
  return slot->track;
}

/* NULL for the background. */
static AVFrame *
read_clip (Reel *self, const DissolveClip *entry, gint64 time)
{
  if (!entry->input)
    return NULL;
  return video_track_read (
      open_track (self, &self->clips[entry->number % 2], entry, entry->input),
      time - entry->start, timeline_get_time (self->timeline, 1));
}

/* It is opened anew for each burn, as not every file can be sought. */
static AVFrame *
read_matte (Reel *self, const DissolveClip *entry, gint64 time)
{
  const gint64 span = matte_get_span (self->matte);
  const gint64 length = span > 0 ? span : entry->overlap;

  return video_track_read (
      open_track (self, &self->matte_slot, entry, &self->matte->clip),
      av_rescale (time - entry->start, length, entry->overlap),
      av_rescale (
          timeline_get_time (self->timeline, 1), length, entry->overlap));
}

static gpointer
decode (gpointer data)
{
  Reel *self = data;

  for (gint64 n = 0; n < self->timeline->n_frames; n++) {
    const DissolveScene scene = timeline_get_scene (self->timeline, n);
    const gint64 time = timeline_get_time (self->timeline, n);
    Layers layers = {
      .a = read_clip (self, scene.progress < 1 ? scene.a : scene.b, time),
    };

    if (is_burning (&scene))
      layers.b = read_clip (self, scene.b, time);
    if (is_burning (&scene) && self->matte)
      layers.matte = read_matte (self, scene.b, time);
    av_thread_message_queue_send (self->decoded, &layers, 0);
  }
  return NULL;
}

static AVFrame *
draw_burn (Reel *self, const DissolveScene *scene, gint64 time, Layers *layers)
{
  const gboolean has_burn_in =
      timeline_get_entry (self->timeline, 1)->overlap > 0;
  DissolveJob job = { .time = to_seconds (time) };
  DissolveLook look = looks_get (
      self->looks, scene->b->number - 1 - !has_burn_in, &job.map_file);

  look.background_color = self->conformer.output->background;
  look.amount = dissolve_timing_ease (scene->progress, look.dissolve_easing);
  /* The first clip burns in as it would burn out, but backwards. */
  if (!layers->a) {
    layers->a = g_steal_pointer (&layers->b);
    look.amount = 1 - look.amount;
    look.invert ^= look.matte_mode == DISSOLVE_MATTE_TRACK;
  }
  job.look = &look;
  return painter_draw (&self->painter, job, layers);
}

/* It is ready to encode, unless it is in another color space. */
static AVFrame *
draw_idle (Reel *self, Layers *layers)
{
  const VideoFormat *output = &self->conformer.output->video;
  const AVFrame *frame = layers->a ? layers->a : self->background;
  const gpointer serial = frame->opaque;

  if (frame->color_primaries == output->primaries &&
      frame->color_trc == output->transfer)
    return av_frame_clone (frame);

  if (!self->converted || self->converted->opaque != serial) {
    DissolveLook look;

    dissolve_look_load (&look, "crossfade", NULL);
    look.background_color = self->conformer.output->background;
    frame_free (self->converted);
    self->converted =
        painter_draw (&self->painter, (DissolveJob){ .look = &look }, layers);
    self->converted->opaque = serial;
  }
  return av_frame_clone (self->converted);
}

static gpointer
draw (gpointer data)
{
  Reel *self = data;

  /* So that a missing GL is reported at once. */
  if (timeline_has_burns (self->timeline))
    painter_start (&self->painter);

  for (gint64 n = 0; n < self->timeline->n_frames; n++) {
    const DissolveScene scene = timeline_get_scene (self->timeline, n);
    Layers layers;

    av_thread_message_queue_recv (self->decoded, &layers, 0);
    AVFrame *frame = check_memory (is_burning (&scene)
            ? draw_burn (
                  self, &scene, timeline_get_time (self->timeline, n), &layers)
            : draw_idle (self, &layers));
    frame_free (layers.a);
    frame_free (layers.b);
    frame_free (layers.matte);
    frame->pts = n;
    av_thread_message_queue_send (self->drawn, &frame, 0);
  }
  return NULL;
}

Reel *
reel_start (const Timeline *timeline, const OutputFormat *output,
    const Looks *looks, const Matte *matte, DissolveFrameFit fit)
{
  Reel *self = g_new (Reel, 1);
  AVFrame *background = conform_make_background (output);

  *self = (Reel){ timeline, looks, matte, background,
    { output, background, .fit = fit }, .painter.output = &output->video };
  check_av (av_thread_message_queue_alloc (
                &self->decoded, QUEUE_LENGTH, sizeof (Layers)),
      NULL);
  check_av (av_thread_message_queue_alloc (
                &self->drawn, QUEUE_LENGTH, sizeof (AVFrame *)),
      NULL);
  self->decoding = g_thread_new ("decode", decode, self);
  self->drawing = g_thread_new ("draw", draw, self);
  return self;
}

AVFrame *
reel_read (Reel *reel)
{
  AVFrame *frame = NULL;

  av_thread_message_queue_recv (reel->drawn, &frame, 0);
  return frame;
}

void
reel_free (Reel *reel)
{
  g_thread_join (reel->decoding);
  g_thread_join (reel->drawing);
  av_thread_message_queue_free (&reel->decoded);
  av_thread_message_queue_free (&reel->drawn);
  for (gsize i = 0; i < G_N_ELEMENTS (reel->clips); i++)
    g_clear_pointer (&reel->clips[i].track, video_track_free);
  g_clear_pointer (&reel->matte_slot.track, video_track_free);
  painter_clear (&reel->painter);
  frame_free (reel->converted);
  frame_free (reel->background);
  g_free (reel);
}
