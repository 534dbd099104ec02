/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Moves frames between OBS's textures and the core's, on the GPU. Call these
 * while OBS's context is current. */

#pragma once

#include "module.h"

typedef struct
{
  guint width, height;
  enum gs_color_space space;
} Format;

/* Initialize it to zeros. */
typedef struct
{
  gs_texrender_t *a, *b, *out; /* in the core's format */
  gs_texrender_t *result; /* in OBS's */
} Textures;

/* The color space that a source draws in without converting. */
enum gs_color_space preferred_color_space (obs_source_t *source);

/* A frame in the core's format. `texture` is NULL for one with no pixels. */
DissolveFrame to_frame (Format format, gs_texrender_t *texture);

/* Between these two, draw with the returned effect's technique "Encode". It is
 * NULL if the texture cannot be made, and then there is nothing to end. */
gs_effect_t *texture_begin_encoding (gs_texrender_t **texture, Format format);
void texture_end (gs_texrender_t *texture);
/* The same, for one of OBS's textures. NULL is transparent. */
void texture_encode (
    gs_texrender_t **texture, Format format, gs_texture_t *from);

/* Converts one of the core's textures into `result`. NULL is transparent. */
void textures_decode (Textures *textures, Format format, gs_texrender_t *from);
/* Draws `result` into OBS's current target. */
void textures_present (const Textures *textures);

void textures_clear (Textures *textures);
/* Call this when libobs shuts down. */
void textures_unload (void);
