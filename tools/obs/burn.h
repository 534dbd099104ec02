/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the transition and the filter have in common: a look, its files, and a
 * renderer. OBS's graphics lock guards it, as any thread may render a source.
 */

#pragma once

#include "textures.h"

typedef struct
{
  obs_source_t *source;
  DissolveRenderer *renderer;
  DissolveMapLoader *map_loader;
  DissolveShaderFile *shader_file;
  DissolveLook look;
  Textures textures;
  Format format; /* at the last tick */
  gdouble until_settled; /* in seconds, after a change of format */
  Format warm_format; /* in which this look has been drawn once, or zeros */
  gboolean has_failed; /* and that has been logged */

  gboolean wants_new_seed;
  guint seed;
  gdouble time; /* since this burn began */
  gboolean is_drawn, is_burning; /* in this frame */
  gboolean was_burning; /* in the last one */
} Burn;

/* Do not call these two with the graphics lock, which the renderer's thread may
 * be waiting for. */
gboolean burn_init (Burn *burn, obs_source_t *source, obs_data_t *settings);
void burn_clear (Burn *burn);

void burn_update (Burn *burn, obs_data_t *settings);

/* Call this once per frame. Between burns, it prepares for one in that format,
 * unless that has no size. */
void burn_tick (Burn *burn, gdouble seconds, Format format, gboolean has_b);

/* Burns from `textures.a` into `textures.result`. */
void burn_draw (Burn *burn, Format format, gboolean has_b, gdouble amount);
