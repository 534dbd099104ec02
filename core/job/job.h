/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/image.h"
#include "look/look.h"
#include "shader/file.h"
#include "video/frame.h"

G_BEGIN_DECLS

/* What to draw if the shader file does not compile. With anything but an error,
 * the renderer has a warning for the host to take. */
typedef enum
{
  DISSOLVE_FALLBACK_ERROR,
  DISSOLVE_FALLBACK_LAST_LOOK, /* an error if no look has worked yet */
  DISSOLVE_FALLBACK_CROSSFADE, /* also if the look names a file that the job
                                  lacks */
} DissolveFallback;

/* A job is everything that one output frame depends on. It owns nothing that it
 * points to. */
typedef struct
{
  const DissolveLook *look; /* with this frame's amount */
  gdouble time; /* in seconds; flames and flakes move with it */
  DissolveImage *map_file; /* from look->noise_location; NULL for the pattern */
  /* From look->shader_location and shader_uniforms; NULL for the style. */
  DissolveShaderFile *shader_file;
  DissolveFallback fallback;

  /* A burns away. In a transition B replaces it, and either may be missing.
   * An opaque background then fills their transparent parts, and burns with A.
   * Otherwise there is no B, and the background lies behind A. */
  gboolean is_transition;
  DissolveFrame a, b;
  DissolveFrame matte; /* if present, it replaces the map */
  DissolveFrame out;

  /* A live frame must not wait. While a new look is prepared in the background,
   * the frame is drawn with the previous look. */
  gboolean is_live;
  /* The same renderer draws other streams' frames in between, so it keeps the
   * cached textures of each. Not for a live frame. */
  gboolean is_interleaved;
} DissolveJob;

G_END_DECLS
