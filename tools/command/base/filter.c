/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

static gchar *
describe (const AVFrame *frame, const gchar *chain)
{
  gchar layout[256];

  if (frame->width > 0)
    return g_strdup_printf (
        "buffer=video_size=%dx%d:pix_fmt=%d:time_base=1/%d,%s,buffersink",
        frame->width, frame->height, frame->format, TIME_BASE.den, chain);

  av_channel_layout_describe (&frame->ch_layout, layout, sizeof layout);
  return g_strdup_printf (
      "abuffer=sample_rate=%d:sample_fmt=%s:channel_layout=%s:time_base=1/%d,%s,abuffersink",
      frame->sample_rate, av_get_sample_fmt_name (frame->format), layout,
      frame->sample_rate, chain);
}

static void
build (Filter *self)
{
  AVFilterInOut *inputs = NULL, *outputs = NULL;

  self->graph = check_memory (avfilter_graph_alloc ());
  check_av (
      avfilter_graph_parse2 (self->graph, self->description, &inputs, &outputs),
      self->description);
  /* They are listed in order, until configuring adds converters. */
  self->source = self->graph->filters[0];
  self->sink = self->graph->filters[self->graph->nb_filters - 1];
  check_av (avfilter_graph_config (self->graph, NULL), self->description);
}

/* NULL ends the stream. */
static void
run (Filter *self, const AVFrame *input)
{
  check_av (av_buffersrc_write_frame (self->source, input), self->description);
  for (;;) {
    g_autoptr (AVFrame) frame = check_memory (av_frame_alloc ());
    const gint result = av_buffersink_get_frame (self->sink, frame);

    if (result == AVERROR (EAGAIN) || result == AVERROR_EOF)
      return;
    check_av (result, self->description);
    frame->pts =
        av_rescale_q (frame->pts, av_buffersink_get_time_base (self->sink),
            frame->width > 0 ? TIME_BASE : av_make_q (1, frame->sample_rate));
    g_queue_push_tail (&self->ready, g_steal_pointer (&frame));
  }
}

void
filter_send (Filter *filter, const AVFrame *frame, const gchar *chain)
{
  g_autofree gchar *description = describe (frame, chain);

  if (g_strcmp0 (description, filter->description) != 0) {
    filter_flush (filter);
    filter->description = g_steal_pointer (&description);
    build (filter);
  }
  run (filter, frame);
}

void
filter_flush (Filter *filter)
{
  if (filter->graph)
    run (filter, NULL);
  avfilter_graph_free (&filter->graph);
  g_clear_pointer (&filter->description, g_free);
}

AVFrame *
filter_receive (Filter *filter)
{
  return g_queue_pop_head (&filter->ready);
}

void
filter_clear (Filter *filter)
{
  filter_flush (filter);
  g_queue_clear_full (&filter->ready, (GDestroyNotify) frame_free);
}
