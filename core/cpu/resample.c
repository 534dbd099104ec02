/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "resample.h"

#include <math.h>

#include "constants.h"
#include "parallel.h"
#include "video/color-repr.h"

#define SHARED static
#define abs fabsf
#include "shared/kernel.glsl"

/* Lines that are filtered together. They lie side by side in memory, so that
 * the compiler vectorizes the second stage. */
#define N_LINES 8

/* The taps of each sample along one axis. */
typedef struct
{
  guint n_taps;
  gint first, end; /* the samples that are drawn */
  guint *indices; /* in the source */
  gfloat *weights;
} Filter;

static Filter
filter_new (const DissolveResampleStep *step, guint axis, guint target_axis)
{
  const DissolveRect area = step->area;
  const gdouble *to_source = step->to_source.rows[axis];
  const guint n_taps = step->taps[axis];
  const gint first = target_axis ? area.y : area.x,
             end = first + (target_axis ? area.h : area.w);
  const Filter filter = { n_taps, first, end,
    g_new (guint, (gsize) end * n_taps), g_new (gfloat, (gsize) end * n_taps) };

  for (gint i = first; i < end; i++) {
    const gdouble center = to_source[target_axis] * (i + 0.5) + to_source[2];
    const gdouble start = floor (center - 0.5 * n_taps + 0.5);
    guint *indices = filter.indices + (gsize) i * n_taps;
    gfloat *weights = filter.weights + (gsize) i * n_taps, total = 0;

    for (guint tap = 0; tap < n_taps; tap++) {
      indices[tap] = (guint) CLAMP (start + tap, 0, step->extent[axis] - 1);
      weights[tap] = kernel ((gint) n_taps,
          (gfloat) ((start + tap + 0.5 - center) / step->footprint[axis]));
      total += weights[tap];
    }
    for (guint tap = 0; tap < n_taps; tap++)
      weights[tap] /= total;
  }
  return filter;
}

typedef struct
{
  DissolveSamples source, target;
  Filter down, across;
  gsize line_length; /* in samples */
  gsize line_step, texel_step; /* in the target */
  gint code_size, max_code; /* a 10-bit code may be stored shifted */
} Job;

/* Filters the source's rows into one line. */
static void
filter_down (const Job *job, gint index, gfloat *restrict line)
{
  const DissolveSamples *source = &job->source;
  const gsize n_taps = job->down.n_taps, length = job->line_length;
  const gfloat highest = (gfloat) (job->code_size * job->max_code);

  for (gsize x = 0; x < length; x++)
    line[x] = 0;
  for (gsize tap = index * n_taps; tap < (index + 1) * n_taps; tap++) {
    const gsize start =
        (gsize) job->down.indices[tap] * source->width * source->n_channels;
    const gfloat weight = job->down.weights[tap];

    if (source->sample_size == 1)
      for (gsize x = 0; x < length; x++)
        line[x] +=
            weight * (gfloat) ((const guint8 *) source->samples)[start + x];
    else
      for (gsize x = 0; x < length; x++)
        line[x] +=
            weight * (gfloat) ((const guint16 *) source->samples)[start + x];
  }
  /* The pass stores this stage in a texture, which clips a cubic's overshoot.
   */
  for (gsize x = 0; x < length; x++) {
    const gfloat value = MAX (line[x], 0);

    line[x] = MIN (value, highest);
  }
}

static void
filter_across (
    const Job *job, const gfloat *lines, gint first_line, gint n_lines)
{
  const Job local = *job;
  const gsize n_taps = local.across.n_taps,
              n_channels = local.source.n_channels;

  for (gsize x = local.across.first; x < (gsize) local.across.end; x++) {
    for (gsize c = 0; c < n_channels; c++) {
      gsize index = first_line * local.line_step + x * local.texel_step + c;
      gfloat sums[N_LINES] = { 0 };
      gint codes[N_LINES];

      for (gsize tap = x * n_taps; tap < (x + 1) * n_taps; tap++) {
        const gfloat *column =
            lines + (local.across.indices[tap] * n_channels + c) * N_LINES;

        for (gsize i = 0; i < N_LINES; i++)
          sums[i] += local.across.weights[tap] * column[i];
      }
      for (gsize i = 0; i < N_LINES; i++)
        codes[i] = (gint) (sums[i] * (1 / (gfloat) local.code_size) +
            (gfloat) (0.5 + TIE_BREAK));
      for (gsize i = 0; i < N_LINES; i++)
        codes[i] = local.code_size * CLAMP (codes[i], 0, local.max_code);
      for (gint i = 0; i < n_lines; i++, index += local.line_step) {
        if (local.target.sample_size == 1)
          ((guint8 *) local.target.samples)[index] = (guint8) codes[i];
        else
          ((guint16 *) local.target.samples)[index] = (guint16) codes[i];
      }
    }
  }
}

static void
filter_lines (guint index, gpointer data)
{
  const Job *job = data;
  const gsize length = job->line_length;
  const gint first = job->down.first + (gint) index * N_LINES;
  g_autofree gfloat *lines = g_new (gfloat, 2 * length * N_LINES);
  gfloat *columns = lines + N_LINES * length;

  for (gint i = 0; i < N_LINES; i++)
    filter_down (job, MIN (first + i, job->down.end - 1), lines + i * length);
  for (gsize x = 0; x < length; x++)
    for (gsize i = 0; i < N_LINES; i++)
      columns[x * N_LINES + i] = lines[i * length + x];
  filter_across (job, columns, first, MIN (N_LINES, job->down.end - first));
}

gboolean
dissolve_can_resample (
    const DissolveResampling *resampling, const DissolvePixelFormat *format)
{
  return resampling->n_stages == 2 &&
      resampling->steps[0][0].fields == DISSOLVE_FIELDS_NONE &&
      (format->packing == PACKED_PLANAR ||
          format->packing == PACKED_SEMI_PLANAR);
}

void
dissolve_resample (const DissolveResampling *resampling,
    const DissolveFrame *input, guint plane, DissolveSamples source,
    DissolveSamples target)
{
  const DissolveResampleStep *across = &resampling->steps[1][plane];
  const gboolean is_transposed = (input->orientation & ORIENT_TRANSPOSE) != 0;
  const gsize row_length = (gsize) target.width * target.n_channels;
  const gdouble levels = dissolve_pixel_format_levels (input->format);
  Job job = {
    .source = source,
    .target = target,
    .down = filter_new (&resampling->steps[0][plane], 1, 1),
    .across = filter_new (across, 0, is_transposed),
    .line_length = (gsize) across->extent[0] * source.n_channels,
    .line_step = is_transposed ? target.n_channels : row_length,
    .texel_step = is_transposed ? row_length : target.n_channels,
    .code_size = (gint) round (
        (source.sample_size == 1 ? G_MAXUINT8 : G_MAXUINT16) / levels),
    .max_code = (gint) round (levels *
        dissolve_color_repr_get_max_value (dissolve_color_repr_of (input))),
  };

  dissolve_parallel_for (
      (job.down.end - job.down.first + N_LINES - 1) / N_LINES, filter_lines,
      &job);
  g_free (job.down.indices);
  g_free (job.down.weights);
  g_free (job.across.indices);
  g_free (job.across.weights);
}
