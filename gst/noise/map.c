/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "map.h"

#include <math.h>

#include "file.h"

/* Bounds the memory for a long, thin drawing that is mostly out of the frame.
 */
#define LONGEST_OVERHANGING_SIDE 8192

void
gst_dissolve_map_spec_set (
    GstDissolveMapSpec *spec, const GstDissolveMapSpec *from)
{
  const GstDissolveMapSpec copy = *from;

  if (copy.file)
    gst_dissolve_artwork_ref (copy.file);
  gst_dissolve_map_spec_clear (spec);
  *spec = copy;
}

void
gst_dissolve_map_spec_clear (GstDissolveMapSpec *spec)
{
  g_clear_pointer (&spec->file, gst_dissolve_artwork_unref);
  *spec = (GstDissolveMapSpec){ 0 };
}

static guint
lengthen (guint side, gdouble factor)
{
  const gdouble wanted = MIN (round (side * factor), LONGEST_OVERHANGING_SIDE);

  return MAX (side, (guint) wanted);
}

void
gst_dissolve_map_spec_fit (GstDissolveMapSpec *spec, guint frame_width,
    guint frame_height, gboolean covers)
{
  if (!spec->file || !spec->file->drawing)
    return;

  const gdouble wider = covers
      ? (gdouble) spec->file->width / spec->file->height / spec->recipe.aspect
      : 1;
  spec->width = lengthen (frame_width, wider);
  spec->height = lengthen (frame_height, 1 / wider);
}

gboolean
gst_dissolve_map_spec_equals (
    const GstDissolveMapSpec *a, const GstDissolveMapSpec *b)
{
  if (a->file || b->file)
    return a->file == b->file && a->channel == b->channel &&
        a->equalize == b->equalize && a->width == b->width &&
        a->height == b->height;
  return a->recipe.pattern == b->recipe.pattern &&
      a->recipe.seed == b->recipe.seed && a->recipe.scale == b->recipe.scale &&
      a->recipe.aspect == b->recipe.aspect;
}

static GstDissolveArtwork *
get_pixels (const GstDissolveMapSpec *spec, GError **error)
{
#ifdef HAVE_RSVG
  if (spec->file->drawing)
    return gst_dissolve_render_svg (
        spec->file, spec->width, spec->height, error);
#endif
  return gst_dissolve_artwork_ref (spec->file);
}

static GstDissolveImage *
read_channel (const GstDissolveMapSpec *spec, GError **error)
{
  g_autoptr (GstDissolveArtwork) pixels = get_pixels (spec, error);

  if (pixels)
    return gst_dissolve_artwork_get_channel (pixels, spec->channel);

  g_autofree gchar *name = g_filename_display_name (spec->file->path);
  g_prefix_error (error, "Could not render the noise map \"%s\": ", name);
  return NULL;
}

static GstDissolveImage *
make_whole (const GstDissolveMapSpec *spec, GError **error)
{
  if (!spec->file)
    return gst_dissolve_pattern_new (&spec->recipe, error);

  g_autoptr (GstDissolveImage) map = read_channel (spec, error);
  return map && spec->equalize ? gst_dissolve_image_equalize (map, error)
                               : g_steal_pointer (&map);
}

GstDissolveImage *
gst_dissolve_map_make (
    const GstDissolveMapSpec *spec, guint max_side, GError **error)
{
  g_autoptr (GstDissolveImage) map = make_whole (spec, error);

  if (map && MAX (map->width, map->height) > max_side)
    return gst_dissolve_image_shrink (map, max_side, error);
  return g_steal_pointer (&map);
}
