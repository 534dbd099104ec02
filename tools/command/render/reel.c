/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "render.h"

#include <libavutil/threadmessage.h>

#define QUEUE_LENGTH 4

struct _Reel
{
  const Project *project;
  AVFrame *background;
  GThread *decoding, *drawing;
  AVThreadMessageQueue *decoded, *drawn;
};

static gboolean
is_burning (const DissolveScene *scene)
{
  return scene->progress > 0 && scene->progress < 1;
}

/* NULL for the background. The matte is opened anew for each burn, as not every
 * file can be sought. */
static AVFrame *
read_track (const Reel *self, VideoTrack *track, const DissolveClip *entry,
    gint64 n, gboolean is_matte)
{
  const Project *project = self->project;
  const Clip *clip = is_matte ? &project->matte.clip : entry->input;
  gint64 time = timeline_get_time (&project->timeline, n) - entry->start;
  gint64 duration = timeline_get_time (&project->timeline, 1);

  if (!clip)
    return NULL;
  if (track->entry != entry) {
    video_track_clear (track);
    video_track_open (track, clip, project, self->background, is_matte);
    track->entry = entry;
  }
  if (is_matte && project->matte.span > 0) {
    time = av_rescale (time, project->matte.span, entry->overlap);
    duration = av_rescale (duration, project->matte.span, entry->overlap);
  }
  return video_track_read (track, time, duration);
}

static gpointer
decode (gpointer data)
{
  const Reel *self = data;
  /* At most two clips show at once, and they are neighbors. */
  g_auto (VideoTrack) even = { 0 }, odd = { 0 }, matte = { 0 };
  VideoTrack *const tracks[] = { &even, &odd };

  for (gint64 n = 0; n < self->project->timeline.n_frames; n++) {
    const DissolveScene scene =
        timeline_get_scene (&self->project->timeline, n);
    const DissolveClip *a = scene.progress < 1 ? scene.a : scene.b;
    Layers layers = { 0 };

    layers.a = read_track (self, tracks[a->number % 2], a, n, FALSE);
    if (is_burning (&scene))
      layers.b =
          read_track (self, tracks[scene.b->number % 2], scene.b, n, FALSE);
    if (is_burning (&scene) && self->project->options.matte)
      layers.matte = read_track (self, &matte, scene.b, n, TRUE);
    av_thread_message_queue_send (self->decoded, &layers, 0);
  }
  return NULL;
}

static AVFrame *
draw_burn (const Project *project, Painter *painter, const DissolveScene *scene,
    gint64 n, Layers *layers)
{
  const gboolean has_burn_in =
      timeline_get_entry (&project->timeline, 1)->overlap > 0;
  DissolveJob job = { .time = to_seconds (
                          timeline_get_time (&project->timeline, n)) };
  DissolveLook look =
      looks_get (&project->looks, scene->b->number - 1 - !has_burn_in, &job);

  look.background_color = project->format.background;
  look.amount = dissolve_timing_ease (scene->progress, look.dissolve_easing);
  /* The first clip burns in as it would burn out, but backwards. */
  if (!layers->a) {
    layers->a = g_steal_pointer (&layers->b);
    look.amount = 1 - look.amount;
    look.invert ^= look.matte_mode == DISSOLVE_MATTE_TRACK;
  }
  job.look = &look;
  return painter_draw (painter, job, layers);
}

/* Only a frame in another color space needs drawing. `converted` caches the
 * result, as a still repeats its frame. */
static AVFrame *
draw_idle (
    const Reel *self, Painter *painter, Layers *layers, AVFrame **converted)
{
  const AVFrame *frame = layers->a ? layers->a : self->background;
  gpointer serial = frame->opaque;

  if (frame->color_primaries == painter->output->primaries &&
      frame->color_trc == painter->output->transfer)
    return av_frame_clone (frame);

  if (!*converted || (*converted)->opaque != serial) {
    DissolveLook look =
        *dissolve_shipped_get (dissolve_shipped_find ("crossfade"));

    look.background_color = self->project->format.background;
    frame_free (*converted);
    *converted = painter_draw (painter, (DissolveJob){ .look = &look }, layers);
    (*converted)->opaque = serial;
  }
  return av_frame_clone (*converted);
}

static void
compile_shaders (const Reel *self, Painter *painter)
{
  const Looks *looks = &self->project->looks;

  for (guint i = 0; i < looks->length; i++) {
    if (!looks->shaders[i])
      continue;

    const DissolveJob job = { &looks->at[i], .map_file = looks->maps[i],
      .shader_file = looks->shaders[i] };
    Layers layers = { .a = av_frame_clone (self->background) };

    frame_free (painter_draw (painter, job, &layers));
    frame_free (layers.a);
  }
}

static gpointer
draw (gpointer data)
{
  const Reel *self = data;
  const Project *project = self->project;
  g_auto (Painter) painter = { .output = &project->format.video };
  g_autoptr (AVFrame) converted = NULL;

  /* So that a missing GL or a bad shader is reported at once. */
  if (project->timeline.has_burns) {
    painter_start (&painter);
    compile_shaders (self, &painter);
  }

  for (gint64 n = 0; n < project->timeline.n_frames; n++) {
    const DissolveScene scene = timeline_get_scene (&project->timeline, n);
    Layers layers;

    av_thread_message_queue_recv (self->decoded, &layers, 0);
    AVFrame *frame = check_memory (is_burning (&scene)
            ? draw_burn (project, &painter, &scene, n, &layers)
            : draw_idle (self, &painter, &layers, &converted));
    frame_free (layers.a);
    frame_free (layers.b);
    frame_free (layers.matte);
    frame->pts = n;
    av_thread_message_queue_send (self->drawn, &frame, 0);
  }
  av_thread_message_queue_set_err_recv (self->drawn, AVERROR_EOF);
  return NULL;
}

Reel *
reel_start (const Project *project)
{
  Reel *self = g_new0 (Reel, 1);

  self->project = project;
  self->background = conform_make_background (&project->format);
  av_thread_message_queue_alloc (&self->decoded, QUEUE_LENGTH, sizeof (Layers));
  av_thread_message_queue_alloc (&self->drawn, QUEUE_LENGTH, sizeof (gpointer));
  check_memory (self->decoded);
  check_memory (self->drawn);
  self->decoding = g_thread_new ("decode", decode, self);
  self->drawing = g_thread_new ("draw", draw, self);
  return self;
}

AVFrame *
reel_read (Reel *reel)
{
  AVFrame *frame = NULL;

  if (av_thread_message_queue_recv (reel->drawn, &frame, 0) >= 0)
    return frame;
  g_thread_join (reel->decoding);
  g_thread_join (reel->drawing);
  av_thread_message_queue_free (&reel->decoded);
  av_thread_message_queue_free (&reel->drawn);
  frame_free (reel->background);
  g_free (reel);
  return NULL;
}
