/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "request.h"

G_BEGIN_DECLS

/* The shaders' uniforms, under the names that they have there. The shaders
 * explain each one. */

typedef struct
{
  gfloat size[2];
  gfloat fit[4];
  gfloat chroma[4];
  gfloat red[4], green[4], blue[4];
} GstDissolveInputUniforms;

/* The cached field is stale exactly when one of these, or the map, changes. */
typedef struct
{
  gfloat frame_size[2];
  gfloat frame_extent[2];
  gfloat map_transform[4];
  gfloat map_weight;
  gfloat sweep_plane[3];
  gfloat sweep_circle[4];
  gfloat sweep_circle_weight;
} GstDissolveFieldUniforms;

typedef struct
{
  GstDissolveFieldUniforms field;
  GstDissolveInputUniforms input_a, input_b;

  gfloat edge_offset;
  gfloat softness;
  gfloat tint[4];
  gfloat background[4];
  gfloat burn_size;
  gfloat burn_color[3];
  gfloat burn_brightness;
  gfloat burn_strength;
  gfloat band_scale;
  gfloat band_color[3];

  gfloat fire_time;
  gfloat fire_scale;
  gfloat fire_air;
  gfloat fire_layers[4];

  gfloat chroma_site[2];
  gfloat output_x[4], output_y[4];

  /* These describe textures, so the renderer fills them in. */
  gfloat target_size[2];
  gfloat map_size[2];
  gfloat map_bytes[4];
} GstDissolveUniforms;

#define GST_DISSOLVE_LATTICE_SIZE 256

void gst_dissolve_uniforms_init (
    GstDissolveUniforms *uniforms, const GstDissolveRequest *request);

/* Selects which plane of a YUV output is drawn. */
void gst_dissolve_uniforms_set_plane (
    GstDissolveUniforms *uniforms, const GstVideoInfo *output, guint plane);

G_END_DECLS
