/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A host with a GL context of its own. It can make that GL pass for another
 * GPU, so that a machine with none runs the code that is meant for one. */

#pragma once

#include "gl/api.h"
#include "render/renderer.h"

/* What is left 0 is as the real GL has it. */
typedef struct
{
  const gchar *renderer, *vendor;
  gboolean has_no_vertex_textures;
  gfloat max_point_size;
  /* How far each call moves the clock that the core reads. */
  gint draw_microseconds, dispatch_microseconds;
} FakeGpu;

/* There is one at a time. */
typedef struct
{
  DissolveContext context; /* for a renderer; it has no destroy() */
  DissolveGl gl;
  /* These count calls, and are atomic. */
  gint programs_made, programs_made_on_shared, live_objects;
  gint live_threads; /* those that called GL, other than the host's; atomic */
} Host;

Host *host_open (FakeGpu gpu);
void host_close (Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Host, host_close)

/* Takes a job with RGBA frames in memory, and draws it from and to textures.
 * Gives a new frame that is like the job's output. */
DissolveFrame host_draw (Host *host, DissolveRenderer *renderer,
    const DissolveJob *job, GError **error);
