/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "map.h"

#include <math.h>

#include "image/readers.h"

/* Limits the memory for a long, thin SVG that lies mostly outside the frame. */
#define LONGEST_OVERHANGING_SIDE 8192

void
dissolve_map_spec_set (DissolveMapSpec *spec, const DissolveMapSpec *from)
{
  const DissolveMapSpec copy = *from;

  if (copy.file)
    dissolve_image_ref (copy.file);
  dissolve_map_spec_clear (spec);
  *spec = copy;
}

void
dissolve_map_spec_clear (DissolveMapSpec *spec)
{
  g_clear_pointer (&spec->file, dissolve_image_unref);
  *spec = (DissolveMapSpec){ 0 };
}

static guint
lengthen (guint side, gdouble factor)
{
  const gdouble wanted = MIN (round (side * factor), LONGEST_OVERHANGING_SIDE);

  return MAX (side, (guint) wanted);
}

void
dissolve_map_spec_fit (DissolveMapSpec *spec, guint frame_width,
    guint frame_height, gboolean covers)
{
  if (!spec->file || !spec->file->svg)
    return;

  const gdouble wider = covers
      ? (gdouble) spec->file->width / spec->file->height / spec->pattern.aspect
      : 1;
  spec->width = lengthen (frame_width, wider);
  spec->height = lengthen (frame_height, 1 / wider);
}

gboolean
dissolve_map_spec_equals (const DissolveMapSpec *a, const DissolveMapSpec *b)
{
  if (a->file || b->file)
    return a->file == b->file && a->channel == b->channel &&
        a->equalize == b->equalize && a->width == b->width &&
        a->height == b->height;
  return a->pattern.kind == b->pattern.kind &&
      a->pattern.seed == b->pattern.seed &&
      a->pattern.aspect == b->pattern.aspect &&
      (dissolve_pattern_is_fractal (a->pattern.kind)
              ? dissolve_fractal_get_step (&a->pattern) ==
                  dissolve_fractal_get_step (&b->pattern)
              : a->pattern.scale == b->pattern.scale);
}

static DissolveImage *
get_pixels (const DissolveMapSpec *spec, GError **error)
{
#ifdef HAVE_RSVG
  if (spec->file->svg)
    return dissolve_render_svg (spec->file, spec->width, spec->height, error);
#endif
  return dissolve_image_ref (spec->file);
}

static DissolveGrayImage *
read_channel (const DissolveMapSpec *spec, GError **error)
{
  g_autoptr (DissolveImage) pixels = get_pixels (spec, error);

  if (pixels)
    return dissolve_image_get_channel (pixels, spec->channel);

  g_autofree gchar *name = g_filename_display_name (spec->file->path);
  g_prefix_error (error, "Could not render the noise map \"%s\": ", name);
  return NULL;
}

static DissolveGrayImage *
read_full_size (const DissolveMapSpec *spec, GError **error)
{
  g_autoptr (DissolveGrayImage) map = read_channel (spec, error);
  return map && spec->equalize ? dissolve_gray_image_equalize (map, error)
                               : g_steal_pointer (&map);
}

static DissolveGrayImage *
read_file (const DissolveMapSpec *spec, guint max_side, GError **error)
{
  g_autoptr (DissolveGrayImage) map = read_full_size (spec, error);

  if (map && MAX (map->width, map->height) > max_side)
    return dissolve_gray_image_shrink (map, max_side, error);
  return g_steal_pointer (&map);
}

gboolean
dissolve_map_init (DissolveMap *map, const DissolveMapSpec *spec,
    guint max_side, GError **error)
{
  const DissolvePatternParams *pattern = &spec->pattern;

  if (spec->file || !dissolve_pattern_is_fractal (pattern->kind)) {
    map->layers[0] = spec->file
        ? read_file (spec, max_side, error)
        : dissolve_pattern_new (pattern, max_side, error);
    return map->layers[0] != NULL;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (map->layers); i++) {
    map->layers[i] = dissolve_pattern_image_new (pattern, max_side, error);
    if (!map->layers[i])
      return FALSE;
  }
  dissolve_fractal_paint (pattern, map->layers);
  return TRUE;
}

void
dissolve_map_clear (DissolveMap *map)
{
  for (gsize i = 0; i < G_N_ELEMENTS (map->layers); i++)
    g_clear_pointer (&map->layers[i], dissolve_gray_image_unref);
}
